"""The one-file examples, against values that are worked out here from the specifications."""

import re
import struct
import unittest

from harness import ExampleTest


def std140_object(x, second_color):
    model = struct.pack("<16f", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1)
    normal_matrix = struct.pack("<3f4x3f4x3f4x", 1, 0, 0, 0, 1, 0, 0, 0, 1)
    light = struct.Struct("<3f4x3ff")
    lights = light.pack(0, 4, 0, 1, 1, 1, 8) + light.pack(2, 1, -3, *second_color, 5)
    return model + normal_matrix + struct.pack("<3fI", 1, 0.5, 0.25, 1) + lights


class Examples(ExampleTest):
    def test_quickstart(self):
        heading, *vertices = self.output_of().splitlines()
        self.assertEqual(heading, "position at 0, uv at 12, color at 20, stride 24")
        self.assertEqual(
            [struct.unpack("<5f4B", bytes.fromhex(line)) for line in vertices],
            [(1.5, -2, 3.25, 0.5, 0.25, 255, 128, 0, 255), (4, 5, 6, 1, 0, 255, 128, 0, 255)],
        )

    def test_uniforms(self):
        text = self.output_of()
        self.assertIn(f"172 bytes in C, 192 in std140; 3 slots 256 apart take {512 + 192}\n", text)
        rows = re.findall(r"^ *(\d+):((?: [0-9a-f]{8}){4}) *(.*)$", text, re.M)
        self.assertEqual([int(row[0]) for row in rows], list(range(256, 256 + 192, 16)))
        self.assertEqual(
            b"".join(bytes.fromhex(row[1]) for row in rows), std140_object(10, (1, 0, 0))
        )
        self.assertEqual(
            {int(offset) - 256: names.split() for offset, _, names in rows if names},
            {0: ["model"], 64: ["normal_matrix"], 112: ["tint", "lit"], 128: ["lights"]},
        )

    def test_check_shader(self):
        wrong_light, right_light, wrong_vertex, right_vertex = self.output_of().splitlines()
        self.assertRegex(wrong_light, r"^wrong_light: .*\bcolor\b.*\b12\b.*\b16 in the shader")
        self.assertIn("vtx_converter", wrong_light)
        self.assertEqual(right_light, "right_light: matches the shader")
        self.assertRegex(wrong_vertex, r"^unorm8x4 joints: .*\bjoints\b")
        self.assertIn("unorm8x4", wrong_vertex.partition(":")[2])
        self.assertEqual(right_vertex, "u8x4 joints: matches the shader")


unittest.main()
