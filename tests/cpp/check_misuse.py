"""usage: check_misuse.py COMPILER...

A wrong type, or a value that would dangle, does not compile, and the message says why.
"""
import subprocess
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMPILER = [*sys.argv[1:], "-std=c++17", "-fsyntax-only", f"-I{HERE}", f"-I{HERE}/../../include"]
START = """#include "types.hpp"
#include <vector>
struct Unknown { float x; };
struct Short { float x, y; };
template <> struct vtx::type_of<Short> : vtx::vector_of<float, 3> {};
struct S { Unknown unknown; Short too_short; Vec3 vec; uint16_t half; PaddedVec3 padded[2]; };
template <class T> std::vector<T> many;
"""
# Each message is listed once, so that one run of the compiler tells them apart.
MISUSES = {
    "VTX_MEMBER(S, unknown)": "specialise vtx::type_of",
    "VTX_MEMBER(S, too_short)": "more bytes than this type has",
    "VTX_MEMBER_AS(S, vec, VTX_VEC3I)": "cannot hold this vtx_type",
    "VTX_MEMBER_AS(S, half, VTX_HEX_RGBA)": "differs in size",
    'vtx::source("a", many<Light>)': "name one member",
    'vtx::source("a", many<PaddedMat3>)': "need a converter",
    'vtx::source("a", std::vector<float>(3))': "the values would not outlive",
    'vtx::constant("a", 1.0F)': "the value would not outlive",
    "vtx::indices(many<int>)": "indices are unsigned",
    "vtx::convert(nullptr, many<char>, many<Light>, nullptr)": "needs a range",
}


def errors(expressions):
    body = "".join(f"void f{i}() {{ (void){text}; }}\n" for i, text in enumerate(expressions))
    command = [*COMPILER, "-xc++", "-"]
    result = subprocess.run(command, input=START + body, capture_output=True, text=True)
    return "\n".join(line for line in result.stderr.splitlines() if "error" in line)


class Misuse(unittest.TestCase):
    def test_each_is_refused_with_its_reason(self):
        refusals = errors(MISUSES)
        for expression, reason in MISUSES.items():
            with self.subTest(expression):
                self.assertIn(reason, refusals)

    def test_proper_use_compiles(self):
        self.assertEqual(errors(["VTX_MEMBER(S, padded)", 'vtx::source("a", many<Vec3>)']), "")


unittest.main(argv=sys.argv[:1], verbosity=2)
