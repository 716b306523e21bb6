"""usage: check_unity.py COMPILER...

The library's sources compile as one translation unit, so no two share a private name. Flags that
would change its results are refused.
"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILER = [*sys.argv[1:], "-fsyntax-only"]


class Unity(unittest.TestCase):
    def test_the_amalgamation_compiles_with_no_flags(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, ROOT / "src/install/amalgamate", folder], check=True)
            compiled = subprocess.run([*COMPILER, "-Wall", "-Werror", Path(folder, "vtxlayout.c")])
        self.assertEqual(compiled.returncode, 0)

    def test_fast_math_is_refused(self):
        source = [f"-I{ROOT}/include", f"-I{ROOT}/src", ROOT / "src/writer/kernels/portable.c"]
        for flag in "-ffast-math", "-Ofast", "-ffinite-math-only":
            with self.subTest(flag):
                compiled = subprocess.run([*COMPILER, flag, *source], capture_output=True)
                self.assertNotEqual(compiled.returncode, 0)
                self.assertIn(b"give its files -fno-fast-math", compiled.stderr)


unittest.main(argv=sys.argv[:1], verbosity=2)
