"""Writes moves in English descriptive notation."""

import re

import chess

MEN = ["", "P", "Kt", "B", "R", "Q", "K"]
FILES = ["QR", "QKt", "QB", "Q", "K", "KB", "KKt", "KR"]


def file_names(square: chess.Square) -> list[str]:
    """`B` and `KB` for the f-file."""
    name = FILES[chess.square_file(square)]
    return [name] if name in ("Q", "K") else [name[1:], name]


def square_names(square: chess.Square, mover: chess.Color) -> list[str]:
    rank = chess.square_rank(square if mover == chess.WHITE else chess.square_mirror(square)) + 1
    return [f"{file}{rank}" for file in file_names(square)]


def man_names(man: chess.PieceType, square: chess.Square, mover: chess.Color) -> list[str]:
    """`P`, `BP`, `KBP`, `P(B4)` and `P(KB4)`."""
    by_file = [f"{file}P" for file in file_names(square)] if man == chess.PAWN else []
    return [MEN[man], *by_file, *(f"{MEN[man]}({name})" for name in square_names(square, mover))]


def spellings(board: chess.Board, move: chess.Move) -> list[str]:
    if board.is_castling(move):
        return ["O-O" if board.is_kingside_castling(move) else "O-O-O"]
    if board.is_capture(move):
        victim = board.piece_type_at(move.to_square) or chess.PAWN
        targets = [f"x{name}" for name in man_names(victim, move.to_square, board.turn)]
    else:
        targets = [f"-{name}" for name in square_names(move.to_square, board.turn)]
    movers = man_names(board.piece_type_at(move.from_square) or chess.PAWN, move.from_square, board.turn)
    # Only a capture names a pawn by its file.
    return [mover + target for mover in movers for target in targets if target[0] == "x" or not mover[1:].endswith("P")]


def described(board: chess.Board, move: chess.Move) -> str:
    """The shortest spelling that fits no other legal move. The move must not promote."""
    taken = {spelling for other in board.legal_moves if other != move for spelling in spellings(board, other)}
    shortest = min((spelling for spelling in spellings(board, move) if spelling not in taken), key=len)
    return f"{shortest} ch" if board.gives_check(move) else shortest


def variation(start: chess.Board, moves: list[chess.Move]) -> str:
    """Numbered moves that begin with one of White's."""
    board, words = start.copy(), []
    for move in moves:
        if board.turn == chess.WHITE:
            words.append(f"{board.fullmove_number}.")
        words.append(described(board, move))
        board.push(move)
    return " ".join(words)


def columns(start: chess.Board, moves: list[chess.Move]) -> str:
    """A row for each pair of moves, with a tab before each cell. As in old books, `Kt-KB3` is `Kt - K B 3`."""
    board, rows = start.copy(), []
    for move in moves:
        if board.turn == chess.WHITE:
            rows.append(f"\t{board.fullmove_number}.")
        parts = re.findall(r"O[-O]+|\(\w+\)|Kt|ch|\S", described(board, move))
        rows[-1] += "\t" + " ".join(parts).replace("x", "×")
        board.push(move)
    return "\n".join(rows)
