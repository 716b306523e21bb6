"""usage: check_formats.py PRINT_FORMATS VK_XML DXGIFORMAT_H WEBGPU_H GL_INCLUDE_FOLDER

Holds the table of texture formats against each API's own registry or headers: that the numbers are
theirs, that nothing is missing, and that two names of one format describe the same bits.
"""
import re
import subprocess
import sys
import unittest
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

PROGRAM, VK_XML, DXGI_H, WEBGPU_H, GL_FOLDER = map(Path, sys.argv[1:6])
APIS = ["webgpu", "vulkan", "dxgi", "metal", "gl", "webgl"]
FACTS = "bytes width height components compressed srgb depth stencil gl_format gl_type".split()

# Younger than Debian 12's headers. Each is checked where the headers have it.
NEWER = {"A1B5G5R5_UNORM_PACK16", "A8_UNORM", "DXGI_FORMAT_A4B4G4R4_UNORM"}


def parse_row(line):
    name, *cells = line.split()
    row = SimpleNamespace(name=name, planes=cells[22:], **dict(zip(FACTS, map(int, cells[:10]))))
    for api, spelling, code in zip(APIS, cells[10:22:2], cells[11:22:2]):
        setattr(row, api, None if spelling == "-" else (spelling, int(code)))
    return row


ROWS = [parse_row(line) for line in subprocess.check_output([PROGRAM], text=True).splitlines()]


def constants(pattern, *paths):
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    return {name: int(value, 0) for name, value in re.findall(pattern, text)}


def fields(row):
    """The letter and the bits of each field, from the lowest address or bit."""
    found = re.findall(r"([RGBADSE])(\d+)", row.name)
    return found[::-1] if "_PACK" in row.name else found


def short_layout(pairs):
    """R8G8B8A8 as rgba8, and R11G11B10 as rg11b10, which is how WebGPU and Metal write them."""
    last = [bits for _, bits in pairs[1:]] + [None]
    return "".join(c + bits * (bits != after) for (c, bits), after in zip(pairs, last)).lower()


def compressed_as(name):
    """The scheme of a compressed format, and how it decodes, from its name in any API."""
    name = name.upper()
    for other, usual in [("DXT1", "BC1"), ("DXT3", "BC2"), ("DXT5", "BC3"), ("RGTC1", "BC4"),
                         ("RGTC2", "BC5"), ("BPTC_UNORM", "BC7"), ("BPTC", "BC6H"),
                         ("PUNCHTHROUGH_ALPHA1", "A1"), ("R11G11", "RG11")]:
        name = name.replace(other, usual)
    scheme = re.findall(r"BC\d|\d+X\d+|\dBPP|RG?11|A1", name)[:1]
    is_signed = re.search(r"SNORM|_SIGNED|SF16|6H_SFLOAT|RGB-?FLOAT", name) is not None
    etc2 = "ETC2 with alpha" if re.search("A8|ALPHA8", name) else "ETC2"
    return scheme or etc2, "SRGB" in name, is_signed


class Vulkan(unittest.TestCase):
    registry = ElementTree.parse(VK_XML).getroot()

    def values_under(self, element):
        for enum in element.iterfind(".//enum[@extends='VkFormat'][@offset]"):
            extension = int(enum.get("extnumber") or element.get("number"))
            yield enum.get("name"), 10**9 + 1000 * (extension - 1) + int(enum.get("offset"))

    def test_every_core_format_has_its_value(self):
        enums = self.registry.iterfind("enums[@name='VkFormat']/enum")
        values = {enum.get("name"): int(enum.get("value")) for enum in enums}
        del values["VK_FORMAT_UNDEFINED"]
        pvrtc = self.registry.find("extensions/extension[@name='VK_IMG_format_pvrtc']")
        for element in [*self.registry.findall("feature"), pvrtc]:
            values.update(self.values_under(element))
        ours = dict(r.vulkan for r in ROWS if r.name not in NEWER or r.vulkan[0] in values)
        self.assertEqual(ours, values)

    def test_blocks_and_planes_are_the_registrys(self):
        formats = {entry.get("name"): entry for entry in self.registry.find("formats")}
        for row in ROWS:
            if row.name in NEWER and row.vulkan[0] not in formats:
                continue
            entry = formats[row.vulkan[0]]
            components = entry.findall("component")
            letters = [component.get("name") for component in components]
            planes = [
                f"{plane.get('compatible')[10:]},{2 // int(plane.get('widthDivisor'))},"
                f"{2 // int(plane.get('heightDivisor'))}"
                for plane in entry.findall("plane")
            ]
            with self.subTest(row.name):
                self.assertEqual(row.bytes, int(entry.get("blockSize")))
                self.assertEqual(f"{row.width},{row.height},1", entry.get("blockExtent", "1,1,1"))
                self.assertEqual(row.components, len(letters))
                self.assertEqual(row.compressed, "compressed" in entry.attrib)
                # Release 239 calls the components of BC4_SNORM and BC5_SNORM sRGB.
                is_srgb = any(c.get("numericFormat") == "SRGB" for c in components)
                self.assertEqual(row.srgb, is_srgb and "SNORM" not in row.name)
                self.assertEqual((row.depth, row.stencil), ("D" in letters, "S" in letters))
                self.assertEqual(len(row.planes), len(planes) or 1 + (row.depth and row.stencil))
                if planes:
                    self.assertEqual(row.planes, planes)


