"""Plays the game in a window of its own Xvfb server, and watches the screen."""
import os
import re
import struct
import subprocess
import time
import unittest

import program
from program import ENVIRONMENT, SCRATCH, SPRITES, needs_inspector

# As the screen stores them: blue, green, red. Through an sRGB surface they would differ.
HERO_MARK = bytes.fromhex("6040ff")
PANEL_EDGE = bytes.fromhex("4984bb")
TITLE_BAR = bytes.fromhex("7a4a29")


def wait_for(probe, what):
    deadline = time.monotonic() + 40
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return found


class Screen:
    """Xvfb keeps its pixels in a file, in xwd's format."""

    def __init__(self):
        data = (SCRATCH / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", data)
        self.pitch = header[12]
        self.pixels = data[header[0] + 12 * header[19] :]

    def color(self, x, y):
        return self.pixels[y * self.pitch + 4 * x :][:3]

    def hero_mark(self):
        """Its top left corner on the minimap, or None."""
        found = re.search((re.escape(HERO_MARK) + b".") * 5, self.pixels, re.S)
        return found and (found.start() % self.pitch // 4, found.start() // self.pitch)


class Window(unittest.TestCase):
    def start(self, command, **options):
        process = subprocess.Popen(command, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def setUp(self):
        reader, writer = os.pipe()
        server = ["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-noreset"]
        self.start([*server, "-screen", "0", "640x480x24", "-fbdir", SCRATCH], pass_fds=[writer])
        os.close(writer)
        with open(reader) as announcement:
            self.environment = {**ENVIRONMENT, "DISPLAY": f":{int(announcement.readline())}"}
        self.game = self.start([SPRITES, "--size", "419x303"], env=self.environment, cwd=SCRATCH)
        self.window = wait_for(lambda: self.xdotool("search", "--name", "fps"), "the window")
        self.xdotool("windowmove", self.window, "0", "0", "windowfocus", self.window)
        wait_for(lambda: Screen().color(20, 10) == PANEL_EDGE, "a frame")

    def xdotool(self, *arguments):
        self.assertIsNone(self.game.poll(), "the game has ended")
        command = ["xdotool", *arguments]
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        return result.stdout.strip()

    def hero(self):
        return wait_for(lambda: Screen().hero_mark(), "the hero's mark")

    def walk(self, key, axis, sign):
        before = self.hero()
        self.xdotool("keydown", key)
        wait_for(lambda: (self.hero()[axis] - before[axis]) * sign >= 2, f"a walk to {key}")
        self.xdotool("keyup", key)

    def hood_is_in_the_middle(self):
        blue, green, red = Screen().color(419 // 2, 303 // 2 - 35)
        return red > 200 and green < 100 and blue < 100

    def resize(self, width, height):
        self.xdotool("windowsize", self.window, str(width), str(height))

        def fills_the_window():
            screen = Screen()
            minimap_moved = screen.color(width - 11, 60) == PANEL_EDGE
            return minimap_moved and any(screen.color(width - 1, height - 1))

        wait_for(fills_the_window, f"a frame of {width}x{height}")

    @needs_inspector
    def test_f1_and_the_mouse(self):
        self.xdotool("key", "F1")
        wait_for(lambda: Screen().color(200, 80) == TITLE_BAR, "the inspector")
        self.xdotool("mousemove", "200", "80", "mousedown", "1")

        def follows_the_mouse():
            self.xdotool("mousemove_relative", "0", "1")
            screen = Screen()
            return screen.color(200, 80) != TITLE_BAR and bar_is_shown(screen)

        def bar_is_shown(screen):
            return TITLE_BAR in (screen.color(200, y) for y in range(72, 303))

        wait_for(follows_the_mouse, "the inspector to be dragged")
        self.xdotool("mouseup", "1", "key", "F1")
        wait_for(lambda: not bar_is_shown(Screen()), "the inspector to go")

    def test_play(self):
        self.assertRegex(self.xdotool("getwindowname", self.window), r"^sprites: \d+ fps$")

        # Along the road first: however far a slow machine overshoots, the next way is open.
        self.walk("Right", 0, 1)
        wait_for(self.hood_is_in_the_middle, "the camera to follow")
        self.walk("Left", 0, -1)
        self.walk("Down", 1, 1)
        self.walk("Up", 1, -1)

        self.resize(631, 467)
        self.resize(333, 211)

        self.xdotool("key", "Escape")
        self.assertEqual(self.game.wait(40), 0)


program.main()
