"""Runs the program under test.

A test's arguments are SPRITES, EXIT_STATUS_WITHOUT_ADAPTER, SPRITES_WITHOUT_IMGUI, and yes or no
for whether SPRITES has the inspector.
"""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SPRITES = Path(sys.argv[1]).resolve()
WITHOUT_IMGUI = Path(sys.argv[3]).resolve()
needs_inspector = unittest.skipUnless(sys.argv[4] == "yes", "built without Dear ImGui")
_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)

# The user's own display stays out of it.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
}
ENVIRONMENT["XDG_RUNTIME_DIR"] = str(SCRATCH)
# Mesa and D-Bus keep memory until the end. pixels.c looks for leaks of ours.
ENVIRONMENT["LSAN_OPTIONS"] = "detect_leaks=0"


def run(*arguments, program=SPRITES, **variables):
    return subprocess.run(
        [program, *arguments],
        cwd=SCRATCH,
        env={**ENVIRONMENT, **variables},
        capture_output=True,
        text=True,
        timeout=100,
    )


def main():
    probe = run("--size", "1x1", "--frames", "1")
    if "no graphics adapter" in probe.stderr:
        print(probe.stderr)
        sys.exit(int(sys.argv[2]))
    unittest.main(argv=sys.argv[:1], verbosity=2)
