"""The command on GLSL and HLSL source, and `check`. usage: COMMAND"""
import json
import re

from command import CommandTest, main, offsets

GLSL = "#version 450\nlayout(std140, binding = 0) uniform Camera {\n  float a;\n  vec3 b;\n} camera;\n"
HLSL = "cbuffer Camera : register(b0) {\n  float a;\n  float3 b;\n};\n"
PADDED_HLSL = HLSL.replace("float a;", "float a; float3 _pad;")
WGSL = "struct Eye { a: f32, b: vec3f }\n@group(0) @binding(0) var<uniform> camera: Eye;\n"


class Source(CommandTest):
    def offsets(self, *arguments, source=b""):
        return offsets(self.blocks(*arguments, source=source)[0]["struct"])

    def test_the_extension_or_from_gives_the_language(self):
        for name in ["a.glsl", "a.vert", "a.FRAG", "a.comp", "a.rchit"]:
            self.assertEqual(self.offsets(self.write(name, GLSL)), [0, 16])
        for name in ["a.hlsl", "a.hlsli", "a.fx", "a.vert.hlsl"]:
            self.assertEqual(self.offsets(self.write(name, HLSL)), [0, 4])
        self.assertEqual(self.offsets("--from=hlsl", self.write("b.vert", HLSL)), [0, 4])
        self.assertEqual(self.offsets("-", "--from", "glsl", source=GLSL), [0, 16])
        self.assertEqual(self.offsets("--from=hlsl", self.write("a.wgsl", WGSL)), [0, 16])

    def test_the_stage_and_the_entry_point_give_inputs(self):
        def inputs(*arguments):
            entries = json.loads(self.output("show", "--json", *arguments))["vertex_entry_points"]
            return [(i["name"], i.get("semantic"), i.get("semantic_index")) for e in entries for i in e["inputs"]]

        glsl = "#version 450\nlayout(location = 0) in vec2 uv;\nvoid main() {}\n"
        for name, arguments, count in [("a.vert", [], 1), ("a.vert.glsl", [], 1), ("a.frag", [], 0), ("a.glsl", [], 0),
                                       ("a.glsl", ["--stage=vertex"], 1), ("a.vert", ["--stage=fragment"], 0)]:
            self.assertEqual(inputs(self.write(name, glsl), *arguments), [("uv", None, None)] * count)
        self.write("a.hlsl", "float4 VS(float2 uv : TEXCOORD1) : SV_Position { return 0; }")
        self.assertEqual(inputs("a.hlsl", "--stage=vertex", "--entry=VS"), [("uv", "TEXCOORD", 1)])
        self.assertIn("vec2f : TEXCOORD1", self.output("show", "a.hlsl", "--stage=vertex", "--entry=VS"))

    def test_an_entry_point_that_is_asked_for_must_exist(self):
        self.write("a.vert.hlsl", "float4 VS() : SV_Position { return 0; }" + PADDED_HLSL)
        self.assert_fails(1, "main is not defined", "show", "--stage=vertex", "a.vert.hlsl")
        self.assert_fails(1, "VS: no such entry point", "show", "--entry=VS", self.write("a.vert", GLSL))
        self.output("check", "--entry=VS", "a.vert.hlsl", "a.vert")

    def test_an_unknown_workgroup_size_is_shown_as_such(self):
        self.write("a.comp", "#version 450\nlayout(local_size_x = int(round(7.6))) in;\nvoid main() {}")
        self.assertIn("workgroup ? x ? x ?", self.output("show", "a.comp"))
        self.assertEqual(json.loads(self.output("show", "--json", "a.comp"))["entry_points"][0]["workgroup_size"], [0] * 3)

    def test_registers_have_their_letters(self):
        self.write("a.hlsl", HLSL + "Texture2D t : register(t1); SamplerState s : register(s2); RWBuffer<int> u : register(u3);")
        self.assertRegex(self.output("show", "a.hlsl"), r"(?s) b0  Camera .* t1  t .* s2  s .* u3  u ")

    def test_a_file_in_another_language_than_its_name_says_gets_advice(self):
        for name, text, words in [("a.h", "#define N 2\n", "read as WGSL"), ("a.vs", HLSL, "read as GLSL")]:
            result = self.run_command("show", self.write(name, text))
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr.decode(), words + ".*--from")

    def test_compiler_options(self):
        self.write("a.hlsl", "cbuffer C { float2x4 m; half h; half i; float4 v[N]; float end; };")
        self.assertEqual(self.offsets("a.hlsl", "-DN"), [0, 56, 60, 64, 80])
        self.assertEqual(self.offsets("a.hlsl", "-D", "N=1+2", "--row-major", "--16-bit"), [0, 32, 34, 48, 96])
        self.assert_fails(1, "a.hlsl:1:", "show", "a.hlsl")

    def test_includes_are_beside_the_file_first_and_read_once(self):
        self.write("src/a.hlsl", '#include "n.h"\n#include "sub\\x.h"\n#include <s.h>\ncbuffer C { S s[N]; float end; };')
        self.write("src/n.h", "#define N 2\n")
        self.write("lib/n.h", "#define N 9\n")
        self.write("src/sub/x.h", '#include "../../lib/s.h"\n#include "n.h"\n')
        self.write("lib/s.h", "#pragma once\nstruct S { float4 v; };\n")
        self.assertEqual(self.offsets("src/a.hlsl", "-I", "nowhere", "-Ilib/"), [0, 32])
        self.assert_fails(1, "src/a.hlsl:3:", "show", "src/a.hlsl")
        self.assert_fails(1, "it is the input", "show", "src/a.hlsl", "-Ilib", "-o", "lib/s.h")

    def test_an_error_names_the_included_file_however_long_its_path(self):
        folder = "d" * 120
        self.write(f"{folder}/bad.h", "\n\nuniform B { flaot x; };\n")
        self.write("a.frag", f'#version 450\n#include "{folder}/bad.h"\n')
        self.assertIn("flaot", self.assert_fails(1, f"vtxlayout: {folder}/bad.h:3:", "show", "a.frag"))

    def test_a_block_without_packing_or_binding_says_so(self):
        self.write("a.frag", "#version 330\nuniform B { float x; };")
        text = self.output("show", "a.frag")
        self.assertIn("the driver's choice", text)
        self.assertIn("(uniform, no binding)", text)
        self.assertEqual([(b["binding"], b["driver_packing"]) for b in self.blocks("a.frag")], [(None, True)])
        self.assertNotIn("driver", self.output("show", self.write("b.frag", GLSL)))

    def test_a_struct_that_blocks_lay_out_differently_needs_rules(self):
        self.write("a.comp", "#version 450\nstruct S { float w[2]; float x; };\nuniform U { S u; };\nbuffer B { S b; };")
        self.assert_fails(1, "--rules", "show", "--block=S", "a.comp")
        self.assertEqual(self.offsets("--block=S", "--rules=std140", "a.comp"), [0, 32])

    def test_the_depfile_lists_every_file_in_makes_syntax(self):
        self.write("my dir/$x#.h", GLSL[13:])
        self.write("a.frag", '#version 450\n#include "my dir/$x#.h"\n')
        for command in [["emit", "--lang=c"], ["show"], ["check"]]:
            self.output(*command, "a.frag", "-o", "o ut", "--depfile", "out.d")
            self.assertEqual((self.directory / "out.d").read_text(), "o\\ ut: \\\n  a.frag \\\n  my\\ dir/$$x\\#.h\n")


