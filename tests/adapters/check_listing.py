"""usage: check_listing.py ADAPTER COMPILER...

Compiles the manual's listings for an adapter whose API's header tests/docs cannot count on.
"""
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "docs"))
import manual

ADAPTER, *COMPILER = sys.argv[1:]
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", f"-I{manual.ROOT / 'include'}"]

listings = [
    listing
    for page in manual.PAGES
    for listing in manual.listings(page, "c")
    if f"<vtxlayout/adapters/{ADAPTER}.h>" in listing.code
]
assert listings, f"the manual has no listing for {ADAPTER}.h"
for listing in listings:
    source = f'#line {listing.line} "{listing.page}"\n{listing.code}'
    subprocess.run([*COMPILER, *FLAGS, "-xc", "-"], input=source.encode(), check=True)
