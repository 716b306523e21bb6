"""What the command shows besides blocks, -D, and --block for a struct. usage: COMMAND"""
import json

from command import CommandTest, main, offsets

SHADER = """
struct Light { at: vec3f, range: f32, angle: f32 }
struct Loose { a: f32, b: vec3f }
struct Flagged { on: bool }
@id(7) override gain: f32 = 0.1;
override width: u32 = 8;
override fast = true;
override bias: i32;
@group(0) @binding(0) var<storage, read_write> lights: array<Light>;
@group(0) @binding(1) var shadows: texture_depth_2d_array;
@group(0) @binding(2) var compare: sampler_comparison;
@group(1) @binding(0) var result: texture_storage_3d<rgba8unorm, write>;
@compute @workgroup_size(width, 2) fn cull() { lights[0].range = gain; }
@fragment fn shade() { _ = textureSampleCompare(shadows, compare, vec2f(), 0, lights[0].range); }
"""


class Reflection(CommandTest):
    def document(self, *arguments):
        return json.loads(self.output("show", "--json", *arguments, "-", source=SHADER))

    def test_json(self):
        document = self.document()
        lights, shadows, compare, result = document["resources"]
        self.assertEqual(
            lights,
            dict(name="lights", kind="storage_buffer", set=0, binding=0, count=1, readable=True, writable=True,
                 stages=["fragment", "compute"], file="<stdin>", line=9),
        )
        self.assertEqual([shadows[key] for key in ["dimension", "arrayed", "depth", "stages"]], ["2d", True, True, ["fragment"]])
        self.assertEqual((compare["kind"], compare["depth"]), ("sampler", True))
        self.assertEqual([result[key] for key in ["format", "readable", "stages"]], ["R8G8B8A8_UNORM", False, []])
        self.assertEqual(
            document["entry_points"],
            [dict(name="cull", stage="compute", workgroup_size=[8, 2, 1]), dict(name="shade", stage="fragment")],
        )
        self.assertEqual(
            [(c["name"], c["id"], c["type"], c["default"]) for c in document["constants"]],
            [("gain", 7, "f32", 0.1), ("width", None, "u32", 8), ("fast", None, "bool", True), ("bias", None, "i32", None)],
        )
        self.assertEqual(document["structs"], ["Light", "Loose", "Flagged"])
        self.assertEqual(self.document("--block=lights")["resources"], [])

    def test_text(self):
        self.assertEqual(
            self.output("show", "-", source=SHADER).split("\nResources\n")[1],
            """
  set  binding  name     kind                                             stages
    0        0  lights   storage_buffer, read-write                       fragment, compute
    0        1  shadows  texture, 2d array, depth, f32                    fragment
    0        2  compare  sampler, comparison                              fragment
    1        0  result   storage_texture, 3d, R8G8B8A8_UNORM, write-only  none

Entry points

  name   stage
  cull   compute, workgroup 8 x 2 x 1
  shade  fragment

Constants

  id  name   type  default
   7  gain   f32   0.1
   -  width  u32   8
   -  fast   bool  true
   -  bias   i32
""",
        )

    def test_defines_set_overrides(self):
        for define in [["-D", "width=32"], ["-Dwidth=1", "-Dother", "-Dwidth=32"]]:
            self.assertEqual(self.document(*define)["entry_points"][0]["workgroup_size"], [32, 2, 1])
        self.assert_fails(1, "width", "show", "-Dwidth=wide", "-", source=SHADER)

    def test_wgsl_s_own_size_is_told_too(self):
        source = "@group(0) @binding(0) var<uniform> v: vec3f; @group(0) @binding(1) var<uniform> w: vec2f;"
        text = self.output("show", "-", source=source)
        self.assertIn("16 bytes, 4 of them padding (25%); WGSL's size is 12\n", text)
        self.assertIn("8 bytes, no padding; bind 16 bytes to suit every API\n", text)
        self.assertEqual([(b["size"], b["min_binding_size"]) for b in self.blocks("-", source=source)], [(16, 12), (16, 8)])


class Structs(CommandTest):
    def test_a_struct_in_a_block_and_one_in_none(self):
        for name, arguments, expected in [
            ("Light", [], ([0, 12, 16], 32)),
            ("Light", ["--rules=scalar"], ([0, 12, 16], 20)),
            ("Loose", [], ([0, 16], 32)),
            ("Loose", ["--rules=hlsl_cbuffer"], ([0, 4], 16)),
            ("Flagged", ["--rules=metal"], ([0], 1)),
        ]:
            (block,) = self.blocks("--block", name, *arguments, "-", source=SHADER)
            self.assertEqual((block["kind"], offsets(block["struct"]), block["struct"]["size"]), ("struct", *expected))
        self.assertIn("Loose (struct)\n  wgsl_storage: 32", self.output("show", "--block=Loose", "-", source=SHADER))
        self.assertIn("sizeof(Loose) == 32", self.output("emit", "--lang=c", "--block=Loose", "-", source=SHADER))
        self.assert_fails(1, "bool", "show", "--block=Flagged", "-", source=SHADER)
        self.assert_fails(1, "its structs: Light, Loose, Flagged", "show", "--block=Lihgt", "-", source=SHADER)

    def test_a_file_of_only_structs_lists_them(self):
        source = "struct A { x: f32 } struct B { a: A }"
        self.assertIn("--block also takes its structs: A, B", self.output("show", "-", source=source))
        self.assert_fails(1, "its structs: A, B", "emit", "--lang=c", "-", source=source)


if __name__ == "__main__":
    main()
