"""Installs meson's shared library, for Linux and for Windows, and links programs to it."""
import ctypes
import tempfile
import unittest
from pathlib import Path

from outside import QUICKSTART_OUTPUT, ROOT, exported, make_user, public_functions, run


class Shared(unittest.TestCase):
    def install(self, meson_options, cmake_options):
        """Returns the prefix, and the folder where CMake has built the quickstart against it."""
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        build, prefix, user = (Path(scratch.name, name) for name in ("build", "prefix", "user"))
        options = ["-Ddefault_library=shared", "-Dtests=disabled", "-Dexamples=disabled"]
        options += ["--buildtype=plain", "-Dsimd=disabled"]  # quick to compile
        run("meson", "setup", *options, *meson_options, f"--prefix={prefix}", "--libdir=lib",
            build, ROOT)
        run("meson", "install", "-C", build)
        self.assertFalse((prefix / "lib/libvtxlayout.a").exists())
        run("cmake", "-GNinja", "-S", make_user(user), "-B", user, *cmake_options,
            f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", user)
        return prefix, user

    def test_linux(self):
        prefix, user = self.install([], [])
        library = prefix / "lib/libvtxlayout.so"
        self.assertEqual(exported(library), public_functions())
        self.assertEqual(run(user / "quickstart"), QUICKSTART_OUTPUT)

        binding = ctypes.CDLL(library)
        binding.vtx_version.restype = ctypes.c_char_p
        from_command = run(prefix / "bin/vtxlayout", "--version", LD_LIBRARY_PATH=library.parent)
        self.assertIn(binding.vtx_version().decode(), from_command)

    def test_windows(self):
        prefix, user = self.install(
            [f"--cross-file={ROOT / '.ci/cross/mingw.ini'}", "-Dcli=disabled"],
            ["-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc"],
        )
        (dll,) = prefix.glob("bin/*.dll")
        self.assertEqual(exported(dll), public_functions())
        self.assertIn(dll.name.encode(), (user / "quickstart.exe").read_bytes())


unittest.main(verbosity=2)
