"""usage: check_old_webgpu.py COMPILER...

A webgpu.h that lacks what the adapter uses must give one error, which says so.
"""
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
SOURCE = "#define WEBGPU_H_\n#include <vtxlayout/adapters/webgpu.h>\nint unused;\n"

result = subprocess.run(
    [*sys.argv[1:], "-fsyntax-only", f"-I{INCLUDE}", "-xc", "-"],
    input=SOURCE,
    capture_output=True,
    text=True,
)
errors = [line for line in result.stderr.splitlines() if " error: " in line]
assert len(errors) == 1 and "too old" in errors[0], result.stderr
