"""Draws squares of chess diagrams as printers, scanners and screens show them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from piece_sets import MEN, SIZE, Pixels, Sprite

SIDE = 64
"""A square is drawn at this size."""
TILE = 32
"""The network sees it at this size."""

EMPTY, OTHER = 0, 1 + len(MEN)
COORDINATES = "12345678abcdefgh"

ROWS, COLUMNS = np.mgrid[:SIDE, :SIDE].astype(np.float32)


@dataclass
class Material:
    sets: list[list[Sprite]]
    others: list[Sprite]
    fonts: list[Path]


@dataclass
class Example:
    pixels: Pixels
    content: int
    is_marked: bool
    coordinate: int
    """One more than its index in COORDINATES, or 0."""


def noise(random: Generator, grain: int) -> Pixels:
    coarse = Image.fromarray(random.standard_normal((grain, grain), np.float32))
    return np.asarray(coarse.resize((SIDE, SIDE), Image.Resampling.BILINEAR))


def hatching(random: Generator) -> Pixels:
    """From 0 for paper to 1 for ink."""
    angle = random.choice([45, 45, 45, 135, 135, 0, 90, 60]) + random.normal(0, 3)
    pitch, phase, width = random.uniform(3, 11), random.uniform(0, 7), random.uniform(0, 0.8)

    def lines(degrees: float) -> Pixels:
        across = COLUMNS * np.sin(np.radians(degrees)) + ROWS * np.cos(np.radians(degrees))
        return np.clip((np.cos(across * 2 * np.pi / pitch + phase) - width) * 3 + 0.5, 0, 1)

    ink, kind = lines(angle), random.random()
    if kind < 0.1:
        return np.maximum(ink, lines(angle + 90))
    return ink * lines(angle + 90) if kind < 0.2 else ink


def ground(random: Generator, is_dark: bool, is_printed: bool) -> Pixels:
    if is_printed and is_dark:
        return 1 - hatching(random) * random.uniform(0.5, 1)
    if is_printed:
        return np.ones((SIDE, SIDE), np.float32)
    level = random.uniform(0.14, 0.85) if is_dark else random.uniform(0.65, 1)
    texture = noise(random, int(random.integers(3, 40))) * random.choice([0, 0, 0, 0.02, 0.05])
    return (level + texture).astype(np.float32)


def placed(random: Generator, sprite: Sprite) -> Sprite:
    """The man at a slightly different size, angle and place, and bent as another designer might."""
    scale = SIZE / SIDE / random.uniform(0.72, 1.14)
    across, down = scale * random.uniform(0.85, 1.18) * random.choice([1, 1, 1, -1]), scale
    shift, turn = random.normal(0, 2.2, 2), random.normal(0, 0.025)
    x, y = COLUMNS - SIDE / 2 + shift[0], ROWS - SIDE / 2 + shift[1]
    bend = random.uniform(0, 1.6)
    x = x * (1 + 0.1 * bend * noise(random, 4)[:, :1])
    y = y + 1.5 * bend * noise(random, 4)[:, :1]
    at = [SIZE / 2 + down * (y + turn * x), SIZE / 2 + across * (x - turn * y)]
    cover = ndimage.map_coordinates(sprite.cover, at, order=1)
    lit = ndimage.map_coordinates(sprite.light * sprite.cover, at, order=1)
    return Sprite(lit / np.maximum(cover, 0.01), cover)


def with_man(random: Generator, square: Pixels, sprite: Sprite, is_printed: bool, is_flat: bool = False) -> Pixels:
    man = placed(random, sprite)
    if not is_flat and random.random() < (0.8 if is_printed else 0.1):
        halo = ndimage.maximum_filter(man.cover, int(random.integers(3, 9)))
        square = square + (1 - square) * halo
    dark, light = (0, 1) if is_printed else (random.uniform(0, 0.22) * float(square.mean()), random.uniform(0.85, 1))
    light = 1 if is_flat else light
    return square + (dark + (light - dark) * man.light - square) * man.cover


def flattened(random: Generator, black_man: Sprite, is_white: bool) -> Sprite:
    """Some programs paint one shape in either colour, with no outline. Its inner lines may show the square."""
    cover = black_man.cover * (1 - black_man.light * random.choice([0, 1, 1]))
    return Sprite(np.full_like(cover, float(is_white)), cover)


def turned(random: Generator, men: list[Sprite]) -> Sprite:
    """Problem magazines print a fairy man as one of ours on its head or its side, such as a queen for a grasshopper."""
    man = men[MEN.index(random.choice(list("QQQNNRBPqqqnnrbp")))]
    quarters = int(random.choice([1, 2, 2, 3]))
    return Sprite(np.rot90(man.light, quarters), np.rot90(man.cover, quarters))


def highlighted(random: Generator, square: Pixels) -> Pixels:
    """Screens show a king in check by a glow, and the last move by a frame."""
    if random.random() < 0.6:
        tint = np.clip(1.3 - np.hypot(COLUMNS - SIDE / 2, ROWS - SIDE / 2) / random.uniform(22, 36), 0, 1)
    else:
        to_edge = np.minimum(np.minimum(ROWS, SIDE - 1 - ROWS), np.minimum(COLUMNS, SIDE - 1 - COLUMNS))
        tint = (to_edge < random.uniform(2, 6)).astype(np.float32)
    return square + (random.uniform(0.25, 0.9) - square) * tint


@cache
def font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def lettering(random: Generator, fonts: list[Path], text: str, size: float, at: tuple[float, float]) -> Pixels:
    ink = Image.new("L", (SIDE, SIDE))
    face = font(fonts[random.integers(len(fonts))], round(size))
    ImageDraw.Draw(ink).text(at, text, fill=255, font=face, anchor="mm")
    return np.asarray(ink, np.float32) / 255


def mark(random: Generator, fonts: list[Path], is_empty: bool) -> Pixels:
    """A part of an arrow or a ring, or on an empty square also a dot, a cross or a label."""
    ink = Image.new("L", (SIDE, SIDE))
    pen, kind, middle = ImageDraw.Draw(ink), random.integers(7 if is_empty else 4), SIDE / 2
    angle = random.choice([0, 45, 90, 135, 27, 63, 117, 153]) + 180 * random.integers(2)
    along = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    across, width = np.array([-along[1], along[0]]), int(random.integers(3, 14))
    if kind < 3:
        centre = middle + (across * random.uniform(-22, 22) if kind == 0 else np.zeros(2))
        end = centre + along * [60, random.uniform(-15, 5), -18][kind]
        pen.line([tuple(centre - 60 * along), tuple(end)], 255, width)
        if kind == 2:
            wing = across * (6 + width)
            pen.polygon([tuple(end + wing), tuple(end - wing), tuple(end + along * (12 + width))], 255)
    elif kind == 3:
        pen.ellipse([2, 2, SIDE - 3, SIDE - 3], outline=255, width=int(random.integers(3, 7)))
    elif kind == 4:
        radius = random.uniform(5, 14)
        pen.ellipse([middle - radius, middle - radius, middle + radius, middle + radius], 255)
    else:
        text = random.choice(["×", "X", "*", "+", "1", "2", "3", "e4", "d5", "a", "?", "!"])
        return lettering(random, fonts, text, random.uniform(26, 56), (middle, middle))
    return np.asarray(ink, np.float32) / 255


def inked(random: Generator, square: Pixels, ink: Pixels) -> Pixels:
    """Adds ink in a shade that stands out from the square."""
    level = float(np.median(square))
    is_lighter = level < 0.45 or (level < 0.7 and random.random() < 0.6)
    contrast = random.uniform(0.2, 1) * (1 if is_lighter else -1)
    return square + (np.clip(level + contrast, 0, 1) - square) * ink


def with_neighbours(random: Generator, square: Pixels, beside: Pixels) -> Pixels:
    """A grid is never found exactly, so a strip of the next square or of the frame shows."""
    square = square.copy()
    for _ in range(4):
        square, beside = np.rot90(square), np.rot90(beside)
        width = int(random.choice([0, 0, 0, 0, 1, 1, 2, 3, 4]))
        square[:width] = beside[:width] if random.random() < 0.75 else random.uniform(0, 0.4)
    return square


def printed(random: Generator, square: Pixels) -> Pixels:
    """Ink spreads or fades, unevenly, and leaves specks."""
    blurred = ndimage.gaussian_filter(square, random.uniform(0.3, 1.2))
    level = random.uniform(0.35, 0.72) + noise(random, 5) * random.uniform(0, 0.08)
    grain = noise(random, 40) * random.uniform(0, 0.1)
    square = np.clip((blurred + grain - level) * random.uniform(1.5, 6) + 0.5, 0, 1)
    for _ in range(random.choice([0, 0, 0, 1, 3, 6])):
        x, y = random.uniform(0, SIDE, 2)
        speck = np.hypot(COLUMNS - x, ROWS - y) < random.uniform(0.7, 2.2)
        square = np.where(speck, float(random.random() < 0.3), square)
    return square


def captured(random: Generator, square: Pixels) -> Pixels:
    """At some resolution and contrast, and then at the network's."""
    side = int(random.choice([15, 18, 22, 26, 30, 32, 32, 40, 48, 64, 64]))
    picture = Image.fromarray(np.ascontiguousarray(square, np.float32)).resize((side, side), Image.Resampling.BOX)
    resampling = Image.Resampling.BOX if side > 40 else Image.Resampling.BILINEAR
    tile = np.asarray(picture.resize((TILE, TILE), resampling))
    dark, light = random.uniform(-0.12, 0.12), random.uniform(0.88, 1.1)
    grain = random.standard_normal((TILE, TILE), np.float32) * random.uniform(0, 0.025)
    return np.clip(dark + (light - dark) * tile + grain, 0, 1).astype(np.float32)


