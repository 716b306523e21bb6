"""Runs the vtxlayout command whose path is the first argument."""
import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMMAND = shlex.split(os.environ.get("MESON_EXE_WRAPPER", "")) + [os.path.abspath(sys.argv[1])]


class CommandTest(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def write(self, name, text):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def run_command(self, *arguments, source=b"", stdout=subprocess.PIPE, env=None):
        return subprocess.run(
            COMMAND + [str(argument) for argument in arguments],
            input=source.encode() if isinstance(source, str) else source,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=env,
            cwd=self.directory,
            timeout=60,
        )

    def output(self, *arguments, source=b""):
        """Of a run that succeeds in silence. It must be UTF-8."""
        result = self.run_command(*arguments, source=source)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout.decode()

    def blocks(self, *arguments, source=b""):
        return json.loads(self.output("show", "--json", *arguments, source=source))["blocks"]

    def assert_fails(self, status, words, *arguments, source=b""):
        result = self.run_command(*arguments, source=source)
        self.assertEqual((result.returncode, result.stdout), (status, b""), result.stderr)
        message = result.stderr.decode()
        self.assertTrue(message.startswith("vtxlayout: "), message)
        self.assertEqual(message.count("\n"), status, message)  # bad usage adds a hint
        self.assertIn(words, message)
        return message


def offsets(struct):
    return [member["offset"] for member in struct["members"]]


def main():
    unittest.main(argv=sys.argv[:1])
