"""Uses the library as a meson subproject, fetched by a wrap from a git URL."""
import json
import tempfile
import unittest
from pathlib import Path

from outside import QUICKSTART_OUTPUT, make_repository, make_user, run

WRAP = """[wrap-git]
url = {url}
revision = HEAD

[provide]
dependency_names = vtxlayout
"""


class Wrap(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        url = make_repository(Path(scratch.name, "repository")).as_uri()
        user = make_user(Path(scratch.name, "user"))
        (user / "subprojects").mkdir()
        (user / "subprojects/vtxlayout.wrap").write_text(WRAP.format(url=url))
        cls.build = user / "build"
        run("meson", "setup", "--force-fallback-for=vtxlayout", "-Dc_args=-ffast-math", cls.build, user)

    def introspect(self, what):
        return json.loads(run("meson", "introspect", f"--{what}", self.build))

    def test_the_quickstart_runs(self):
        run("meson", "compile", "-C", self.build)
        self.assertEqual(run(self.build / "quickstart"), QUICKSTART_OUTPUT)

    def test_the_library_is_static(self):
        kinds = [target["type"] for target in self.introspect("targets") if target["subproject"]]
        self.assertEqual(kinds, ["static library"])

    def test_no_tests_or_examples_are_built(self):
        self.assertEqual(self.introspect("tests") + self.introspect("benchmarks"), [])
        for target in self.introspect("targets"):
            if target["subproject"]:
                self.assertIn("/subprojects/vtxlayout/src/", target["defined_in"])

    def test_nothing_of_ours_is_installed(self):
        installed = self.introspect("installed").values()
        self.assertEqual([Path(file).name for file in installed], ["quickstart"])


unittest.main(verbosity=2)
