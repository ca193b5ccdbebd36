"""Loads the men to draw with, from Debian's packages. README.md gives their licences."""

import io
from dataclasses import dataclass
from pathlib import Path

import cairosvg
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

SIZE = 96

MEN = "PNBRQKpnbrqk"
NAMES = ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"]

# Never trained on, so that the network can be measured on men that it has not seen.
HELD_OUT = {"font-condal", "font-lucena", "font-usual", "svg-regular", "svg-kosal", "scid-Eboard"}

# Ornaments and abstract shapes, which no book uses.
LEFT_OUT = {
    "font-cheq",
    "font-line",
    "font-millenia",
    "svg-ada",
    "svg-alfonso",
    "svg-makruk",
    "svg-metaltops",
    "svg-sittuyin",
}

Pixels = NDArray[np.floating]


@dataclass
class Sprite:
    """A man on a square of SIZE pixels: how light it is and how opaque, each from 0 to 1."""

    light: Pixels
    cover: Pixels


def from_picture(picture: Image.Image) -> Sprite:
    pixels = np.asarray(picture.convert("RGBA").resize((SIZE, SIZE), Image.Resampling.LANCZOS), np.float32) / 255
    return Sprite((pixels[..., :3] @ [0.299, 0.587, 0.114]).astype(np.float32), pixels[..., 3])


def from_svg(path: Path) -> Sprite:
    png = cairosvg.svg2png(bytestring=path.read_bytes(), output_width=SIZE, output_height=SIZE)
    return from_picture(Image.open(io.BytesIO(png)))


def inked(font: ImageFont.FreeTypeFont, text: str) -> Image.Image:
    page = Image.new("L", (4 * SIZE, 4 * SIZE))
    ImageDraw.Draw(page).text((SIZE, SIZE), text, fill=255, font=font)
    return page.crop(page.getbbox())


def from_font(path: Path, letters: str, encoding: str = "") -> list[Sprite]:
    """A glyph is only ink, so whatever it encloses is taken for white."""
    glyphs = [inked(ImageFont.truetype(path, SIZE, encoding=encoding), letter) for letter in letters]
    scale = 0.82 * SIZE / max(max(glyph.size) for glyph in glyphs)
    sprites = []
    for glyph in glyphs:
        square = Image.new("L", (SIZE, SIZE))
        width, height = (round(side * scale) for side in glyph.size)
        square.paste(glyph.resize((width, height)), ((SIZE - width) // 2, round(0.91 * SIZE) - height))
        ink = np.asarray(square, np.float32) / 255
        inside = ndimage.binary_erosion(
            ndimage.binary_fill_holes(ndimage.binary_dilation(ink > 0.3, iterations=2)), iterations=2
        )
        sprites.append(Sprite(np.where(inside, 1 - ink, 0).astype(np.float32), np.maximum(ink, inside)))
    return sprites


def from_symbol_font(path: Path) -> list[Sprite]:
    letters = "pnbrqkomvtwl"
    try:
        return from_font(path, "".join(chr(0xF000 + ord(letter)) for letter in letters), "symb")
    except OSError:
        return from_font(path, letters)


def from_strip(path: Path) -> list[Sprite]:
    strip = Image.open(path)
    side = strip.height
    return [from_picture(strip.crop((side * index, 0, side * (index + 1), side))) for index in range(12)]


def load(share: Path) -> dict[str, list[Sprite]]:
    """Each set by name, in the order of MEN. `share` stands for /usr/share."""
    pychess, xboard = share / "pychess/pieces", share / "games/xboard/themes/default"
    skak = share / "texlive/texmf-dist/fonts/opentype/public/skaknew"
    sets = {
        f"font-{path.stem}": from_symbol_font(path)
        for path in sorted(pychess.glob("ttf/*.ttf"))
        if f"font-{path.stem}" not in LEFT_OUT
    }
    for king in sorted(pychess.glob("*/wk.svg")):
        if f"svg-{king.parent.name}" not in LEFT_OUT:
            files = [f"{'w' if man.isupper() else 'b'}{man.lower()}.svg" for man in MEN]
            sets[f"svg-{king.parent.name}"] = [from_svg(king.with_name(file)) for file in files]
    sets["xboard"] = [from_svg(xboard / f"{side}{name}.svg") for side in ("White", "Black") for name in NAMES]
    for name in ("SkakNew-Diagram", "AlphaDia"):
        sets[name] = from_font(skak / f"{name}.otf", MEN)
    for name in (
        "freefont/FreeSerif",
        "ancient-scripts/Symbola_hint",
        "dejavu/DejaVuSans",
        "noto/NotoSansSymbols2-Regular",
    ):
        sets[Path(name).name] = from_font(share / f"fonts/truetype/{name}.ttf", "♙♘♗♖♕♔♟♞♝♜♛♚")
    for name in (
        "Alpha",
        "Cburnett",
        "Eboard",
        "Fantasy2",
        "Good Companion",
        "Kingdom",
        "Leipzig",
        "Merida",
        "Merida1",
    ):
        strips = [*(share / "scid/img/pieces" / name).glob("*_80.*")]
        sets[f"scid-{name}"] = from_strip(strips[0])
    return sets


def load_others(share: Path) -> list[Sprite]:
    """The men of other games, and fairy men that are unlike any of ours."""
    themes = share / "games/xboard/themes"
    fairies = "Axe Butterfly Canon Claw Cobra Dolphin Duck Elephant Flag Hawk Lion LShield Sword Wizard"
    paths = [themes / f"default/{side}{name}.svg" for side in ("White", "Black") for name in fairies.split()]
    return [
        from_svg(path) for path in [*paths, *sorted(themes.glob("shogi/*.svg")), *sorted(themes.glob("xiangqi/*.svg"))]
    ]


def text_fonts(share: Path) -> list[Path]:
    """For coordinates and labels."""
    names = "freefont/FreeSans freefont/FreeSansBold freefont/FreeSerif freefont/FreeSerifBold dejavu/DejaVuSans"
    more = "dejavu/DejaVuSans-Bold dejavu/DejaVuSerif noto/NotoSans-Regular noto/NotoSans-Bold"
    return [share / f"fonts/truetype/{name}.ttf" for name in f"{names} {more}".split()]
