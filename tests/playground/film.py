#!/usr/bin/python3 -B
"""Usage: film.py RINGMASTERD RINGMASTER

Plays a fight in the playground, on the demo's rulebook, and writes docs/fight.gif and
docs/playground.png. It needs Debian's chromium-driver, python3-selenium, python3-pil and
gifsicle.
"""

import base64
import io
import subprocess

from PIL import Image, ImageColor

from play import ROOT, PlaygroundTest, main

GROUP = "skeleton:6+ghoul:2+bowman:2"
FRAME_MS = 80
FRAMES = 70
SKIPPED_FRAMES = 10
FILM_PIXELS = (720, 480)

# From colours.js. Few colours keep the file small.
FLOOR, RING, PAGE = "#1b212d", "#374257", "#0e1118"
INKS = ["#e4e8f1", "#ff6b57", "#f2c14e"]

# The page gets its animation frames from here, so a slow machine makes the same film.
OWN_CLOCK = """
let now = 0, due;
window.requestAnimationFrame = (callback) => { due = callback; };
window.play = async (ms) => {
  for (const end = now + ms; now < end;) {
    due(now += 20);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return document.querySelector('canvas').toDataURL();
};
"""
SIZE_CANVAS = """
Object.assign(document.querySelector('canvas').style, {width: arguments[0], height: arguments[1]});
"""


def palette():
    floor = ImageColor.getrgb(FLOOR)
    values = [*floor, *ImageColor.getrgb(RING), *ImageColor.getrgb(PAGE)]
    for ink in map(ImageColor.getrgb, INKS):
        for share in 0.3, 0.65, 1:
            values += [round(under + share * (over - under)) for under, over in zip(floor, ink)]
    picture = Image.new("P", (1, 1))
    picture.putpalette(values)
    return picture


class Film(PlaygroundTest):
    def setUp(self):
        super().setUp()
        self.serve(ROOT / "examples" / "demo" / "rules.yaml")
        size = {"width": 1360, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.use_frames(OWN_CLOCK)

    def start_fight_on(self, map_name):
        self.visit(group=GROUP, map=map_name)
        self.find(".banner", "starts the fight")
        self.press("Enter")
        self.find(".reasons .reason", ".")

    def play(self, ms):
        picture = self.browser.execute_async_script("play(arguments[0]).then(arguments[1])", ms)
        return Image.open(io.BytesIO(base64.b64decode(picture.split(",")[1]))).convert("RGB")

    def test_screenshot(self):
        self.start_fight_on("catacombs")
        self.play(2000)
        with self.holding("Space"):
            self.play(1400)
        self.browser.execute_async_script("setTimeout(arguments[0], 300)")  # for the panels
        picture = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
        picture.save(ROOT / "docs" / "playground.png", optimize=True)

    def test_animation(self):
        """The hero stands still, since a moving camera would change every pixel."""
        self.start_fight_on("")
        self.browser.execute_script(SIZE_CANVAS, *(f"{side}px" for side in FILM_PIXELS))
        self.play(SKIPPED_FRAMES * FRAME_MS)
        frames = [self.play(FRAME_MS) for _ in range(FRAMES)]
        first, *rest = (
            each.quantize(palette=palette(), dither=Image.Dither.NONE) for each in frames
        )
        film = ROOT / "docs" / "fight.gif"
        first.save(film, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
        subprocess.run(["gifsicle", "--batch", "--optimize=3", film], check=True)


main()
