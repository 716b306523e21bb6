"""usage: check_release.py ARCHIVE COMPILER... [--sprites FLAG...]

Compiles the examples of release 0.1.0 against today's headers and archive. That release's own tests
then judge what they print. --sprites gives the flags for wgpu-native, and adds the renderer.
"""
import json
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RELEASE = "c508b3bf1c86bf75fa0e31e2ae5972e1af7c5771"
ROOT = Path(__file__).resolve().parents[2]
SPLIT = sys.argv.index("--sprites") if "--sprites" in sys.argv else len(sys.argv)
ARCHIVE, *COMPILER = sys.argv[1:SPLIT]
WGPU_FLAGS = sys.argv[SPLIT + 1 :]

scratch = tempfile.TemporaryDirectory()
OLD = Path(scratch.name)
EXAMPLES = OLD / "examples"


def run(*command):
    result = subprocess.run(command, cwd=OLD, capture_output=True, text=True)
    assert result.returncode == 0, f"{command} failed:\n{result.stdout}{result.stderr}"
    return result.stdout


def build(*sources_and_flags):
    flags = ["-std=c11", "-Wall", "-Werror", f"-I{ROOT / 'include'}"]
    run(*COMPILER, *flags, *sources_and_flags, Path(ARCHIVE).resolve(), "-lm", "-o", "program")
    return OLD / "program"


def judge(script, program, *cases):
    run(sys.executable, OLD / "tests/examples" / script, program, *cases)


class Release(unittest.TestCase):
    def test_the_small_examples(self):
        for name in "quickstart", "uniforms", "texture_upload", "check_shader":
            with self.subTest(name):
                judge("test_small.py", build(EXAMPLES / f"{name}.c"), f"Examples.test_{name}")

    def test_pack_mesh(self):
        # There are more kernel sets now than that release's test has names for.
        script = OLD / "tests/examples/test_pack_mesh.py"
        script.write_text(script.read_text().replace("(avx2|neon|portable)", r"\w+"))
        parts = [c for c in EXAMPLES.glob("mesh/*.c") if c.stem not in ("load", "files_windows")]
        judge("test_pack_mesh.py", build(EXAMPLES / "pack_mesh.c", *parts), "BuiltIn")

    if WGPU_FLAGS:

        def test_the_sprite_renderer(self):
            shaders = EXAMPLES / "sprites/shaders"
            text = (shaders / "shaders.c.in").read_text()
            for wgsl in shaders.glob("*.wgsl"):
                text = text.replace(f'"@{wgsl.stem}@"', json.dumps(wgsl.read_text()))
            (shaders / "shaders.c").write_text(text)
            libraries = shlex.split(run("pkg-config", "--cflags", "--libs", "sdl2", "libpng"))
            sources = EXAMPLES.glob("sprites/**/*.c")
            program = build(f"-I{EXAMPLES / 'sprites'}", *sources, *libraries, *WGPU_FLAGS)
            run(program, "--size", "320x200", "--frames", "2", "--png", "frame.png")
            # A frame of one colour would compress to far less.
            self.assertGreater((OLD / "frame.png").stat().st_size, 4000)


def unpack_release():
    git = ["git", "-C", ROOT]
    try:
        run(*git, "cat-file", "-e", RELEASE)
    except (AssertionError, FileNotFoundError):
        print("needs git and the history back to 0.1.0, which a tarball or a shallow clone lacks")
        sys.exit(77)
    run(*git, "archive", "-o", OLD / "old.tar", RELEASE, "examples", "tests/examples")
    run("tar", "-xf", "old.tar")


with scratch:
    unpack_release()
    unittest.main(argv=sys.argv[:1], verbosity=2)
