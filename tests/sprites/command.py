"""The command line, the messages, and the start-up checks, with no display."""
import re
import struct
import unittest

import program
from program import SCRATCH, SPRITES, WITHOUT_IMGUI, needs_inspector, run

ONE_FRAME = ("--size", "33x17", "--frames", "1")


class Command(unittest.TestCase):
    def assert_refused(self, result, status, *words):
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(result.stdout, "")
        for word in ("sprites: ", *words):
            self.assertIn(word, result.stderr)

    def test_help(self):
        result = run("--help")
        self.assertEqual(result.returncode, 0)
        self.assertIn("--size WxH", result.stdout)

    def test_bad_flags(self):
        bad_values = {
            "--size": ["640", "640x", "x480", "0x5", "5x-1", "5x5x5", "8193x1", " 5x5", "5X5"],
            "--frames": ["0", "-1", "1.5", "ten", "99999999999999999999"],
            "--sprites": ["-1", "1e5", "1000001", "4294967297"],
        }
        for flag, values in bad_values.items():
            for value in values:
                with self.subTest(f"{flag} {value}"):
                    self.assert_refused(run(flag, value), 2, flag, f"'{value}'")
        self.assert_refused(run("--fast"), 2, "unknown option '--fast'", "--help")
        self.assert_refused(run("--png"), 2, "--png needs a value")
        self.assert_refused(run("--png", "--frames", "3"), 2, "--png needs a value")

    def test_the_same_walk_gives_the_same_file(self):
        for name, frames in (("a.png", "9"), ("b.png", "9"), ("c.png", "10")):
            result = run("--size", "419x203", "--frames", frames, "--png", name)
            self.assertEqual((result.returncode, result.stdout), (0, ""), result.stderr)
        a, b, c = ((SCRATCH / f"{name}.png").read_bytes() for name in "abc")
        self.assertEqual(struct.unpack(">II", a[16:24]), (419, 203))
        self.assertEqual(a, b)
        self.assertNotEqual(a, c)

    def test_the_report(self):
        def quads_and_draws(sprites):
            result = run("--size", "99x99", "--frames", "2", "--sprites", str(sprites))
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertRegex(result.stdout, r"packing [\d.]+, upload [\d.]+, drawing [\d.]+\n")
            return map(int, re.search(r"(\d+) quads, (\d+) draws", result.stdout).groups())

        few_quads, few_draws = quads_and_draws(1)
        quads, draws = quads_and_draws(100000)
        self.assertEqual((quads - few_quads, few_draws, draws), (99999, 7, 7))

    def test_a_file_that_cannot_be_written(self):
        self.assert_refused(run(*ONE_FRAME, "--png", "absent/a.png"), 1, "cannot write absent/a.png")

    def test_no_display(self):
        self.assert_refused(run(SDL_VIDEODRIVER="dummy"), 1, "display", "--png")
        self.assert_refused(run(SDL_VIDEODRIVER="x11"), 1, "cannot open a window", "--png")

    def test_no_adapter(self):
        lists = ("VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES")
        no_drivers = dict.fromkeys(lists, str(SCRATCH / "absent.json"))
        result = run(*ONE_FRAME, "--png", "none.png", **no_drivers)
        self.assert_refused(result, 1, "no graphics adapter", "lavapipe")
        self.assertFalse((SCRATCH / "none.png").exists())

    def run_with_shader_edit(self, old, new, *flags):
        """Runs a copy of the program whose embedded WGSL is changed in place."""
        binary = SPRITES.read_bytes()
        self.assertEqual((binary.count(old), len(old)), (1, len(new)))
        copy = SCRATCH / "edited"
        copy.write_bytes(binary.replace(old, new))
        copy.chmod(0o700)
        return run(*ONE_FRAME, *flags, program=copy)

    def test_a_shader_that_disagrees_is_refused_by_name(self):
        edits = [
            (b"projection: mat4x4f", b"projection: mat4x3f", "sprite.wgsl", "projection"),
            (b"(0) position: vec2f", b"(0) position: vec2u", "sprite.wgsl", "position"),
            (b"@location(2) color", b"@location(3) color", "sprite.wgsl", "color"),
            (b"(0) position: vec2f,\n    @location(1)", b"(1) position: vec2f,\n    @location(0)",
             "sprite.wgsl", "uv"),
            (b"(0) foot: vec2i", b"(0) foot: vec2f", "sprite.wgsl", "foot"),
            (b"zoom: f32", b"boom: f32", "sprite.wgsl", "zoom"),
            (b"radius: i32", b"radius: f32", "blur.wgsl", "radius"),
            (b"array<vec4f, 3>", b"array<vec4f, 2>", "blur.wgsl", "weights"),
        ]
        for old, new, *words in edits:
            with self.subTest(new):
                result = self.run_with_shader_edit(old, new)
                self.assert_refused(result, 1, *words)
                self.assertNotIn("WebGPU: ", result.stderr)

    @needs_inspector
    def test_a_new_member_of_the_shader_changes_only_the_inspector(self):
        comment = b"// Pixels to a texel, for instances."

        def picture(text, *flags):
            flags = (*flags, "--size", "301x401", "--png", "member.png")
            result = self.run_with_shader_edit(comment, text.ljust(len(comment)), *flags)
            self.assertEqual(result.returncode, 0, result.stderr)
            return (SCRATCH / "member.png").read_bytes()

        # The first frame shows no times yet, so its picture is always the same.
        self.assertEqual(picture(b""), picture(b"fog: vec3f,"))
        before = picture(b"", "--inspector")
        self.assertEqual(before, picture(comment, "--inspector"))
        self.assertNotEqual(before, picture(b"fog: vec3f,", "--inspector"))

    @needs_inspector
    def test_the_inspector_on_a_screen_that_cannot_hold_it(self):
        for size in ("1x1", "33x90"):
            result = run("--inspector", "--size", size, "--frames", "2")
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_build_without_imgui(self):
        self.assertEqual(run(*ONE_FRAME, program=WITHOUT_IMGUI).returncode, 0)
        self.assert_refused(run(*ONE_FRAME, "--inspector", program=WITHOUT_IMGUI), 1, "Dear ImGui")

    def test_a_validation_error_ends_the_program(self):
        result = self.run_with_shader_edit(b"@binding(1) var picture_", b"@binding(7) var picture_")
        self.assert_refused(result, 1, "WebGPU: ")


program.main()