def margin(random: Generator, material: Material) -> Example:
    """What lies left of a rank or below a file, one square wide."""
    square = np.full((SIDE, SIDE), random.choice([1, 1, random.uniform(0, 1)]), np.float32)
    is_below, coordinate = random.random() < 0.5, int(random.integers(8))
    size, has_text = random.uniform(17, 44), random.random() < 0.8
    gap = 0.4 * size + random.uniform(1, 20)
    at = (32 + random.normal(0, 4), gap) if is_below else (SIDE - gap, 32 + random.normal(0, 4))
    is_caption = is_below and random.random() < 0.15
    text = COORDINATES[coordinate + 8 * is_below]
    text = "".join(random.choice(list("Diagram No. 123 White to play"), 6)) if is_caption else text
    text = text.upper() if random.random() < 0.25 else text
    square = inked(random, square, lettering(random, material.fonts, text, size, at) * has_text)
    inwards = ROWS if is_below else SIDE - 1 - COLUMNS
    for _ in range(random.integers(3)):
        start = random.uniform(-2, max(gap - 0.45 * size - 2, 0))
        square[(inwards >= start) & (inwards < start + random.uniform(1, 4))] = random.uniform(0, 0.6)
    label = 1 + coordinate + 8 * is_below if has_text and not is_caption else 0
    return Example(captured(random, square), -1, False, label)


