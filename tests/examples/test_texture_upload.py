"""The texture example, on image files that are made here, against the formats' definitions."""

import struct
import unittest
import zlib
from pathlib import Path

from harness import ExampleTest, run


def png(colour_type, width, rows):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, len(rows), 8, colour_type, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    chunks = [chunk(b"IHDR", header), chunk(b"IDAT", data), chunk(b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def premultiplied(code, alpha):
    value = code / 255
    light = (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4) * alpha / 255
    return round(255 * (light * 12.92 if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055))


class TextureUpload(ExampleTest):
    def stage(self, image, api):
        source, output = self.folder / "image", self.folder / "staged"
        source.write_bytes(image)
        return self.output_of(source, api, output), output.read_bytes()

    def test_rgb_is_padded_as_each_api_needs(self):
        image = png(2, 3, [range(1, 10), range(10, 19)])
        top = bytes.fromhex("010203ff040506ff070809ff")
        bottom = bytes.fromhex("0a0b0cff0d0e0fff101112ff")
        flipped = bytes(range(10, 19)) + bytes(3) + bytes(range(1, 10))
        for api, name, staged in [
            ("WebGPU", "rgba8unorm-srgb", top.ljust(256, b"\0") + bottom),
            ("D3D12", "DXGI_FORMAT_R8G8B8A8_UNORM_SRGB", top.ljust(256, b"\0") + bottom),
            ("Vulkan", "VK_FORMAT_R8G8B8A8_SRGB", top + bottom),
            ("Metal", "MTLPixelFormatRGBA8Unorm_sRGB", top + bottom),
            ("OpenGL", "GL_SRGB8", flipped),
            ("WebGL2", "GL_SRGB8", flipped),
        ]:
            with self.subTest(api):
                report, actual = self.stage(image, api)
                self.assertIn(f"3 x 2 R8G8B8_SRGB to {name}:", report)
                self.assertEqual(actual, staged)

    def test_grey_and_alpha_are_premultiplied(self):
        pixels = [(200, 128), (90, 0), (17, 255), (255, 51)]
        _, staged = self.stage(png(4, 4, [sum(pixels, ())]), "Vulkan")
        self.assertEqual(list(staged), [c for g, a in pixels for c in [premultiplied(g, a)] * 3 + [a]])

    def test_hdr_becomes_rgb9e5(self):
        # An RGBE byte is worth 2^(e - 136), and an RGB9E5 mantissa 2^(e - 24).
        rgbe = bytes([128, 64, 1, 129, 255, 0, 0, 160])
        _, staged = self.stage(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + rgbe, "Metal")
        self.assertEqual(
            struct.unpack("<2I", staged), (256 | 128 << 9 | 2 << 18 | 16 << 27, 511 | 31 << 27)
        )

    def test_a_real_file(self):
        path = Path(__file__).resolve().parents[2] / "docs/images/sprites.png"
        width, height = struct.unpack(">II", path.read_bytes()[16:24])
        size = (height - 1) * (-(-4 * width // 256) * 256) + 4 * width
        self.assertRegex(self.output_of(path), rf"^{width} x {height} .* {size} bytes$")

    def test_mistakes_get_one_line(self):
        image = self.folder / "image.png"
        image.write_bytes(png(0, 1, [[7]]))
        for arguments, words in [
            ([], "usage"),
            ([self.folder / "absent.png"], "absent.png"),
            ([__file__], "test_texture_upload.py"),
            ([image, "Glide"], "the APIs are"),
            ([image, "Metal", self.folder / "no" / "folder"], "folder"),
        ]:
            result = run(*arguments)
            self.assertEqual((result.returncode, result.stdout), (1, b""))
            self.assertRegex(result.stderr.decode(), rf"\Atexture_upload: .*{words}.*\n\Z")


unittest.main()
