"""Reads the manual's pages. Run as a program, it prints the output that the README promises."""
import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", re.M | re.S)


@dataclass
class Listing:
    page: Path
    line: int
    code: str
    output: "str | None"  # the text block that comes next in the same section

    @property
    def is_program(self) -> bool:
        return re.search(r"^int main\(", self.code, re.M) is not None


def listings(page: Path, language: str) -> "list[Listing]":
    text = page.read_text(encoding="utf-8")
    found = []
    for block in FENCE.finditer(text):
        if block[1] != language:
            continue
        after = FENCE.search(text, block.end())
        output = None
        if after and after[1] == "text" and "\n#" not in text[block.end() : after.start()]:
            output = dedent(after[2])
        line = text.count("\n", 0, block.start(2)) + 1
        found.append(Listing(page, line, dedent(block[2]), output))
    return found


def quickstart() -> Listing:
    return next(listing for listing in listings(README, "c") if listing.is_program)


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    print(quickstart().output, end="")
