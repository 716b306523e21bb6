"""usage: list_skips.py TESTLOG.json...

Says which tests a run of `meson test` skipped, why, and how to get what they need.
"""
import json
import sys

# By a word of the reason. tests/run has already tried to install everything else.
WGPU_REMEDY = "install micromamba or conda, and tests/run will fetch wgpu-native"
REMEDIES = {
    "wgpu-native": WGPU_REMEDY,
    "webgpu": WGPU_REMEDY,
    "clang++": "apt-get install clang",
    "SDL2": "apt-get install libsdl2-dev libpng-dev",
    "Dear ImGui": "apt-get install libimgui-dev g++",
    "Xvfb": "apt-get install xvfb xauth xdotool",
    "libFuzzer": "apt-get install clang libclang-rt-dev; CC=clang VTX_BUILD_DIR=build-clang tests/run",
    "history": "run the tests in a full git clone",
}
USUAL_REMEDY = "tests/packages.txt names Debian's package for it"


def reason_of(test: dict) -> str:
    lines = test.get("stdout", "").splitlines() or ["see meson-logs/testlog.txt"]
    return lines[-1].replace("skipped: ", "")


def main() -> None:
    skipped: "dict[str, list[str]]" = {}
    for name in sys.argv[1:]:
        with open(name, encoding="utf-8") as log:
            for test in map(json.loads, log):
                if test["result"] == "SKIP":
                    skipped.setdefault(reason_of(test), []).append(test["name"].split(":", 1)[-1])
    for reason, tests in skipped.items():
        print(f"\nSkipped {', '.join(tests)}: {reason}")
        for remedy in [how for word, how in REMEDIES.items() if word in reason] or [USUAL_REMEDY]:
            print(f"  To run it: {remedy}")


main()
