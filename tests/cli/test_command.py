"""The command, on WGSL and on SPIR-V that is put together here. usage: COMMAND VERSION"""
import itertools
import json
import os
import random
import re
import stat
import struct
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from command import COMMAND, HERE, CommandTest, main, offsets

SCENE = HERE / "scene.wgsl"
VERTEX = HERE / "vertex.wgsl"
SVG = "{http://www.w3.org/2000/svg}"


def storage(members, before=""):
    return f"{before} struct S {{ {members} }} @group(0) @binding(0) var<storage> s: S;"


def spirv(type_name, member_names, variable=b"v", order="<", step=4):
    """A uniform block of floats."""

    def text(name):
        padded = name + b"\0" * (4 - len(name) % 4)
        return struct.unpack(f"<{len(padded) // 4}I", padded)

    def op(code, *operands):
        return [(len(operands) + 1) << 16 | code, *operands]

    f32, block, pointer, var, void, signature, function, label = range(1, 9)
    words = [0x07230203, 0x10000, 0, 9, 0] + op(17, 1) + op(14, 0, 1)
    words += op(15, 5, function, *text(b"main")) + op(16, function, 17, 1, 1, 1)
    words += op(5, block, *text(type_name)) + op(5, var, *text(variable))
    for i, name in enumerate(member_names):
        words += op(6, block, i, *text(name))
    for i in range(len(member_names)):
        words += op(72, block, i, 35, step * i)
    words += op(71, block, 2) + op(71, var, 34, 0) + op(71, var, 33, 0)
    words += op(22, f32, 32) + op(30, block, *[f32] * len(member_names))
    words += op(32, pointer, 2, block) + op(59, pointer, var, 2) + op(19, void) + op(33, signature, void)
    words += op(54, void, function, 0, signature) + op(248, label) + op(253) + op(56)
    return struct.pack(f"{order}{len(words)}I", *words)


def map_rows(text):
    return re.findall(r"^ +(\d+)  ([\[(.].*?)(?: (\d+) rows)?$", text, re.M)


class Usage(CommandTest):
    def test_help_names_every_option_and_rule_set(self):
        text = self.output("--help")
        self.assertEqual(text, self.output("show", "-h"))
        options = """--json --svg --color --lang --block --rules --output --version --assert --api -D -I --from
            --depfile --stage --entry --row-major --16-bit --any-uniform-placement"""
        for word in options.split():
            self.assertIn(word, text)
        rules = self.assert_fails(2, "std140", "show", "--rules", "x", "-").split("one of ")[1]
        for name in rules.split("\n")[0].split(", "):
            self.assertIn(name, text)
            self.assertEqual(self.blocks("--rules", name, VERTEX)[0]["rules"], name)

    def test_version(self):
        self.assertEqual(self.output("--version"), f"vtxlayout {sys.argv[2]}\n")

    def test_bad_usage_is_status_2(self):
        for line, words in [
            ("", "command is missing"),
            ("draw x", "unknown command 'draw'"),
            ("show", "FILE is missing"),
            ("show a b", "one FILE"),
            ("show --jsn a", "unknown option '--jsn'"),
            ("show --json --svg a", "one of --json and --svg"),
            ("show a --rules", "--rules needs a value"),
            ("show a --block=", "--block needs a value"),
            ("show a --rules explicit", "'explicit' is not one of"),
            ("show a --color=maybe", "auto, always, never"),
            ("show a --lang c", "belongs to emit"),
            ("emit a", "needs --lang"),
            ("emit a --lang rust", "c, glsl, wgsl, hlsl, msl"),
            ("emit a --lang c --svg", "belongs to show"),
            ("emit a --lang glsl --assert T", "--assert needs --lang c"),
            ("show a --api vulkan", "belongs to check"),
            ("check a --api dx9", "webgpu, vulkan, d3d12, metal, opengl, webgl2"),
            ("check a --rules std140", "belongs to show and emit"),
            ("check a --any-uniform-placement", "needs --api"),
            ("check a --depfile d", "needs --output"),
            ("show a --stage pixel", "fragment"),
            ("show a --from metal", "glsl, hlsl"),
            ("show a -D=1", "-D needs a name"),
            ("show a -I", "-I needs a value"),
            ("show a --json=1", "unknown option"),
        ]:
            with self.subTest(line):
                self.assert_fails(2, words, *line.split())

    def test_options_go_anywhere_and_two_dashes_end_them(self):
        expected = self.output("show", "--rules", "tight", VERTEX)
        self.assertEqual(self.output("--rules=tight", "show", "-o", "-", "--", VERTEX), expected)
        self.assert_fails(1, "--json: No such file", "show", "--", "--json")