class Direct3D(unittest.TestCase):
    header = constants(r"(DXGI_FORMAT_\w+)\s*= (\d+)", DXGI_H)

    def test_numbers_are_the_headers(self):
        for name, code in (row.dxgi for row in ROWS if row.dxgi):
            self.assertEqual(self.header.get(name, code if name in NEWER else None), code, name)

    def test_only_formats_without_a_vulkan_twin_are_missing(self):
        missing = set(self.header) - {row.dxgi[0] for row in ROWS if row.dxgi}
        odd = r"TYPELESS|UNKNOWN|FORCE|OPAQUE|X8_|XR_BIAS|R1_|8_[BG]8"
        odd += r"|_(AYUV|Y41|NV11|AI44|IA44|P8|A8P8|V208|V408)"  # video, and palettes
        self.assertEqual([name for name in missing if not re.search(odd, name)], [])

    def test_names_list_the_same_fields(self):
        for row in ROWS:
            if row.dxgi and not row.compressed and not re.search("PLANE|422", row.name):
                self.assertEqual(re.findall(r"([RGBADSE])(\d+)", row.dxgi[0]), fields(row))
                numeric = re.search(r"[US]NORM|[US]INT|FLOAT|SRGB", row.name)[0]
                self.assertRegex(row.dxgi[0], f"{numeric}|SHAREDEXP")
                self.assertEqual("SRGB" in row.dxgi[0], row.srgb)


class WebGPU(unittest.TestCase):
    def test_the_adapter_maps_every_enumerator(self):
        header = constants(r"WGPUTextureFormat_(\w+) = (0x\w+)", WEBGPU_H)
        theirs = {name.lower(): code for name, code in header.items()}
        del theirs["undefined"], theirs["force32"]
        ours = {row.webgpu[0].replace("-", ""): row.webgpu[1] for row in ROWS if row.webgpu}
        # The adapter gives these only on request.
        norm16 = {f"{c}16{sign}norm" for c in ("r", "rg", "rgba") for sign in "us"}
        self.assertEqual({**ours, **dict.fromkeys(norm16)}, {**theirs, **dict.fromkeys(norm16)})


class OpenGL(unittest.TestCase):
    headers = constants(
        r"#define (GL_\w+)\s+(0x[0-9A-Fa-f]+)\b",
        *(GL_FOLDER / name for name in ["GL/gl.h", "GL/glext.h", "GLES2/gl2ext.h"]),
    )

    def test_numbers_are_the_headers(self):
        for name, code in (row.gl for row in ROWS if row.gl):
            self.assertEqual(self.headers.get(name), code, name)

    def test_webgl_transfers_are_those_of_es_3(self):
        es = constants(r"#define (GL_\w+)\s+(0x[0-9A-Fa-f]+)\b", GL_FOLDER / "GLES3/gl3.h").values()
        for row in ROWS:
            if row.webgl and not row.compressed:
                self.assertEqual(row.webgl, row.gl)
                self.assertLessEqual({row.gl_format, row.gl_type}, set(es), row.name)
                self.assertTrue(row.gl[1] in es or re.search("16_[US]NORM", row.name), row.name)


class Names(unittest.TestCase):
    def test_a_compressed_format_is_the_same_in_each_api(self):
        for row in ROWS:
            for api in APIS:
                if row.compressed and getattr(row, api):
                    name = getattr(row, api)[0]
                    self.assertEqual(compressed_as(name), compressed_as(row.name), name)

    def test_a_colour_format_has_the_same_fields_in_metal_and_webgpu(self):
        for row in ROWS:
            if not row.metal or row.compressed or row.depth or row.stencil or "422" in row.name:
                continue
            numeric = re.search(r"[US]NORM|[US]INT|FLOAT|SRGB", row.name)[0].lower()
            numeric = "unorm[-_]srgb" if row.srgb else "u?float" if numeric == "float" else numeric
            for name, _ in filter(None, [row.metal, row.webgpu]):
                layout = short_layout(fields(row))
                self.assertRegex(name.lower(), f"^(mtlpixelformat)?{layout}{numeric}$")


unittest.main(argv=sys.argv[:1])
