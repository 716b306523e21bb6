"""pack_mesh on its built-in torus, and how it treats its output file."""

import math
import os
import resource
import signal
import stat
import unittest

import quantize
from harness import TIGHT_VERTEX, WHITE, ExampleTest, run

COLUMNS, ROWS = 96, 48
VERTEX_COUNT = (COLUMNS + 1) * (ROWS + 1)
TIGHT_SIZE = 36 * VERTEX_COUNT


def torus():
    for row in range(ROWS + 1):
        for column in range(COLUMNS + 1):
            u, v = column / COLUMNS, row / ROWS
            x, y = math.cos(math.tau * u), math.sin(math.tau * u)
            out, up = math.cos(math.tau * v), math.sin(math.tau * v)
            radius = 2 + out / 2
            yield (radius * x, radius * y, up / 2, out * x, out * y, up, u, v, *WHITE)


def layout_of(report, title):
    """The (offset, size, name) lines under a title."""
    table = report.partition(f"\n{title}\n")[2].partition("  packed")[0]
    return " ".join(":".join(line.split()[:3]) for line in table.splitlines()[1:])


class BuiltIn(ExampleTest):
    def test_layouts_and_sizes(self):
        report = self.output_of()
        self.assertIn(f"1 mesh, {VERTEX_COUNT} vertices, {2 * COLUMNS * ROWS} triangles", report)
        self.assertEqual(
            layout_of(report, "std140: stride 48, 12 bytes of padding"),
            "0:12:position 12:4:(padding) 16:12:normal 28:4:(padding) 32:8:uv 40:4:color"
            " 44:4:(padding)",
        )
        self.assertEqual(
            layout_of(report, "tight: stride 36, 0 bytes of padding"),
            "0:12:position 12:12:normal 24:8:uv 32:4:color",
        )
        self.assertEqual(
            layout_of(report, "compact: stride 20, 0 bytes of padding"),
            "0:8:position 8:4:normal 12:4:uv 16:4:color",
        )
        for stride in 48, 36, 20:
            self.assertRegex(
                report,
                rf"packed {stride * VERTEX_COUNT} bytes on the (avx512|avx2|neon|portable) kernels: "
                r"[\d.]+ ns a vertex, [\d.]+ GB/s",
            )
        self.assertIn(f"{16 * VERTEX_COUNT} fewer than tight (44% saved)", report)
        self.assertIn(f"indices: {2 * 6 * COLUMNS * ROWS} bytes", report)

    def test_errors(self):
        report, vertices = self.output_of(), list(torus())
        self.assertIn("position = stored * (5, 5, 1) + (-2.5, -2.5, -0.5)", report)
        self.assert_error_is(report, "position", quantize.position_error(v[:3] for v in vertices))
        self.assert_error_is(
            report, "normal", max(quantize.octahedral_degrees(v[3:6]) for v in vertices)
        )
        self.assert_error_is(report, "uv", quantize.unorm_error((v[6] for v in vertices), 65535))
        self.assertRegex(report, r"color +not in the model")

    def test_vertices(self):
        self.output_of("-o", self.folder / "out")
        written = list(TIGHT_VERTEX.iter_unpack((self.folder / "out").read_bytes()))
        self.assertEqual(len(written), VERTEX_COUNT)
        self.assertLess(max(map(math.dist, written, torus())), 1e-6)

    def test_usage(self):
        self.assertIn("usage: pack_mesh [MODEL] [-o FILE]", self.output_of("--help"))
        for arguments in ["-o"], ["-x"], ["a", "b"], ["-o", "a", "-o", "b"]:
            result = run(*arguments, cwd=self.folder)
            self.assertEqual((result.returncode, result.stdout), (2, b""))
            self.assertIn(b"usage:", result.stderr)


class Output(ExampleTest):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "out"
        self.file.write_bytes(b"old")

    def assert_untouched(self):
        self.assertEqual(self.file.read_bytes(), b"old")
        self.assertEqual(os.listdir(self.folder), ["out"])

    def test_missing_model(self):
        model = self.folder / "absent\n.glb"
        self.assert_fails_in_one_line(run(model, "-o", self.file), "absent", "No such file")
        self.assert_fails_in_one_line(run(self.folder, "-o", self.file), "directory")
        self.assert_untouched()

    def test_model_as_output(self):
        result = run(self.file, "-o", f"{self.folder}/./out")
        self.assert_fails_in_one_line(result, "overwrite the model")
        self.assert_untouched()

    def test_unwritable_paths(self):
        for path in self.folder / "absent" / "out", self.folder, self.file / "out", "":
            self.assert_fails_in_one_line(run("-o", path, cwd=self.folder), path)
        if os.geteuid() != 0:
            self.file.chmod(0o444)
            self.assert_fails_in_one_line(run("-o", self.file), "Permission denied")
        self.assert_untouched()

    def test_write_that_fails_halfway(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (TIGHT_SIZE // 2, TIGHT_SIZE // 2))

        self.assert_fails_in_one_line(run("-o", self.file, preexec_fn=limit_file_size), "too large")
        self.assert_untouched()

    def test_report_that_cannot_be_printed(self):
        with open(os.devnull, "rb") as read_only:
            self.assert_fails_in_one_line(run("-o", self.file, stdout=read_only), "report")
        self.assert_untouched()

    def test_link_and_mode_are_kept(self):
        self.file.chmod(0o640)
        link = self.folder / "link"
        link.symlink_to("out")
        self.output_of("-o", link)
        self.assertTrue(link.is_symlink())
        self.assertEqual(self.file.stat().st_size, TIGHT_SIZE)
        self.assertEqual(stat.S_IMODE(self.file.stat().st_mode), 0o640)
        self.assertEqual(sorted(os.listdir(self.folder)), ["link", "out"])

    def test_standard_output_gets_only_vertices(self):
        self.output_of("-o", self.file)
        vertices = self.file.read_bytes()
        for name in "-", "/dev/stdout":
            result = run("-o", name)
            self.assertEqual((result.returncode, result.stdout), (0, vertices))
            self.assertIn(b"tight: stride 36", result.stderr)
        with self.file.open("ab") as log:
            self.assertEqual(run("-o", "/dev/stdout", stdout=log).returncode, 0)
        self.assertEqual(self.file.read_bytes(), vertices + vertices)

    def test_open_descriptor_is_written_in_place(self):
        with self.file.open("ab") as log:
            result = run("-o", f"/dev/fd/{log.fileno()}", pass_fds=[log.fileno()])
            self.assertEqual(result.returncode, 0)
            self.assertEqual(os.fstat(log.fileno()).st_size, len("old") + TIGHT_SIZE)


class WithoutAssimp(ExampleTest):
    def test_named_model(self):
        model = self.folder / "model.obj"
        model.write_text("v 0 0 0\n")
        result = run(model)
        self.assertEqual(result.returncode, 0)
        self.assertIn(b"without assimp", result.stderr)
        self.assertIn(b"built-in torus: 1 mesh", result.stdout)
        self.assert_fails_in_one_line(run(model, "-o", self.folder / "out"), "without assimp")
        self.assertFalse((self.folder / "out").exists())


unittest.main()