class Input(CommandTest):
    def test_standard_input_of_any_length(self):
        source = "//" + "x" * 200000 + "\n" + SCENE.read_text()
        self.assertEqual(self.output("show", "-", source=source), self.output("show", SCENE))

    def test_spirv_in_either_byte_order(self):
        for order in "<>":
            (block,) = self.blocks("-", source=spirv(b"B", [b"x", b"y"], order=order))
            self.assertEqual((block["rules"], block["rules_inferred"]), ("std140", True))
            self.assertEqual((offsets(block["struct"]), block["struct"]["size"]), ([0, 4], 16))

    def test_bad_input_is_status_1(self):
        self.assert_fails(1, "missing.wgsl: No such file", "show", self.directory / "missing.wgsl")
        self.assert_fails(1, str(self.directory), "show", self.directory)
        self.assert_fails(1, "<stdin>: the input is empty", "show", "-")
        self.assert_fails(1, "<stdin>:2:", "show", "-", source="struct S {\n a f32 }")
        self.assert_fails(1, "<stdin>: ", "show", "-", source=spirv(b"B", [b"x"])[:-6])
        self.assert_fails(1, "neither SPIR-V nor text", "show", "-", source=b"DXBC\0\1\2")
        self.assert_fails(1, "<stdin>: ", "show", "-", source=b" " * (64 * 2**20 + 1))
        (self.directory / "text.spv").write_text("struct S { a: f32 }\n")
        self.assert_fails(1, "SPIR-V", "show", self.directory / "text.spv")

    def test_a_language_that_nothing_names_is_asked_for(self):
        self.assert_fails(1, "--from glsl", "show", "-", source="#version 450\n")
        self.assert_fails(1, "--from hlsl", "show", "-", source="cbuffer C { float x; };")
        for name, words in [("a.slang", "slangc"), ("a.wgsl", "a.wgsl:1:")]:
            self.assert_fails(1, words, "emit", "--lang=c", self.write(name, "void main() {}"))

    def test_a_shader_without_blocks(self):
        source = "@fragment fn main() {}"
        self.assertIn("no buffer blocks", self.output("show", "-", source=source))
        self.assertEqual(self.blocks("-", source=source), [])
        self.assert_fails(1, "no buffer blocks", "show", "--svg", "-", source=source)
        self.assert_fails(1, "no buffer blocks", "emit", "--lang=c", "-", source=source)
        self.assert_fails(1, "has none", "show", "--block=x", "-", source=source)
        self.assertIn("no vertex inputs", self.output("show", "-", source="@vertex fn main() {}"))


