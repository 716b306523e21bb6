"""Builds the library with CMake: inside another project, by itself, and as a shared library."""
import shutil
import tempfile
import unittest
from pathlib import Path

from outside import HERE, QUICKSTART_OUTPUT, ROOT, exported, make_repository, make_user, manual
from outside import public_functions, run

SHARED = "-DBUILD_SHARED_LIBS=ON", "-DCMAKE_BUILD_TYPE=Debug"
GAME = next(code for code in manual.listings(ROOT / "docs/cpp.md", "cpp") if code.is_program)


class CMake(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.library = make_repository(self.folder / "the library")
        self.prefix = self.folder / "prefix"

    def build(self, source, *options):
        build = self.folder / f"{source.name} build"
        run("cmake", "-GNinja", "-S", source, "-B", build, "-DCMAKE_INSTALL_LIBDIR=lib", *options)
        run("cmake", "--build", build)
        run("cmake", "--install", build, "--prefix", self.prefix)
        return build

    def build_engine(self, *options):
        engine = shutil.copytree(HERE / "engine", self.folder / "engine")
        (engine / "game.cpp").write_text(f'#pragma GCC diagnostic ignored "-Wpadded"\n{GAME.code}')
        build = self.build(engine, *options)
        self.assertEqual(run(build / "game"), GAME.output)
        self.assertEqual([path.name for path in self.prefix.rglob("*")], ["bin", "game"])
        return build

    def test_fetch_content_in_a_debug_build(self):
        url = self.library.rename(self.folder / "repository").as_uri()
        build = self.build_engine(f"-DLIBRARY_URL={url}", "-DCMAKE_BUILD_TYPE=Debug")
        self.assertEqual(list(build.rglob("vtxlayout_command.dir")), [])

    def test_add_subdirectory_with_the_command_in_a_unity_build(self):
        options = "-DVTXLAYOUT_CLI=ON", "-DCMAKE_UNITY_BUILD=ON", "-DVTXLAYOUT_SIMD=OFF"
        build = self.build_engine(f"-DLIBRARY_FOLDER={self.library}", *options)
        self.assertRegex((build / "version.txt").read_text(), r"\d+\.\d+\.\d+")

    def test_installed_as_a_shared_library(self):
        self.build(self.library / "src", *SHARED, "-DVTXLAYOUT_CLI=OFF")
        self.assertEqual(exported(self.prefix / "lib/libvtxlayout.so"), public_functions())
        user = make_user(self.folder / "user")
        build = self.build(user, f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DWANTED_VERSION=0.1")
        self.assertEqual(run(build / "quickstart"), QUICKSTART_OUTPUT)

    def test_a_dll_exports_the_public_functions(self):
        windows = "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc"
        self.build(self.library / "src", *windows, *SHARED)
        self.assertEqual(exported(self.prefix / "bin/libvtxlayout.dll"), public_functions())


unittest.main(verbosity=2)
