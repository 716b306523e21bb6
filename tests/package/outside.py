"""What the packaging tests share: a copy of the project, and users of it, outside the checkout."""
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CC = shlex.split(os.environ.get("CC", "cc"))
TOP_LEVEL = ".ci docs examples include src tests LICENSE README.md meson.build meson_options.txt"

sys.path.append(str(ROOT / "tests/docs"))
import manual  # noqa: E402

QUICKSTART_OUTPUT = manual.quickstart().output


def run(*command, cwd=None, **variables):
    """Returns the command's output. Git's variables are dropped: a hook may be running us."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env = {**inherited, "GIT_CONFIG_GLOBAL": os.devnull, **variables}
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, f"{command} failed:\n{result.stdout}{result.stderr}"
    return result.stdout


def make_repository(folder):
    """Commits the working tree as it is now to a new repository."""
    folder.mkdir()
    for name in TOP_LEVEL.split():
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Snapshot", cwd=folder)
    return folder


def make_user(folder):
    """A project that builds the quickstart with either meson or CMake."""
    shutil.copytree(HERE / "user", folder)
    shutil.copy(ROOT / "examples/quickstart.c", folder)
    return folder


def public_functions():
    """As the compiler finds them in the headers."""
    with tempfile.NamedTemporaryFile("r") as listing:
        run("gcc", "-fsyntax-only", "-aux-info", listing.name, "-xc", ROOT / "include/vtxlayout.h")
        return set(re.findall(r"\*/ extern [^(]*\b(vtx_\w+) \(", listing.read()))


def exported(library):
    """The names that a shared object or a DLL offers."""
    if library.suffix == ".dll":
        table = run("x86_64-w64-mingw32-objdump", "-p", library).split("[Ordinal/Name Pointer]")[1]
        return set(re.findall(r"\] (\w+)$", table.split("\n\n")[0], re.M))
    return set(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).split())
