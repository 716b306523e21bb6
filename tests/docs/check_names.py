"""Checks that the library's names exist where no compiler sees them: in prose and in comments."""
import re
import unittest
from pathlib import Path

import manual

NAME = re.compile(r"\b(?:vtx|VTX)_\w+")
COMMENT = re.compile(r"/\*.*?\*/", re.S)


def files_in(*folders: str) -> "list[Path]":
    found = (path for folder in folders for path in (manual.ROOT / folder).rglob("*"))
    return sorted(path for path in found if path.is_file())


def read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


CODE = "\n".join(COMMENT.sub("", read(path)) for path in files_in("include", "src", "examples"))
KNOWN = set(NAME.findall(CODE))


def unknown_names(text: str) -> "list[str]":
    """A prefix counts as known, as in `VTX_RULES_`, `vtx_shader_from_*` and `vtx_vk`."""
    prefixes = {name: name.rstrip("_") + "_" for name in set(NAME.findall(text)) - KNOWN}
    return sorted(
        name
        for name, prefix in prefixes.items()
        if not any(known.startswith(prefix) for known in KNOWN)
    )


class Names(unittest.TestCase):
    def test_the_manual(self) -> None:
        for page in manual.PAGES:
            with self.subTest(page.name):
                self.assertEqual(unknown_names(manual.prose(page)), [])

    def test_the_public_headers(self) -> None:
        for header in files_in("include"):
            with self.subTest(header.name):
                self.assertEqual(unknown_names(" ".join(COMMENT.findall(read(header)))), [])

    def test_a_misspelt_name_is_found(self) -> None:
        self.assertEqual(unknown_names("vtx_write_rows or vtx_write_row"), ["vtx_write_row"])


unittest.main(verbosity=2)