class Show(CommandTest):
    def test_text(self):
        source = storage("a: f32, b: vec3f, m: mat2x3f, c: array<f32, 2>")
        self.assertEqual(
            self.output("show", "-", source=source),
            """\
s: S (storage, set 0, binding 0)
  wgsl_storage: 80 bytes, 32 of them padding (40%)

  offset    size  member  type
       0       4  a       f32
       4      12  (padding)
      16      12  b       vec3f
      28       4  (padding)
      32      32  m       mat2x3f  column stride 16, 8 bytes of padding
      64       8  c       f32[2]   stride 4
      72       8  (padding)

          +0              +4              +8              +12
       0  [a             ]................................................
      16  [b                                             ]................
      32  [m[0]                                          ]................
      48  [m[1]                                          ]................
      64  [c[0]          ][c[1]          ]................................

  S would take 64 bytes, not 80, in this order:
    m, b, c, a
""",
        )

    def test_json(self):
        document = json.loads(self.output("show", "--json", SCENE))
        camera, lights = document["blocks"]
        self.assertEqual((lights["kind"], lights["set"], lights["binding"]), ("storage", 1, 2))
        self.assertEqual(offsets(camera["struct"]), [0, 16, 80, 128, 144, 160])
        self.assertEqual(camera["struct"]["padding"], 240 - (4 + 64 + 36 + 12 + 8 + 48))
        self.assertEqual(
            camera["struct"]["members"][2],
            dict(
                name="normal", type="mat3x3f", offset=80, size=48, align=16, matrix_stride=16, row_major=False
            ),
        )
        items = lights["struct"]["members"][2]
        self.assertEqual((items["array"], items["array_stride"]), ([None], [80]))
        self.assertEqual(offsets(items["struct"]), [0, 16, 32, 48, 60, 64])
        self.assertEqual(items["struct"]["better_order"]["size"], 48)
        self.assertEqual(
            document["vertex_entry_points"][0]["inputs"][1],
            dict(name="joints", type="vec4u", location=3, component=0),
        )
        self.assertRegex(self.output("show", SCENE), r"\n +3  joints +vec4u\n")

    def test_rules(self):
        source = storage(
            "a: f32, b: vec3f, c: f32, d: array<f32, 2>, m: mat3x3f, n: mat2x2f, t: T, e: f32",
            "struct T { x: f32 }",
        )
        for rules, expected, size in [
            ("std140", [0, 16, 28, 32, 64, 112, 144, 160], 176),
            ("scalar", [0, 4, 16, 20, 28, 64, 80, 84], 88),
            ("hlsl_cbuffer", [0, 4, 16, 32, 64, 112, 144, 148], 160),
            ("metal", [0, 16, 32, 36, 48, 96, 112, 116], 128),
        ]:
            root = self.blocks("--rules", rules, "-", source=source)[0]["struct"]
            self.assertEqual((offsets(root), root["size"]), (expected, size))
            self.assertEqual(root["padding"], size - 88)
        self.assertIn("128 bytes in the shader", self.output("show", "--rules=tight", "-", source=source))
        self.assert_fails(1, "s: S: d: array stride 4", "show", "--rules=wgsl_uniform", "-", source=source)

    def test_block(self):
        for name in ["lights", "Lights", "1.2"]:
            self.assertEqual([b["name"] for b in self.blocks("--block", name, SCENE)], ["lights"])
        self.assert_fails(1, "the shader has camera, lights", "show", "--block", "sun", SCENE)
        self.assert_fails(1, "has 0.0", "show", "--block=x", "-", source=spirv(b"", [b"x"], b""))

    def test_a_block_of_nothing_but_padding(self):
        self.assertIn("(100%)", self.output("show", "-", source=storage("_pad: f32")))
        self.assertIn("_pad[4] and on", self.output("show", "-", source=storage("_pad: array<f32>")))

    def test_a_struct_is_listed_once(self):
        text = self.output("show", "-", source=storage("a: T, b: T", "struct T { inner: f32 }"))
        self.assertEqual(len(re.findall(r" inner +f32", text)), 1)
        self.assertIn("members as above", text)

    def test_the_better_order_is_the_best(self):
        types = {"f16": (2, 2), "f32": (4, 4), "vec3h": (8, 6), "vec2f": (8, 8), "vec3f": (16, 12),
                 "vec4f": (16, 16), "array<f32, 5>": (4, 20), "array<f16, 3>": (2, 6)}

        def size(members):
            end = 0
            for align, length in members:
                end += -end % align + length
            return end + -end % max(members)[0]

        generator = random.Random(1)
        cases = [generator.choices(list(types), k=generator.randint(2, 7)) for _ in range(150)]
        source = "enable f16;"
        for i, case in enumerate(cases):
            members = ", ".join(f"m{j}: {name}" for j, name in enumerate(case))
            source += f"struct S{i} {{ {members} }} @group(0) @binding({i}) var<storage> s{i}: S{i};"
        improved = 0
        for case, block in zip(cases, self.blocks("-", source=source)):
            members = [types[name] for name in case]
            best = min(map(size, set(itertools.permutations(members))))
            better = block["struct"].get("better_order")
            self.assertEqual(better is not None, best < size(members), case)
            if better:
                order = [int(name[1:]) for name in better["members"]]
                self.assertEqual(sorted(order), list(range(len(case))))
                self.assertEqual((better["size"], size([members[j] for j in order])), (best, best))
                improved += 1
        self.assertGreater(improved, 30)

    def test_better_orders_mind_registers_attributes_and_runtime_arrays(self):
        def better(members, *arguments):
            return self.blocks(*arguments, "-", source=storage(members))[0]["struct"].get("better_order")

        self.assertEqual(better("a: vec3f, b: vec3f, c: f32, d: f32", "--rules=hlsl_cbuffer"),
                         dict(size=32, members=["a", "c", "b", "d"]))
        self.assertIsNone(better("@size(16) a: f32, b: vec3f"))
        self.assertEqual(better("a: f32, b: vec3f, rest: array<vec4f>"),
                         dict(size=16, members=["b", "a", "rest"]))
        text = self.output("show", "-", source=storage("a: f32, _pad: array<f32, 3>, b: vec3f"))
        self.assertIn("16 bytes, not 32, in this order and without its _pad members", text)

    def test_the_map_has_every_byte_once(self):
        source = storage(
            "h: f16, a: array<T, 9>, b: array<array<vec3h, 5>, 3>, c: array<f16, 77>, m: mat3x3h, e: f32",
            "enable f16; struct T { v: vec3f, w: array<f32, 2>, h: f16 }",
        )
        for rules in ["std140", "std430", "scalar", "hlsl_cbuffer", "tight", "metal"]:
            end = 0
            for offset, boxes, rows in map_rows(self.output("show", "--rules", rules, "-", source=source)):
                self.assertEqual(int(offset), end)
                end += len(boxes) // 4 * int(rows or 1)
            self.assertEqual(end, self.blocks("--rules", rules, "-", source=source)[0]["struct"]["size"])

    def test_output_does_not_grow_with_array_lengths_or_nesting(self):
        structs = "struct T0 { a: vec3f, b: f32, c: f32 }"
        for i in range(1, 16):
            structs += f"struct T{i} {{ a: T{i - 1}, b: T{i - 1} }}"
        for source, forms, limit in [
            (storage("a: array<array<vec3f, 10000>, 10000>"), ["--color=never", "--json", "--svg"], 4000),
            (storage("a: array<T15, 1000>", structs), ["--color=never", "--svg"], 200000),
        ]:
            for form in forms:
                self.assertLess(len(self.output("show", form, "-", source=source)), limit)
        self.assertIn("the rest is not drawn", self.output("show", "-", source=source))

    def test_output_does_not_grow_with_blocks_times_members(self):
        members = ", ".join(f"m{i}: {['vec3f', 'vec2f', 'vec3f', 'f32'][i % 4]}" for i in range(1000))
        source = f"struct Big {{ {members} }} struct Outer {{ big: Big }}"
        source += "".join(f"@group(0) @binding({i}) var<storage> v{i}: Big;" for i in range(300))
        text = self.output("show", "-", source=source + "@group(1) @binding(0) var<storage> last: Outer;")
        self.assertEqual(len(re.findall(r" m999 +f32", text)), 3)
        self.assertEqual(text.count("members as above"), 298)

    def test_the_drawing(self):
        text = self.output("show", "--svg", "--rules", "std140", VERTEX)
        self.assertEqual(text, (HERE / "../../docs/images/vertex-std140.svg").read_text())
        root = ElementTree.fromstring(text)
        labels = [group[0].text for group in root.iter(SVG + "g")]
        self.assertEqual(labels, ["position", "pad", "uv", "color", "padding"])
        widths = [(int(box.get("width")) + 4) // 40 for box in root.findall(SVG + "rect")]
        self.assertEqual(widths, [12, 4, 8, 4, 4])

        root = ElementTree.fromstring(self.output("show", "--svg", SCENE))
        for box in root.findall(SVG + "rect"):
            self.assertLessEqual(int(box.get("x")) + int(box.get("width")), int(root.get("width")))
            self.assertLessEqual(int(box.get("y")) + int(box.get("height")), int(root.get("height")))


class Escaping(CommandTest):
    NAMES = ['"q\\', "<b>&'", "\x1b c", "\n\t\x7f", "\x9b", "\u202e", "\uffff", "größe", "光", "😀", "%s%n"]
    MALFORMED = [b"\xff", b"a\xc3", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80b"]
    SOURCE = spirv(b"</text>\x1b", [n.encode() for n in NAMES] + MALFORMED, b"v\x07")

    def assert_harmless(self, text):
        self.assertIsNone(re.search("[\0-\t\x0b-\x1f\x7f-\x9f\u202e\uffff]", text))

    def test_json_gives_the_names_back(self):
        self.assert_harmless(self.output("show", "--json", "-", source=self.SOURCE))
        names = [m["name"] for m in self.blocks("-", source=self.SOURCE)[0]["struct"]["members"]]
        self.assertEqual(names, self.NAMES + [name.decode(errors="replace") for name in self.MALFORMED])

    def test_svg_is_well_formed(self):
        root = ElementTree.fromstring(self.output("show", "--svg", "-", source=self.SOURCE))
        texts = [text.text for text in root.iter(SVG + "text")]
        for expected in ["v\\x07: </text>\\x1b", "<b>&'", "größe", "\\xff"]:
            self.assertIn(expected, texts)

    def test_the_terminal_is_not_steered(self):
        text = self.output("show", "-", source=self.SOURCE)
        self.assert_harmless(text)
        for expected in ["\\x1b c", "\\u009b", "\\u202e", "a\\xc3", "%s%n", "[光" + " " * 12 + "]"]:
            self.assertIn(expected, text)
        source = spirv(b"B", ["\x1b\x9b".encode()])
        self.assert_harmless(self.assert_fails(1, "\\u009b", "emit", "--lang=c", "-", source=source))
        self.assert_harmless(self.assert_fails(1, "\\x1b", "show", "\x1b[2J"))

    def test_long_names_are_cut_for_people_only(self):
        source = spirv(b"B", ["é".encode() * 500])
        self.assertLess(max(map(len, self.output("show", "-", source=source).split("\n"))), 100)
        self.assertEqual(self.blocks("-", source=source)[0]["struct"]["members"][0]["name"], "é" * 500)


class Output(CommandTest):
    def on_terminal(self, *arguments, **variables):
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        reader, writer = os.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.run_command("show", VERTEX, *arguments, stdout=writer, env=env).returncode, 0)
        return os.read(reader, 65536)

    @unittest.skipUnless(hasattr(os, "openpty"), "needs pseudo-terminals")
    def test_colour_only_on_a_terminal(self):
        self.assertIn(b"\x1b[", self.on_terminal())
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b", self.on_terminal(TERM="dumb"))
        self.assertNotIn(b"\x1b", self.on_terminal("--color=never"))
        self.assertNotIn(b"\x1b", self.on_terminal("--json"))

    def test_colour_adds_nothing_else(self):
        plain = self.output("show", SCENE)
        colored = self.output("show", "--color", "always", SCENE)
        self.assertNotEqual(colored, plain)
        self.assertEqual(re.sub("\x1b\\[\\d+m", "", colored), plain)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_failed_write_is_status_1(self):
        with open("/dev/full", "wb") as full:
            for arguments in [["--help"], ["show", VERTEX], ["show", "--svg", SCENE], ["emit", "--lang=c", SCENE]]:
                result = self.run_command(*arguments, stdout=full)
                self.assertEqual(result.returncode, 1)
                self.assertIn(b"cannot write standard output", result.stderr)

    def test_a_file_is_written_only_on_success(self):
        path = self.directory / "out.h"
        self.assertEqual(self.output("emit", "--lang=c", "-o", path, SCENE), "")
        written = path.read_text()
        self.assertEqual(written, self.output("emit", "--lang=c", SCENE))
        self.assert_fails(1, "s.class: ", "emit", "--lang=c", "--output", path, "-",
                          source=spirv(b"S", [b"class"], b"s"))
        self.assertEqual(path.read_text(), written)
        for command in [["show"], ["emit", "--lang=c"]]:
            self.assert_fails(1, "cannot write", *command, "-o", self.directory / "no/file", SCENE)

    def test_an_input_is_never_overwritten(self):
        shader = self.write("s.wgsl", VERTEX.read_text())
        os.link(shader, self.directory / "hard")
        os.symlink(shader, self.directory / "soft")
        for path in [shader, self.directory / "." / "hard", self.directory / "soft"]:
            for arguments in [["emit", "--lang=c", "-o", path], ["show", "-o", path], ["check", "-o", path],
                              ["show", "-o", self.directory / "out", "--depfile", path]]:
                self.assert_fails(1, "it is the input", *arguments, shader)
        with open(shader) as piped:
            result = subprocess.run([*COMMAND, "show", "-o", shader, "-"], stdin=piped, capture_output=True)
        self.assertEqual((result.returncode, shader.read_text()), (1, VERTEX.read_text()))
        self.assert_fails(1, "name one file", "show", "-o", self.directory / "x", "--depfile", self.directory / "x", shader)

    @unittest.skipUnless(os.name == "posix", "needs ulimit")
    def test_a_write_that_fails_halfway_leaves_the_old_file(self):
        old = self.write("old.h", "old")
        limited = ["sh", "-c", 'ulimit -f 1 && exec "$@"', "sh", *COMMAND]
        # A coverage build's own files would be cut short too.
        env = {**os.environ, "GCOV_PREFIX": os.devnull}
        result = subprocess.run([*limited, "emit", "--lang=c", "-o", old, SCENE], capture_output=True, env=env)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"cannot write", result.stderr)
        self.assertEqual((old.read_text(), os.listdir(self.directory)), ("old", ["old.h"]))

    @unittest.skipUnless(os.name == "posix", "needs links and modes")
    def test_a_link_a_mode_and_a_device_stay_as_they_are(self):
        real, link = self.write("real.h", "old"), self.directory / "link.h"
        real.chmod(0o640)
        link.symlink_to(real)
        self.output("emit", "--lang=c", "-o", link, VERTEX)
        self.assertTrue(link.is_symlink())
        self.assertEqual((stat.S_IMODE(real.stat().st_mode), "uv[2]" in real.read_text()), (0o640, True))
        self.assertEqual(self.output("show", "-o", "/dev/stdout", VERTEX), self.output("show", VERTEX))


