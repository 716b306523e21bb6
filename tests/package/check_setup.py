"""Checks how examples/run and tests/run install packages, on a PATH of stand-in commands."""
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INSTALL = ROOT / "src/install/debian-packages"


class InstallPackages(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.bin = Path(scratch.name)
        for tool in "basename", "cat", "dirname", "env", "grep", "mkdir":
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.command("id", "echo 0")
        self.command("apt-get", 'echo "apt-get $*" >&2')

    def command(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def install(self, *packages, status=0):
        env = {"PATH": str(self.bin)}
        result = subprocess.run([INSTALL, *packages], env=env, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        return result.stderr.splitlines()

    def test_what_is_present_is_left_alone(self):
        self.command("ninja", "")
        self.command("pkg-config", '[ "$2" = cmocka ]')
        self.command("dpkg-query", '[ "$4" = git ] && echo installed')
        self.assertEqual(self.install("ninja-build=ninja", "libcmocka-dev=cmocka.pc", "git"), [])

    def test_it_speaks_before_it_installs(self):
        self.command("dpkg-query", "echo not-installed")
        first, update, install = self.install("ninja-build=ninja", "git")
        self.assertEqual(first, "Installing with apt-get: ninja-build git")
        self.assertRegex(update, "^apt-get .* update$")
        self.assertRegex(install, "^apt-get .* install .* ninja-build git$")

    def test_a_user_goes_through_sudo(self):
        self.command("id", "echo 1000")
        self.assertIn("no sudo): git", self.install("git", status=1)[0])
        self.command("sudo", 'echo "sudo $*" >&2')
        self.assertRegex(self.install("git")[-1], "^sudo .*apt-get .* install .* git$")

    def test_without_apt_the_packages_are_named(self):
        (self.bin / "apt-get").unlink()
        required, optional = self.install("meson=meson", "--optional", "git", status=1)
        self.assertRegex(required, "^Please install .*: meson$")
        self.assertEqual(optional, "Optional: git")

    def test_only_a_required_package_is_fatal(self):
        self.command("apt-get", 'case "$*" in *git) exit 100 ;; esac')
        self.install("git", status=1)
        self.assertRegex(self.install("meson", "--optional", "git")[-1], "^Going on .*: git$")

    def test_wgpu_comes_from_conda_forge_once(self):
        def install_wgpu():
            command = [ROOT / "src/install/wgpu", self.bin / "prefix"]
            return subprocess.run(command, env={"PATH": self.bin}, capture_output=True, text=True)

        without_conda = install_wgpu()
        self.assertEqual(without_conda.returncode, 1)
        self.assertIn("need micromamba or conda", without_conda.stderr)
        self.command("conda", f'mkdir -p "{self.bin}/prefix/conda-meta"; echo "conda $*"')
        self.assertRegex(install_wgpu().stderr, "conda create .* -c conda-forge wgpu-native=")
        again = install_wgpu()
        self.assertEqual((again.returncode, again.stderr), (0, ""))

    def test_skips_are_listed_with_their_remedy(self):
        tests = [
            {"name": "vtxlayout:gpu / webgpu", "result": "SKIP", "stdout": "needs wgpu-native\n"},
            {"name": "vtxlayout:core / rules", "result": "OK", "stdout": "fine\n"},
        ]
        log = self.bin / "testlog.json"
        log.write_text("".join(json.dumps(test) + "\n" for test in tests))
        said = subprocess.check_output([sys.executable, ROOT / "tests/support/list_skips.py", log])
        self.assertRegex(said, rb"^\nSkipped gpu / webgpu: needs wgpu-native\n.*micromamba.*\n$")


unittest.main(verbosity=2)
