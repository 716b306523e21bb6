"""A mismatch fails a user's build. usage: COMMAND C_COMPILER..."""
import os
import re
import subprocess
import sys

from command import COMMAND, HERE, CommandTest, main

C_COMPILER = sys.argv[2:]
MANUAL = (HERE / "../../docs/command.md").read_text("utf-8")

SHADER = """#version 450
struct Light { vec3 at; float range; vec2 cone; };
layout(std140) uniform Scene { float time; vec3 eye; mat3 normal; Light sun; Light lamps[2]; bool fog; } scene;
layout(std430) buffer Lights { Light all[]; };
layout(std430) buffer Counted { uint count; vec2 items[]; };
"""
STRUCTS = """#include <stdint.h>
typedef struct { float at[3], range, cone[2], unused[2]; } Light;
struct Scene { float time, unused[3], eye[4], normal[3][4]; Light sun; Light lamps[2]; uint32_t fog; };
typedef struct { uint32_t count, unused; float items[1][2]; } Counted;
"""


class Assertions(CommandTest):
    def compile(self, structs, block, type_name, language="c"):
        text = self.output("emit", "--lang=c", "--block", block, "--assert", type_name, self.write("a.frag", SHADER))
        flags = [f"-x{language}", f"-std={language}11", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", "-"]
        return subprocess.run([*C_COMPILER, *flags], input=structs + text, capture_output=True, text=True)

    def test_a_matching_struct_compiles_as_c_and_as_cpp(self):
        for language in ["c", "c++"]:
            for block, type_name in [("scene", "struct Scene"), ("Light", "Light"), ("Counted", "Counted")]:
                result = self.compile(STRUCTS, block, type_name, language)
                self.assertEqual(result.returncode, 0, result.stderr)
        modern = "#include <array>\n" + STRUCTS.replace("Light lamps[2]", "std::array<Light, 2> lamps")
        result = self.compile(modern + "namespace gpu { using Scene = ::Scene; }\n", "Scene", "gpu::Scene", "c++")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_the_compiler_names_the_member_that_differs(self):
        for old, new, block, type_name, words in [
            ("unused[3], ", "", "scene", "struct Scene", "Scene.eye must be at offset 16"),
            ("normal[3][4]", "normal[9], more[3]", "scene", "struct Scene", "Scene.normal must take 48 bytes"),
            ("uint32_t fog", "char fog", "scene", "struct Scene", "Scene.fog must take 4 bytes"),
            ("range, cone[2]", "cone[2], range", "scene", "struct Scene", "lamps[0].range must be at offset 12"),
            ("lamps[2]", "lamps[1], more", "scene", "struct Scene", "Scene.lamps must take 64 bytes"),
            (", unused[2]", "", "Lights", "Light", "Light must take 32 bytes"),
            (", unused[2]", "", "Light", "Light", "Light must take 32 bytes"),
            ("items[1][2]", "items[1][3]", "Counted", "Counted", "Counted.items[0] must take 8 bytes"),
        ]:
            with self.subTest(words):
                result = self.compile(STRUCTS.replace(old, new), block, type_name)
                self.assertNotEqual(result.returncode, 0)
                self.assertRegex(result.stderr, "error: .*" + re.escape(words))

    def test_it_takes_one_block_and_a_types_name(self):
        self.write("a.frag", SHADER)
        self.assert_fails(1, "name one of them with --block", "emit", "--lang=c", "--assert=T", "a.frag")
        self.assert_fails(1, "not a type's name", "emit", "--lang=c", "--assert=T);", "--block=scene", "a.frag")


class Rules(CommandTest):
    """The rules are the manual's own."""

    def run_tool(self, *command):
        path = os.path.dirname(COMMAND[-1]) + os.pathsep + os.environ["PATH"]
        env = {**os.environ, "PATH": path}
        result = subprocess.run(command, cwd=self.directory, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        return result.returncode, result.stdout

    def edit(self, name, text):
        """File times are coarse, so it is written until it is newer than the last build."""
        self.write(name, text)
        while (self.directory / name).stat().st_mtime_ns <= self.built_at:
            self.write(name, text)

    def build(self, command):
        result = self.run_tool(*command)
        self.built_at = self.write("clock", "").stat().st_mtime_ns
        return result

    def follow_an_edit_of_an_include(self, setup, build):
        camera = "layout(std140) uniform Camera { vec4 eye; float zoom; };\n"
        fog = "struct Fog { density: f32 }\n@group(0) @binding(0) var<uniform> fog: Fog;\n"
        self.write("shaders/my camera.glsl", camera)
        self.write("shaders/fog.glsl", "uniform Fog { float density; };\n")
        self.write("shaders/sky.frag", '#version 450\n#include "my camera.glsl"\n#include "fog.glsl"\n')
        self.write("shaders/sky.wgsl", fog)
        self.write("main.c", 'typedef struct { float eye[4], zoom; } Camera;\n#include "camera_asserts.h"\nint main(void) { return 0; }\n')
        for status, output in [self.run_tool(*setup), self.build(build)]:
            self.assertEqual(status, 0, output)

        self.edit("shaders/my camera.glsl", camera.replace("vec4", "vec2"))
        status, output = self.build(build)
        self.assertTrue(status != 0 and "Camera.zoom must be at offset 8" in output, output)

        self.edit("shaders/my camera.glsl", camera)
        self.assertEqual(self.build(build)[0], 0)
        self.edit("shaders/fog.glsl", "uniform Fog { int density; };\n")
        status, output = self.build(build)
        self.assertTrue(status != 0 and "the blocks called Fog differ" in output, output)

    def test_meson(self):
        self.write("meson.build", "project('user', 'c')\n" + re.search("```meson\n(.*?)```", MANUAL, re.S)[1])
        self.follow_an_edit_of_an_include(["meson", "setup", "build"], ["ninja", "-C", "build"])

    def test_cmake(self):
        start = "cmake_minimum_required(VERSION 3.20)\nproject(user C)\n"
        self.write("CMakeLists.txt", start + re.search("```cmake\n(.*?)```", MANUAL, re.S)[1])
        self.follow_an_edit_of_an_include(["cmake", "-GNinja", "-B", "build"], ["cmake", "--build", "build"])


if __name__ == "__main__":
    main()
