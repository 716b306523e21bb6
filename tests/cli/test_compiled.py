"""The command between real compilers. usage: COMMAND GLSLANG C_COMPILER..."""
import json
import subprocess
import sys

from command import HERE, CommandTest, main, offsets

GLSLANG = sys.argv[2]
C_COMPILER = sys.argv[3:]


def places(struct):
    """Without names, which stripping and renaming change."""
    keys = ["type", "offset", "array", "array_stride", "matrix_stride", "row_major"]
    return [
        [member.get(key) for key in keys] + [places(member["struct"]) if "struct" in member else None]
        for member in struct["members"]
    ]


class Compiled(CommandTest):
    def compile(self, source, *flags):
        binary = self.directory / (source.name + ".spv")
        subprocess.run([GLSLANG, "-V", "--quiet", *flags, source, "-o", binary], check=True)
        return binary

    def test_show(self):
        binary = self.compile(HERE / "scene.vert")
        blocks = self.blocks(binary)
        self.assertEqual([b["rules"] for b in blocks], ["std140", "std430", "scalar", "explicit", "std430"])
        self.assertEqual(offsets(blocks[0]["struct"]), [0, 16, 64, 160, 288])
        self.assertEqual((blocks[1]["count"], "set" in blocks[4]), (3, False))
        text = self.output("show", binary)
        for words in ["fits std140: 304 bytes", "row stride 16", "3 descriptors", "explicit offsets",
                      "push: Push (push_constant)", "vec2f[2]", "f32, from component 2"]:
            self.assertIn(words, text)
        self.assertEqual(len(self.blocks("--block", "push_constant", binary)), 1)

    def test_a_name_sets_every_constant_of_its_id(self):
        lines = ["layout(local_size_x_id = 1) in;", "layout(constant_id = 1) const uint WG = 32u;"]
        for order in [lines, lines[::-1]]:
            source = self.write("a.comp", "#version 450\n" + "\n".join(order) +
                                "\nlayout(binding = 0) buffer B { float b[gl_WorkGroupSize.x]; };\nvoid main() { b[0] = WG; }")
            for path in [source, self.compile(source)]:
                for defines, size in [(["-DWG=64"], 64), (["-D1=64"], 64), (["-DWG=64", "-D1=8"], 8), (["-D1=8", "-DWG=64"], 64)]:
                    shown = json.loads(self.output("show", "--json", *defines, path))
                    self.assertEqual(shown["entry_points"][0]["workgroup_size"], [size, 1, 1])
                    self.assertEqual(shown["blocks"][0]["struct"]["members"][0]["array"], [size])

    def test_macros_that_the_source_implies_are_as_glslang_has_them(self):
        wave = "GL_KHR_shader_subgroup_basic"
        for before, layout, condition in [
            (f"#extension {wave} : enable", "binding = 0", f"ifdef {wave}"),
            (f"#ifdef {wave}\n#extension {wave} : enable\n#endif", "binding = 0", f"if {wave}"),
            (f"#if {wave}\n#define HAS\n#endif\n#extension {wave} : enable", "binding = 0", "ifdef HAS"),
            ("#ifdef GL_OES_texture_3D\n#extension GL_OES_texture_3D : enable\n#endif", "binding = 0", "ifdef GL_OES_texture_3D"),
            ("", "binding = (0), set = 1", "ifdef VULKAN"),
            ("", "push_constant", "if VULKAN == 100"),
        ]:
            source = self.write("a.frag", f"#version 450\n{before}\nlayout(std140, {layout}) uniform B {{\n"
                                          f"#{condition}\nvec4 more;\n#endif\nfloat x; }};\nvoid main() {{}}")
            self.assertEqual(offsets(self.blocks(source)[0]["struct"]), offsets(self.blocks(self.compile(source))[0]["struct"]))
        self.write("gl.frag", "#version 450\n#ifdef VULKAN\nlayout(set = 1)\n#endif\nuniform B { int set; };")
        self.assertEqual(self.blocks("gl.frag")[0]["set"], 0)

    def test_emitted_glsl_and_c_compile_stripped_or_not(self):
        for flags in [[], ["-g0"]]:
            binary = self.compile(HERE / "scene.vert", *flags)
            again = self.directory / "again.vert"
            again.write_text("#version 460\n" + self.output("emit", "--lang=glsl", binary) + "void main() {}\n")
            before, after = (
                [(b["kind"], b.get("set"), b.get("binding"), b.get("count"), places(b["struct"]))
                 for b in self.blocks(path)]
                for path in (binary, self.compile(again))
            )
            self.assertEqual(after, before)

            self.output("emit", "--lang=c", "-o", self.directory / "scene.h", binary)
            user = self.directory / "user.c"
            user.write_text('#include "scene.h"\n#include "scene.h"\n')
            subprocess.run([*C_COMPILER, "-std=c11", "-Wall", "-Werror", "-fsyntax-only", user], check=True)

    def test_headers_share_a_struct_only_if_it_is_the_same(self):
        def header(name, light, use):
            source = self.directory / (name + ".comp")
            source.write_text(f"#version 450\nstruct Light {{ {light} }};\n{use}\nvoid main() {{}}\n")
            self.output("emit", "--lang=c", "-o", self.directory / (name + ".h"), self.compile(source))

        light = "vec3 position; float radius; vec3 color;"
        header("sky", light, "layout(binding = 0) uniform Sky { float haze; Light sun; };")
        user = self.directory / "user.c"
        user.write_text('#include "sky.h"\n#include "lamps.h"\nLight sun;\nSky sky;\nLamps lamps;\n')
        for other in [
            light,
            light.replace("float radius", "uint radius"),
            light.replace("radius", "range"),
            light + " float angle;",
            "vec3 color; float radius; vec3 position;",
        ]:
            for use in ["uniform Lamps { Light all[4]; };", "buffer Lamps { uint n; Light last; };"]:
                header("lamps", other, "layout(binding = 0) " + use)
                result = subprocess.run(
                    [*C_COMPILER, "-std=c11", "-Wall", "-Werror", "-fsyntax-only", user], capture_output=True, text=True
                )
                self.assertEqual(result.returncode == 0, other == light, result.stderr)
                self.assertEqual("Light" in result.stderr, other != light, result.stderr)

    def test_hlsl_gives_a_header(self):
        source = self.directory / "blur.comp"
        source.write_text(
            "float strength; struct P { float3 at; float mass; }; RWStructuredBuffer<P> points;\n"
            "[numthreads(1, 1, 1)] void main() { points[0].mass = strength; }\n"
        )
        text = self.output("emit", "--lang=c", self.compile(source, "-D", "-e", "main", "--auto-map-bindings"))
        self.assertIn("offsetof(Global, strength) == 0", text)
        self.assertIn("struct P data[1];", text)


if __name__ == "__main__":
    main()
