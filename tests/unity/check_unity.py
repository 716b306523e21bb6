"""usage: check_unity.py COMPILER...

The library's sources compile as one translation unit, so no two share a private name.
"""
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

sources = sorted(
    path
    for path in (ROOT / "src").rglob("*.c")
    if "cli" not in path.relative_to(ROOT).parts
)
unit = "".join(f'#include "{path}"\n' for path in sources)
flags = ["-std=c11", "-Wall", "-Werror", "-fsyntax-only", f"-I{ROOT}/include", f"-I{ROOT}/src"]
sys.exit(subprocess.run([*sys.argv[1:], *flags, "-xc", "-"], input=unit, text=True).returncode)
