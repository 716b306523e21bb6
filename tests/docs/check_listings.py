"""usage: check_listings.py c|cpp ARCHIVE COMPILER...

Compiles the manual's listings in one language. A whole program is also run, and prints the text
block that follows it. A listing whose headers are not installed makes the whole test a skip.
"""
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import manual

LANGUAGE, ARCHIVE, *COMPILER = sys.argv[1:]
STANDARD = {"c": ["-std=c11"], "cpp": ["-std=c++17", "-pedantic-errors"]}[LANGUAGE]
# A listing that shows one static function never calls it.
FLAGS = [*STANDARD, "-Wall", "-Wextra", "-Werror", "-Wno-unused-function"]
OPTIONAL_HEADERS = r"(vulkan|webgpu|wgpu|GL|directx|d3d12|dxgi|wsl|assimp|glm)\S*\.h(pp)?"
ABSENT_HEADER = re.compile(rf"fatal error: '?{OPTIONAL_HEADERS}(: No such file|' file not found)")
# Debian has none of these APIs' headers: see tests/adapters/check_listing.py.
CHECKED_WITH_ITS_ADAPTER = re.compile(r"<vtxlayout/adapters/(d3d11|sdl3|sokol)\.h>")


class Listings(unittest.TestCase):
    def check(self, listing, folder):
        source = folder / f"listing.{LANGUAGE}"
        source.write_text(f'#line {listing.line} "{listing.page}"\n{listing.code}', "utf-8")
        goal = [Path(ARCHIVE).resolve(), "-lm"] if listing.is_program else ["-c"]
        command = [*COMPILER, *FLAGS, f"-I{manual.ROOT / 'include'}", source, *goal]
        compiled = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if absent := ABSENT_HEADER.search(compiled.stderr):
            self.skipTest(f"needs the headers of {absent[1]}")
        self.assertEqual(compiled.returncode, 0, compiled.stderr)
        if listing.is_program:
            ran = subprocess.run(folder / "a.out", cwd=folder, capture_output=True, text=True)
            self.assertEqual(ran.returncode, 0, ran.stderr)
            if listing.output is not None:
                self.assertEqual(listing.output, ran.stdout)

    def test_every_listing(self):
        for page in manual.PAGES:
            for listing in manual.listings(page, LANGUAGE):
                if CHECKED_WITH_ITS_ADAPTER.search(listing.code):
                    continue
                with self.subTest(f"{page.name}:{listing.line}"):
                    with tempfile.TemporaryDirectory() as folder:
                        self.check(listing, Path(folder))

    def test_the_readme_shows_the_quickstart_and_its_output(self):
        shown = manual.quickstart()
        self.assertEqual(shown.code, (manual.ROOT / "examples/quickstart.c").read_text("utf-8"))
        self.assertIsNotNone(shown.output, "a ```text block must follow the program")


Listings.maxDiff = None
result = unittest.main(argv=sys.argv[:1], verbosity=2, exit=False).result
if result.skipped:
    print(result.skipped[0][1])
sys.exit(1 if not result.wasSuccessful() else 77 if result.skipped else 0)