def example(random: Generator, material: Material) -> Example:
    if random.random() < 0.12:
        return margin(random, material)
    is_dark, is_printed = random.random() < 0.55, random.random() < 0.5
    square = ground(random, is_dark, is_printed)
    is_flat = not is_printed and random.random() < 0.3
    if is_flat:
        # A white man with no outline can be seen only on a square that is darker.
        square = np.minimum(square, random.uniform(0.6, 0.86))
    square = with_neighbours(random, square, ground(random, not is_dark, is_printed))
    coordinate = 0
    if not is_printed and random.random() < 0.4:
        coordinate, size = int(random.integers(1, 17)), random.uniform(12, 21)
        inset = 0.4 * size + random.uniform(0, 4)
        at = (random.choice([inset, SIDE - inset]), inset + 1 if coordinate <= 8 else SIDE - inset - 2)
        square = inked(random, square, lettering(random, material.fonts, COORDINATES[coordinate - 1], size, at))
    content = int(random.choice(OTHER + 1, p=[0.17, *[0.063] * len(MEN), 0.074]))
    men = material.sets[random.integers(len(material.sets))]
    if content == OTHER:
        other = material.others[random.integers(len(material.others))]
        square = with_man(random, square, turned(random, men) if random.random() < 0.55 else other, is_printed)
    elif content != EMPTY:
        letter = MEN[content - 1]
        man = flattened(random, men[MEN.index(letter.lower())], letter.isupper()) if is_flat else men[content - 1]
        if not is_printed and not is_flat and random.random() < 0.08:
            square = highlighted(random, square)
        square = with_man(random, square, man, is_printed, is_flat)
    is_marked = random.random() < (0.35 if content == EMPTY else 0.07)
    if is_marked:
        square = inked(random, square, mark(random, material.fonts, content == EMPTY) * random.uniform(0.6, 1))
    return Example(captured(random, printed(random, square) if is_printed else square), content, is_marked, coordinate)
