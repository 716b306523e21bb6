"""usage: check_sources.py ARCHIVE [TEST]...

Builds the sources by hand, as an engine's own build would, and holds the bytes that each build
writes against those of ARCHIVE, which is meson's.
"""
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from outside import HERE, QUICKSTART_OUTPUT, ROOT, exported, public_functions, run

ARCHIVE = Path(sys.argv[1]).resolve()
WRITER = ["core", "writer"]  # the folders of src/ that the bytes depend on
WARNINGS = """-Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Wcast-qual -Wvla
    -Wdouble-promotion -Wmissing-prototypes -Wformat=2 -Wwrite-strings""".split()


class ByHand(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def digests(self, compiler, *library, runner=()):
        program = self.folder / "digests"
        includes = [f"-I{ROOT / name}" for name in ("include", "src", "tests")]
        run(compiler, "-static", *includes, HERE / "digests.c", *library, "-lm", "-o", program)
        return run(*runner, program).splitlines()

    def assert_same_bytes(self, compiler, objects, runner=()):
        expected = self.digests("cc", ARCHIVE)
        self.assertGreater(len(expected), 1500)
        actual = self.digests(compiler, *objects, runner=runner)
        self.assertEqual(len(actual), len(expected))
        differing = [ours for ours, theirs in zip(actual, expected) if ours != theirs]
        self.assertFalse(differing, f"{len(differing)} of {len(expected)} differ")

    def file_by_file(self, compiler, *flags, folders, runner=()):
        objects = []
        for source in (path for name in folders for path in (ROOT / "src" / name).rglob("*.c")):
            objects.append(self.folder / f"{len(objects)}.o")
            command = [compiler, *flags, *WARNINGS, "-Iinclude", "-Isrc", "-c", source]
            run(*command, "-o", objects[-1], cwd=ROOT)
        self.assert_same_bytes(compiler, objects, runner)

    def test_gcc_for_this_cpu(self):
        everything = WRITER + ["emit", "language", "shader"]
        self.file_by_file("gcc", "-O3", "-march=native", folders=everything)

    def test_clang_told_to_contract_and_to_reassociate(self):
        """These are the parts of -ffast-math that no macro gives away."""
        flags = "-O1", "-march=native", "-ffast-math", "-fno-finite-math-only"
        self.file_by_file("clang", *flags, folders=WRITER)

    def test_gcc_for_the_x87(self):
        self.file_by_file("i686-linux-gnu-gcc", "-O1", folders=WRITER, runner=["qemu-i386"])

    def test_two_files_in_a_debug_build(self):
        run(ROOT / "src/install/amalgamate", self.folder)
        shutil.rmtree(self.folder / "vtxlayout")
        run("gcc", "-O0", "-fPIC", *WARNINGS, "-c", "vtxlayout.c", cwd=self.folder)
        self.assert_same_bytes("gcc", [self.folder / "vtxlayout.o"])
        shutil.copy(ROOT / "examples/quickstart.c", self.folder)
        run("gcc", "-shared", "vtxlayout.o", "-lm", "-o", "engine.so", cwd=self.folder)
        self.assertEqual(exported(self.folder / "engine.so"), public_functions())
        run("gcc", "-I.", "quickstart.c", "vtxlayout.o", "-lm", cwd=self.folder)
        self.assertEqual(run(self.folder / "a.out"), QUICKSTART_OUTPUT)

    def test_the_optional_headers_work_beside_the_two_files(self):
        run(ROOT / "src/install/amalgamate", self.folder)
        for header in "vtxlayout/adapters/glm.hpp", "vtxlayout/adapters/vulkan.h":
            (self.folder / "use.cpp").write_text(f'#include "{header}"\n')
            run("g++", "-std=c++17", "-fsyntax-only", "use.cpp", cwd=self.folder)


unittest.main(argv=[sys.argv[0], *sys.argv[2:]], verbosity=2)
