"""Measures `rotnbook scan` on books that are drawn with men the network has never seen."""

import argparse
import io
import subprocess
import tempfile
import tomllib
from pathlib import Path

import chess
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy import ndimage

import piece_sets
from piece_sets import SIZE, Pixels, Sprite

SEED = 1927
PICTURES = 30
STYLES = ("screen", "scan", "small")


def position(random: Generator) -> chess.Board:
    """From a game of random moves, in which each side likes to take and keeps its king at home."""
    board = chess.Board()
    for _ in range(random.integers(8, 90)):
        moves = [move for move in board.legal_moves if not move.promotion]
        if not moves:
            break
        weights = np.array(
            [0.2 if board.king(board.turn) == move.from_square else 1 + 6 * board.is_capture(move) for move in moves]
        )
        board.push(moves[random.choice(len(moves), p=weights / weights.sum())])
    return board


def square(sprite: Sprite | None, is_dark: bool, is_hatched: bool) -> Pixels:
    rows, columns = np.indices((SIZE, SIZE))
    dark = ((rows + columns) % 12 > 3) * 1.0 if is_hatched else np.full((SIZE, SIZE), 0.58)
    ground = dark if is_dark else np.full((SIZE, SIZE), 1.0 if is_hatched else 0.88)
    if sprite:
        halo = ndimage.binary_dilation(sprite.cover > 0.5, iterations=3) & is_hatched
        ground = np.maximum(ground, halo) * (1 - sprite.cover) + sprite.light * sprite.cover
    return ground.astype(np.float32)


def picture(random: Generator, board: chess.Board, men: list[Sprite], style: str, font: Path) -> Image.Image:
    """A screen's boards have coordinates and are seen from either side; the others have neither."""
    is_turned = style == "screen" and random.random() < 0.4
    page, margin = Image.new("L", (10 * SIZE, 10 * SIZE), 255), SIZE
    draw, letters = ImageDraw.Draw(page), ImageFont.truetype(font, SIZE // 3)
    draw.rectangle((margin - 4, margin - 4, 9 * SIZE + 3, 9 * SIZE + 3), fill=0)
    for place in range(64):
        shown = chess.square_mirror(63 - place if is_turned else place)
        man, (row, column) = board.piece_at(shown), divmod(place, 8)
        pixels = square(
            men[piece_sets.MEN.index(man.symbol())] if man else None, (row + column) % 2 == 1, style == "scan"
        )
        page.paste(Image.fromarray((pixels * 255).astype(np.uint8)), (margin + column * SIZE, margin + row * SIZE))
        if style == "screen" and row == column:
            file, rank = chess.FILE_NAMES[chess.square_file(shown)], chess.RANK_NAMES[chess.square_rank(shown)]
            draw.text((0.7 * SIZE, (row + 1.5) * SIZE), rank, 0, letters, "mm")
            draw.text(((column + 1.5) * SIZE, 9.3 * SIZE), file, 0, letters, "mm")
    if style == "scan":
        page = page.rotate(random.uniform(-2, 2), Image.Resampling.BILINEAR, fillcolor=255).filter(
            ImageFilter.GaussianBlur(1.2)
        )
        page = Image.fromarray((np.asarray(page) + random.normal(-10, 25, page.size)).clip(0, 255).astype(np.uint8))
    side = 150 if style == "small" else int(random.integers(300, 700))
    compressed = io.BytesIO()
    page.resize((side, side), Image.Resampling.LANCZOS).save(compressed, "JPEG", quality=80)
    return Image.open(compressed)


def measure(program: Path, folder: Path, pictures: list[tuple[chess.Board, Image.Image]]) -> tuple[int, int]:
    """How many of one book's pictures are read right, and how many wrong."""
    folder.mkdir()
    for index, (_, image) in enumerate(pictures):
        image.save(folder / f"{index}.png")
    (folder / "book.md").write_text("".join(f"![]({index}.png)\n\n" for index in range(len(pictures))))
    entries = tomllib.loads(
        subprocess.run([program, "scan", folder], capture_output=True, text=True, check=False).stdout
    )
    read = [(entries.get(f"{index}.png", {}).get("fen"), board) for index, (board, _) in enumerate(pictures)]
    answers = [fen.split()[0] == board.board_fen() for fen, board in read if fen]
    return answers.count(True), answers.count(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", type=Path, help="where the packages' /usr/share is unpacked")
    parser.add_argument("program", type=Path, help="the rotnbook to measure")
    arguments = parser.parse_args()
    sets, font, random = (
        piece_sets.load(arguments.share),
        piece_sets.text_fonts(arguments.share)[0],
        np.random.default_rng(SEED),
    )
    with tempfile.TemporaryDirectory() as scratch:
        for style in STYLES:
            for name in sorted(piece_sets.HELD_OUT):
                boards = [position(random) for _ in range(PICTURES)]
                pictures = [(board, picture(random, board, sets[name], style, font)) for board in boards]
                right, wrong = measure(arguments.program, Path(scratch, f"{style}-{name}"), pictures)
                print(f"{style}, {name}: {right} of {PICTURES} read, {wrong} misread", flush=True)


if __name__ == "__main__":
    main()
