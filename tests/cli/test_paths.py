"""The command on files whose names no one code page of Windows holds. usage: COMMAND"""
from command import CommandTest, main, offsets

FOLDER = "größe 光 😀"
SHADER = f"{FOLDER}/тень.hlsl"


class UnicodePaths(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(SHADER, '#include "φως.h"\ncbuffer C { S s; float end; };')
        self.write("ライブラリ/φως.h", "struct S { float4 v; };\n")

    def test_a_shader_and_what_it_includes_are_read(self) -> None:
        (block,) = self.blocks(SHADER, "-Iライブラリ")
        self.assertEqual(offsets(block["struct"]), [0, 16])

    def test_files_are_made_and_replaced(self) -> None:
        header, depfile = f"{FOLDER}/出力.h", self.write(f"{FOLDER}/出力.d", "old")
        emit = ["emit", "--lang=c", SHADER, "-Iライブラリ"]
        self.output(*emit, "-o", header, "--depfile", f"{FOLDER}/出力.d")
        self.assertEqual((self.directory / header).read_text("utf-8"), self.output(*emit))
        self.assertIn("ライブラリ/φως.h", depfile.read_text("utf-8"))
        names = {path.name for path in (self.directory / FOLDER).iterdir()}
        self.assertEqual(names, {"тень.hlsl", "出力.h", "出力.d"})

    def test_an_input_is_never_overwritten(self) -> None:
        self.assert_fails(1, "it is the input", "show", SHADER, "-Iライブラリ", "-o", f"./{SHADER}")

    def test_a_message_spells_the_name(self) -> None:
        self.assert_fails(1, f"{FOLDER}/なし.hlsl", "show", f"{FOLDER}/なし.hlsl")


main()
