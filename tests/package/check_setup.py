"""Checks how examples/run and tests/run install packages, on a PATH of stand-in commands."""
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

INSTALL = Path(__file__).resolve().parents[2] / "src/install/debian-packages"


class InstallPackages(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.bin = Path(scratch.name)
        for tool in "basename", "env", "grep":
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


unittest.main(verbosity=2)