class Emit(CommandTest):
    def test_each_language(self):
        for language, line in [("c", "float uv[2];"), ("glsl", "vec2 uv;"), ("wgsl", "uv: vec2f,"),
                               ("hlsl", "float2 uv;"), ("msl", "packed_float3 position;")]:
            text = self.output("emit", "--lang", language, VERTEX)
            self.assertIn(line, text)
            self.assertEqual("#pragma once" in text, language in ["c", "msl"])

    def test_block_and_rules(self):
        text = self.output("emit", "--lang=c", "--block=camera", "--rules=tight", SCENE)
        self.assertIn("sizeof(Camera) == 172", text)
        self.assertNotIn("Lights", text)
        self.assert_fails(1, "lights.tints: array stride 16", "emit", "--lang=hlsl", SCENE)

    def test_the_marks_of_hlsl_compilers_are_taken_off(self):
        for step in [4, 32]:
            source = spirv(b"type.ConstantBuffer.Frame", [b"@data", b"y"], b"$Globals", step=step)
            text = self.output("emit", "--lang=c", "--block=Frame", "-", source=source)
            self.assertIn("offsetof(Frame, data) == 0", text)
            self.assertIn(f"offsetof(Frame, y) == {step}", text)
        self.assertIn("} Globals;", self.output("emit", "--lang=glsl", "-", source=source))
        self.assert_fails(1, "duplicate", "emit", "--lang=c", "-", source=spirv(b"B", [b"@x", b"x"]))


if __name__ == "__main__":
    main()
