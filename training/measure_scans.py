"""Measures `rotnbook build` on scanned pages of generated games, in letters and in figurines. It needs Tesseract."""

import argparse
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path

import chess
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import measure
import piece_sets
from piece_sets import Sprite

SEED = 1935
PAGES = 6
PLIES = 60
PLIES_A_LINE = 6
# An A4 page at 300 dots an inch, with type of 11 points.
PAGE, MARGIN, TYPE_SIZE, LEADING, BOARD_SIDE = (2480, 3508), 300, 46, 70, 900
FIGURINES = str.maketrans("KQRBN", "♔♕♖♗♘")
REMARK = "The game goes on quietly, and neither player has much to show for it."


def game(random: Generator) -> chess.Board:
    """A game of random moves that is not over before its last."""
    board = chess.Board()
    while board.ply() < PLIES:
        moves = [move for move in board.legal_moves if not move.promotion]
        if moves:
            board.push(moves[random.integers(len(moves))])
        else:
            board.reset()
    return board


def page(
    random: Generator, number: int, played: chess.Board, men: list[Sprite], font: Path, has_figurines: bool
) -> Image.Image:
    """One game, with a remark after every second line of moves, and a diagram of its end."""
    sheet, board = Image.new("L", PAGE, 255), chess.Board()
    lines = [f"Game {number}", ""]
    for start in range(0, PLIES, PLIES_A_LINE):
        moves = played.move_stack[start : start + PLIES_A_LINE]
        text = board.variation_san(moves)
        lines.append(text.translate(FIGURINES) if has_figurines else text)
        if start % (2 * PLIES_A_LINE):
            lines += ["", REMARK, ""]
        for move in moves:
            board.push(move)
    draw, letters = ImageDraw.Draw(sheet), ImageFont.truetype(font, TYPE_SIZE)
    for row, line in enumerate(lines):
        draw.text((MARGIN, MARGIN + row * LEADING), line, 0, letters)
    diagram = measure.picture(random, played, men, "scan", font).resize((BOARD_SIDE, BOARD_SIDE))
    sheet.paste(diagram, (MARGIN, MARGIN + len(lines) * LEADING))
    sheet = sheet.rotate(random.uniform(-0.8, 0.8), Image.Resampling.BILINEAR, fillcolor=255)
    pixels = np.asarray(sheet.filter(ImageFilter.GaussianBlur(0.8))) + random.normal(0, 8, PAGE[::-1])
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def steps(played: chess.Board) -> set[tuple[str, str]]:
    """Each move, with the placement after it."""
    board, found = chess.Board(), set()
    for move in played.move_stack:
        board.push(move)
        found.add((move.uci(), board.board_fen()))
    return found


def result(program: Path, pages: Path, games: list[chess.Board]) -> str:
    site = pages.with_suffix(".site")
    subprocess.run([program, "build", pages, "--format", "html", "--output", site], capture_output=True, check=False)
    markup = "".join(path.read_text() for path in site.glob("html/*.html"))
    moves = set(re.findall(r'data-uci="(\w+)" data-fen="(\S+)', markup))
    true_moves = set().union(*map(steps, games))
    listing = subprocess.run([program, "scan", pages], capture_output=True, text=True, check=False).stdout
    boards = {entry["fen"].split()[0] for entry in tomllib.loads(listing).values() if "fen" in entry}
    true_boards = {played.board_fen() for played in games}
    return (
        f"{len(moves & true_moves)} of {len(true_moves)} moves played, {len(moves - true_moves)} wrong; "
        f"{len(boards & true_boards)} of {len(true_boards)} diagrams read, {len(boards - true_boards)} wrong"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", type=Path, help="where the packages' /usr/share is unpacked")
    parser.add_argument("program", type=Path, help="the rotnbook to measure")
    arguments = parser.parse_args()
    men = piece_sets.load(arguments.share)["font-usual"]
    font = arguments.share / "fonts/truetype/freefont/FreeSerif.ttf"
    random = np.random.default_rng(SEED)
    games = [game(random) for _ in range(PAGES)]
    with tempfile.TemporaryDirectory() as scratch:
        for notation in ("letters", "figurines"):
            pages = Path(scratch, notation)
            pages.mkdir()
            for number, played in enumerate(games, 1):
                sheet = page(random, number, played, men, font, notation == "figurines")
                sheet.save(pages / f"{number}.jpg", quality=70)
            print(f"{notation}: {result(arguments.program, pages, games)}", flush=True)


if __name__ == "__main__":
    main()