class Check(CommandTest):
    def lines(self, status, *arguments, **files):
        """Files are given as a_frag=text."""
        names = [self.write(name.replace("_", "."), text).name for name, text in files.items()]
        result = self.run_command("check", *arguments, *names)
        self.assertEqual((result.returncode, result.stdout), (status, b""), result.stderr)
        return result.stderr.decode().splitlines()

    def test_languages_that_agree_pass_in_silence(self):
        self.assertEqual(self.lines(0, "-o", "stamp", a_frag=GLSL, b_hlsl=PADDED_HLSL, c_wgsl=WGSL, d_vert=GLSL), [])
        self.assertEqual((self.directory / "stamp").read_text(), "")

    def test_a_difference_points_at_both_members(self):
        error, note = self.lines(1, "-o", "stamp", a_frag=GLSL, b_hlsl=HLSL)
        self.assertRegex(error, r"^b\.hlsl:3:\d+: error: .*Camera.*\bb\b.*a\.frag")
        self.assertRegex(note, r"^a\.frag:\d+:\d+: note: ")
        self.assertFalse((self.directory / "stamp").exists())

    def test_each_difference_is_told_once_and_every_file_is_read(self):
        other = GLSL.replace("vec3", "ivec3")
        lines = self.lines(1, a_vert=GLSL, b_frag=other, c_wgsl="struct {", d_wgsl=WGSL.replace("f32", "u32"))
        self.assertEqual(sorted(re.match(r"(\S+?):\d+:\d+: (\w+)", line).groups() for line in lines),
                         [("a.vert", "note")] * 2 + [("b.frag", "error"), ("c.wgsl", "error"), ("d.wgsl", "error")])

    def test_unrelated_blocks_are_not_compared(self):
        other = "#version 450\nlayout(binding = 1) uniform Material { vec4 tint; } camera;"
        self.assertIn("nothing was compared", self.lines(0, a_vert=GLSL, b_frag=other)[0])
        self.lines(1, a_vert=GLSL, b_frag=other.replace("binding = 1", "binding = 0"))
        self.lines(0, a_hlsl="float4 tint;", b_hlsl="int count;")
        self.lines(0, a_hlsl="StructuredBuffer<float> a;", b_hlsl="StructuredBuffer<int2> b;")
        self.lines(1, a_hlsl="StructuredBuffer<float> a : register(t0);", b_hlsl="StructuredBuffer<int2> a : register(t1);")

    def test_push_constants_need_agree_only_where_they_meet(self):
        push = "#version 450\nlayout(push_constant) uniform Push {{ layout(offset = {}) {}; }};".format
        self.assertEqual(self.lines(0, a_vert=push(0, "mat4 m"), b_frag=push(64, "vec4 c")), [])
        self.assertIn("c.geom:2:", self.lines(1, a_vert=push(0, "mat4 m"), b_frag=push(64, "vec4 c"), c_geom=push(64, "ivec4 c"))[0])

    def test_push_constants_may_leave_out_elements_but_not_parts_of_one(self):
        push = "#version 450\nlayout(push_constant) uniform Push {{ {}; }};".format
        for other in ["vec4 d[2]", "layout(offset = 16) vec4 d1", "layout(offset = 48) vec4 e[3]"]:
            self.assertEqual(self.lines(0, a_vert=push("vec4 d[4]"), b_frag=push(other)), [])
        self.lines(1, a_vert=push("vec4 d[4]"), b_frag=push("layout(offset = 16) ivec4 d1"))
        self.lines(1, a_vert=push("float w[2]"), b_frag=push("float w[2]").replace("layout(", "layout(std140, "))
        self.assertRegex(self.lines(1, a_vert=push("mat4 m"), b_frag=push("vec4 tint"))[0],
                         "vec4f in this file, but mat4x4f in a.vert, at offset 0.*give one an offset")

    def test_the_elements_of_buffers_are_compared_by_the_name_of_their_struct(self):
        hlsl = "struct Light {{ {}; }}; StructuredBuffer<Light> lights;".format
        glsl = "#version 450\nstruct Light {{ {}; }}; buffer Lights {{ uint n; Light all[]; }};".format
        for block in [[], ["--block=Light"]]:
            self.assertEqual(self.lines(0, *block, a_hlsl=hlsl("float3 p; float r"), b_frag=glsl("vec3 p; float r")), [])
            self.assertRegex(self.lines(1, *block, a_hlsl=hlsl("float r; float3 p"), b_frag=glsl("float r; vec3 p"))[0],
                             r"^b.frag:2:.*structs called Light.*offset 16 in this file, but 4")
            self.assertIn("stride 16 in this file, but 12", self.lines(1, *block, a_hlsl=hlsl("float3 p"), b_frag=glsl("vec3 p"))[0])

    def test_the_api_vulkan_defines_its_macro(self):
        glsl = GLSL.replace("float a;", "\n#if VULKAN != 100\nint\n#else\nfloat\n#endif\na;")
        self.lines(0, "--api=vulkan", a_vert=glsl, b_wgsl=WGSL)
        self.lines(1, "--api=opengl", a_vert=glsl, b_wgsl=WGSL)

    def test_block_and_from(self):
        both = dict(a_frag=GLSL + "uniform Fog { float f; };", b_hlsl=HLSL + "cbuffer Fog { float f; };")
        self.lines(0, "--block=Fog", **both)
        self.assertIn("no block is called 'Sky'", self.lines(1, "--block=Sky", **both)[0])
        self.lines(1, self.write("a.h", GLSL).name, "--from=glsl", "a.h", "--from=hlsl", b_h=HLSL)
        self.assertEqual(self.lines(0, "--from=glsl", "a.h", "--from=hlsl", b_h=PADDED_HLSL), [])

    def test_api(self):
        self.assertEqual(self.lines(0, "--api=d3d12", a_hlsl=HLSL), [])
        self.assertRegex(self.lines(1, "--api=webgpu", a_hlsl=HLSL)[0], r"^a\.hlsl:1:\d+: error: Camera: b: offset 4")
        packed = "struct S { w: array<f32, 4> }\n@group(0) @binding(0) var<uniform> s: S;"
        self.assertIn("uniform_buffer_standard_layout", self.lines(1, "--api=webgpu", a_wgsl=packed)[0])
        self.lines(0, "--api=webgpu", "--any-uniform-placement", a_wgsl=packed)
        for api, status, words, text in [
            ("vulkan", 1, "132", "layout(push_constant) uniform P { mat4 a, b; uint c; };"),
            ("webgl2", 1, "no storage buffers", "layout(std430) buffer B { float x; };"),
            ("opengl", 0, "warning: B: the driver chooses", "uniform B { float x; };"),
            ("vulkan", 1, "needs location 16", "layout(location = 13) in mat4 m;"),
            ("webgpu", 1, "no vertex format for vec2d", "layout(location = 0) in dvec2 d;"),
        ]:
            self.assertIn(words, self.lines(status, "--api", api, a_vert=f"#version 450\n{text}\nvoid main() {{}}")[0])


if __name__ == "__main__":
    main()
