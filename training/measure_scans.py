"""Measures `rotnbook build` on scanned pages of generated games, in three notations. It needs Tesseract."""

import argparse
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path

import chess
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import descriptive
import measure
import piece_sets

SEED = 1935
GAMES = 6
PLIES = 60
PLIES_A_GROUP = 6
# An A4 page at 300 dots an inch, with type of 11 points.
PAGE, MARGIN, TYPE_SIZE, LEADING, BOARD_SIDE = (2480, 3508), 300, 46, 70, 900
LINES_A_PAGE = 40
# Where a line, a move number, White's move and Black's move start, in pixels.
COLUMNS = (MARGIN, 700, 800, 1250)
FIGURINES = str.maketrans("KQRBN", "♔♕♖♗♘")
REMARK = "The game goes on quietly, and neither player has much to show for it."

Notation = Callable[[chess.Board, list[chess.Move]], str]
NOTATIONS: dict[str, Notation] = {
    "letters": chess.Board.variation_san,
    "figurines": lambda board, moves: board.variation_san(moves).translate(FIGURINES),
    "descriptive": descriptive.variation,
    "descriptive-columns": descriptive.columns,
}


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


def lines_of(number: int, played: chess.Board, notation: Notation) -> list[str]:
    """One game, with a remark after every second group of moves."""
    lines, board = [f"Game {number}", ""], chess.Board()
    for start in range(0, PLIES, PLIES_A_GROUP):
        moves = played.move_stack[start : start + PLIES_A_GROUP]
        lines += notation(board, moves).splitlines()
        if start % (2 * PLIES_A_GROUP):
            lines += ["", REMARK, ""]
        for move in moves:
            board.push(move)
    return lines


def printed(lines: list[str], diagram: Image.Image, font: Path) -> list[Image.Image]:
    """The pages of a text, with the diagram after it. A tab starts the next column."""
    sheets, letters = [], ImageFont.truetype(font, TYPE_SIZE)
    for index, line in enumerate(lines):
        row = index % LINES_A_PAGE
        if row == 0:
            sheets.append(Image.new("L", PAGE, 255))
        for left, cell in zip(COLUMNS, line.split("\t"), strict=False):
            ImageDraw.Draw(sheets[-1]).text((left, MARGIN + row * LEADING), cell, 0, letters)
    sheets[-1].paste(diagram, (MARGIN, MARGIN + len(lines) % LINES_A_PAGE * LEADING))
    return sheets


def scanned(random: Generator, sheet: Image.Image) -> Image.Image:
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
    in_reading_order = sorted(site.glob("html/*.html"), key=lambda path: (len(path.name), path.name))
    markup = "".join(path.read_text() for path in in_reading_order)
    moves = set(re.findall(r'data-uci="(\w+)" data-fen="(\S+)', markup))
    true_moves = set().union(*map(steps, games))
    # After a move that is illegible, others may be certain though their board is not. Only their order can be checked.
    named = re.findall(r'data-uci="(\w+)"', markup)
    in_order = SequenceMatcher(None, named, [move.uci() for played in games for move in played.move_stack], False)
    out_of_order = len(named) - sum(block.size for block in in_order.get_matching_blocks())
    listing = subprocess.run([program, "scan", pages], capture_output=True, text=True, check=False).stdout
    boards = {entry["fen"].split()[0] for entry in tomllib.loads(listing).values() if "fen" in entry}
    true_boards = {played.board_fen() for played in games}
    return (
        f"{len(moves & true_moves)} of {len(true_moves)} moves played with their boards, {len(moves - true_moves)} wrong; "
        f"{len(named)} played in all, {out_of_order} wrong; "
        f"{len(boards & true_boards)} of {len(true_boards)} diagrams read, {len(boards - true_boards)} wrong"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", type=Path, help="where the packages' /usr/share is unpacked")
    parser.add_argument("program", type=Path, help="the rotnbook to measure")
    parser.add_argument("--keep", type=Path, help="a new folder in which the scans and their books are left")
    parser.add_argument("--seed", type=int, default=SEED, help="another number gives other games")
    arguments = parser.parse_args()
    men = piece_sets.from_symbol_font(arguments.share / "pychess/pieces/ttf/usual.ttf")
    font = arguments.share / "fonts/truetype/freefont/FreeSerif.ttf"
    random = np.random.default_rng(arguments.seed)
    games = [game(random) for _ in range(GAMES)]
    with tempfile.TemporaryDirectory() as scratch:
        for name, notation in NOTATIONS.items():
            pages = Path(arguments.keep or scratch, name)
            pages.mkdir(parents=True)
            for number, played in enumerate(games, 1):
                diagram = measure.picture(random, played, men, "scan", font).resize((BOARD_SIDE, BOARD_SIDE))
                for part, sheet in enumerate(printed(lines_of(number, played, notation), diagram, font)):
                    scanned(random, sheet).save(pages / f"{number}-{part}.jpg", quality=70)
            print(f"{name}: {result(arguments.program, pages, games)}", flush=True)


if __name__ == "__main__":
    main()
