"""usage: check_sources.py ARCHIVE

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
        run(compiler, "-O1", "-static", *includes, HERE / "digests.c", *library, "-lm", "-o", program)
        return run(*runner, program).splitlines()

    def assert_same_bytes(self, compiler, objects, runner=()):
        expected = self.digests("cc", ARCHIVE)
        self.assertGreater(len(expected), 1500)
        actual = self.digests(compiler, *objects, runner=runner)
        self.assertEqual(len(actual), len(expected))
        differing = [ours for ours, theirs in zip(actual, expected) if ours != theirs]
        self.assertFalse(differing, f"{len(differing)} of {len(expected)} differ")

    def file_by_file(self, compiler, *flags, runner=()):
        for name in "include", "src":
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.rmtree(self.folder / "src/cli")
        sources = sorted(path.relative_to(self.folder) for path in self.folder.rglob("*.c"))
        for source in sources:
            command = [compiler, *flags, *WARNINGS, "-Iinclude", "-Isrc", "-c", source]
            run(*command, "-o", source.with_suffix(".o"), cwd=self.folder)
        self.assert_same_bytes(compiler, self.folder.rglob("*.o"), runner)

    def amalgamated(self, compiler, *flags, runner=()):
        run(ROOT / "src/install/amalgamate", self.folder)
        shutil.rmtree(self.folder / "vtxlayout")
        run(compiler, *flags, *WARNINGS, "-c", "vtxlayout.c", cwd=self.folder)
        self.assert_same_bytes(compiler, [self.folder / "vtxlayout.o"], runner)

    def test_gcc_for_this_cpu(self):
        self.file_by_file("gcc", "-O3", "-march=native")

    def test_gcc_for_debugging(self):
        self.file_by_file("gcc", "-O0", "-g")

    def test_clang_told_to_contract(self):
        self.amalgamated("clang", "-O2", "-march=native", "-ffp-contract=fast")

    def test_clang_with_the_fast_math_that_has_no_macro(self):
        self.file_by_file("clang", "-O1", "-mfma", "-ffast-math", "-fno-finite-math-only")

    def test_gcc_for_arm(self):
        self.amalgamated("aarch64-linux-gnu-gcc", "-O2", runner=["qemu-aarch64"])

    def test_gcc_for_the_x87(self):
        self.amalgamated("i686-linux-gnu-gcc", "-O2", runner=["qemu-i386"])

    def test_two_files_make_a_program_or_a_shared_library(self):
        self.amalgamated("gcc", "-Os", "-fPIC")
        shutil.copy(ROOT / "examples/quickstart.c", self.folder)
        run("gcc", "-shared", "vtxlayout.o", "-lm", "-o", "engine.so", cwd=self.folder)
        self.assertEqual(exported(self.folder / "engine.so"), public_functions())
        run("gcc", "-I.", "quickstart.c", "vtxlayout.o", "-lm", cwd=self.folder)
        self.assertEqual(run(self.folder / "a.out"), QUICKSTART_OUTPUT)

    def test_the_optional_headers_work_beside_the_two_files(self):
        run(ROOT / "src/install/amalgamate", self.folder)
        for header in "vtxlayout.hpp", "vtxlayout/adapters/glm.hpp", "vtxlayout/adapters/vulkan.h":
            (self.folder / "use.cpp").write_text(f'#include "{header}"\n')
            run("g++", "-std=c++17", "-fsyntax-only", "use.cpp", cwd=self.folder)


unittest.main(argv=[sys.argv[0], *sys.argv[2:]], verbosity=2)
