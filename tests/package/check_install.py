"""Installs the library from its release tarball, uses it, and examines the archive."""
import re
import shlex
import shutil
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

from outside import CC, HERE, QUICKSTART_OUTPUT, ROOT, exported, make_repository, make_user
from outside import public_functions, run

LIBRARY_ONLY = ["-Dtests=disabled", "-Dexamples=disabled", "-Dcli=disabled"]
scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(scratch.name)
PREFIX = SCRATCH / "prefix"
LIBDIR = "lib"
ARCHIVE = PREFIX / LIBDIR / "libvtxlayout.a"

Symbol = namedtuple("Symbol", "object name is_global section")


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    dist, build = SCRATCH / "dist", SCRATCH / "build"
    run("meson", "setup", *LIBRARY_ONLY, dist, make_repository(SCRATCH / "repository"))
    run("meson", "dist", "-C", dist, "--no-tests", "--formats=gztar")
    (tarball,) = dist.glob("meson-dist/*.tar.gz")
    shutil.unpack_archive(tarball, SCRATCH / "unpacked")
    (source,) = (SCRATCH / "unpacked").iterdir()
    places = [f"--prefix={PREFIX}", f"--libdir={LIBDIR}"]
    run("meson", "setup", *LIBRARY_ONLY, "-Ddebug=false", *places, build, source)
    run("meson", "install", "-C", build)
    for folder in "repository", "dist", "unpacked", "build":
        shutil.rmtree(SCRATCH / folder)


def pkg_config(*query):
    path = str(PREFIX / LIBDIR / "pkgconfig")
    return shlex.split(run("pkg-config", *query, "vtxlayout", PKG_CONFIG_PATH=path))


def build_program(source, *flags):
    program = SCRATCH / "program"
    run(*CC, source, *flags, *pkg_config("--cflags", "--libs"), "-o", program)
    return program


def defined_symbols(file):
    symbols = []
    for line in run("nm", "--format=sysv", "--defined-only", "-A", file).splitlines():
        if "|" in line:
            place, _, kind, *_, section = map(str.strip, line.split("|"))
            *_, member, name = place.split(":")
            symbols.append(Symbol(member, name, kind.isupper(), section))
    assert symbols
    return symbols


class Adoption(unittest.TestCase):
    def test_every_header_is_installed(self):
        def headers(root):
            return sorted(path.relative_to(root) for path in root.glob("include/**/*.h*"))

        self.assertEqual(headers(PREFIX), headers(ROOT))

    def test_pkg_config(self):
        self.assertEqual(run(build_program(ROOT / "examples/quickstart.c")), QUICKSTART_OUTPUT)

    def test_cmake_in_a_moved_prefix(self):
        (version,) = pkg_config("--modversion")
        moved = PREFIX.rename(SCRATCH / "moved prefix")
        self.addCleanup(moved.rename, PREFIX)
        user = make_user(SCRATCH / "user")
        build = user / "build"

        def configure(wanted):
            where = [f"-DCMAKE_PREFIX_PATH={moved}", "-Uvtxlayout_DIR"]
            run("cmake", "-GNinja", "-S", user, "-B", build, *where, f"-DWANTED_VERSION={wanted}")

        for wanted in f"{version};EXACT", "0.0.1...999", "0.1", "":
            configure(wanted)
        run("cmake", "--build", build)
        self.assertEqual(run(build / "quickstart"), QUICKSTART_OUTPUT)
        for wanted in "999", f"0.0.1...<{version}":
            with self.subTest(wanted), self.assertRaisesRegex(AssertionError, "not accepted"):
                configure(wanted)


class Archive(unittest.TestCase):
    def test_every_global_name_starts_with_vtx(self):
        names = [symbol.name for symbol in defined_symbols(ARCHIVE) if symbol.is_global]
        compilers_own = "__x86.get_pc_thunk."
        self.assertEqual([n for n in names if not n.startswith(("vtx_", compilers_own))], [])

    def test_the_choice_of_kernels_is_the_only_mutable_state(self):
        writable = re.compile(r"\.(t?bss|tdata|data(?!\.rel\.ro))")
        objects = {s.object for s in defined_symbols(ARCHIVE) if writable.match(s.section)}
        self.assertEqual(objects, {"writer_kernels_dispatch.c.o"})

    def test_all_of_it_links_into_a_shared_library_with_libc_and_libm(self):
        whole = ["-Wl,--whole-archive", ARCHIVE, "-Wl,--no-whole-archive"]
        strict = "-Wl,-z,text,--no-undefined,--fatal-warnings"
        run(*CC, "-shared", strict, *whole, "-lm", "-o", SCRATCH / "engine.so")
        self.assertEqual(exported(SCRATCH / "engine.so"), public_functions())

    def test_layout_alone_links_no_writer_or_shader_code(self):
        program = build_program(HERE / "layout_only.c")
        run(program)
        linked = {symbol.name for symbol in defined_symbols(program) if symbol.is_global}
        self.assertIn("vtx_layout_create", linked)
        for module in "writer_", "shader_":
            names = {s.name for s in defined_symbols(ARCHIVE) if s.object.startswith(module)}
            self.assertTrue(names, module)
            self.assertEqual(names & linked, set())

    def test_reading_spirv_links_no_reader_of_source(self):
        program = build_program(HERE / "spirv_only.c")
        run(program)
        linked = {symbol.name for symbol in defined_symbols(program) if symbol.is_global}
        self.assertIn("vtx_shader_from_spirv", linked)
        symbols = defined_symbols(ARCHIVE)
        names = {s.name for s in symbols if s.object.startswith("shader_source_")}
        self.assertTrue(names)
        self.assertEqual(names & linked, set())

    def test_programs_stay_small(self):
        def size(source, *flags):
            table = run("size", build_program(source, "-O2", *flags))
            return int(table.splitlines()[1].split()[3])

        empty = size(HERE / "layout_only.c", "-DWITHOUT_LIBRARY")
        for source, kib in (HERE / "layout_only.c", 50), (ROOT / "examples/quickstart.c", 300):
            plain, collected = size(source) - empty, size(source, "-Wl,--gc-sections") - empty
            print(f"{source.name}: {plain} bytes, {collected} with --gc-sections")
            with self.subTest(source.name):
                self.assertLess(plain, kib * 1024)


unittest.main(verbosity=2)
