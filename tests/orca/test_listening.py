"""The site as Orca speaks it. Set BROWSER_HEARD=firefox to hear Firefox in place of Chromium."""

import os
import subprocess
import unittest

from desktop import Desktop

MIDDLEGAME = "r1bq1rk1/ppp2ppp/2np1n2/4p1B1/1bB1P3/2NP1N2/PPP2PPP/R2Q1RK1 b - - 4 7"
CHAPTER = f"# A pin\n\nLook first.\n\nFEN: {MIDDLEGAME}\n\nThe pin is annoying.\n"
GAME = "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) 2... d6) 2. Bc4 {A quiet line.} *"
PROSE = "# A short game\n\n**1. f3 e5**\n\n\\[1... d5 2. e4\\]\n\n**2. g4 Qh4# 0-1**\n"
EXERCISE = "# A test\n\nFEN: 4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n\nSolution: 1. Ra8+ Kd7\n"
PUZZLES = """[Event "Alder"]
[FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"]

1. Ra8# 1-0

[Event "Birch"]
[FEN "6k1/5ppp/8/8/8/8/8/1R4K1 w - - 0 1"]

1. Rb8# 1-0
"""


class Listening(unittest.TestCase):
    def open(self, name, source):
        desktop = self.enterContext(Desktop())
        book = desktop.home / "book"
        command = [os.environ["ROTNBOOK"], "build", "-q", "--format", "html", "-o", book]
        subprocess.run([*command, desktop.write(name, source)], check=True)
        desktop.open(book / "html/a.html", os.environ.get("BROWSER_HEARD", "chromium"))
        return desktop

    def test_a_diagram_is_passed_in_few_presses_and_its_rotn_is_one_button_away(self):
        orca = self.open("a.md", CHAPTER)
        orca.press("h")
        orca.press_until("Down", "Look first", 2)
        said = " ".join(orca.press_until("Down", "The pin is annoying", 14))
        for words in ("Black to move", "King on g1", "King on g8"):
            self.assertIn(words, said)
        for words in ("bullet", "V:W"):
            self.assertNotIn(words, said)
        orca.press_until("shift+b", "Show ROTN", 2)
        orca.press("Return")
        self.assertRegex(orca.press_until("Down", "g1", 5)[-1], r"K g1.*Q d1")

    def test_the_board_is_walked_and_reading_goes_on_after_it(self):
        orca = self.open("a.md", CHAPTER)
        for key in ("b", "shift+Tab"):
            orca.press_until(key, "Explore this position", 6)
            self.assertIn("a1, white rook", orca.press("Return"))
            self.assertIn("b1, empty", orca.press("Right"))
            self.assertIn("File b: white pawn on b2", orca.press("shift+h"))
            self.assertIn("from Black's side", orca.press("f"))
            self.assertIn("Explore this position", orca.press("Escape"))
            orca.press_until("Down", "The pin is annoying", 3)
            orca.press("Tab")

    def test_the_list_of_keys_can_be_read(self):
        orca = self.open("a.md", CHAPTER)
        orca.press("b")
        orca.press("Return")
        self.assertIn("List of keys", orca.press("question"))
        orca.press_until("Down", "Go one square", 3)
        self.assertIn("Chessboard", orca.press("Escape"))

    def test_a_game_is_followed_on_the_board_and_read_on_from_there(self):
        orca = self.open("a.pgn", GAME)
        orca.press_until("b", "Follow these moves", 2)
        orca.press("Return")
        self.assertIn("moves to square e4", orca.press("shift+d"))
        self.assertRegex(orca.press("shift+d"), "square e5. Variations: 1")
        self.assertIn("square c4", orca.press("shift+d"))
        orca.press("g")
        orca.press_until("Down", "A quiet line", 3)

    def test_a_skipped_variation_is_not_heard(self):
        orca = self.open("a.pgn", GAME)
        orca.press("h")
        orca.press_until("k", "Skip this variation", 2)
        said = orca.press("Return") + " ".join(orca.press_until("Down", "square c4", 4))
        self.assertIn("End of variation A.", said)
        self.assertNotIn("c5", said)

    def test_a_solution_is_heard_only_when_asked_for_and_leads_on(self):
        orca = self.open("a.pgn", PUZZLES)
        orca.press("h")
        orca.press_until("b", "Show the solution", 3)
        self.assertIn("Solution", orca.press("Return"))
        orca.press_until("Down", "square a8", 2)
        orca.press_until("k", "Back to the puzzle", 1)
        self.assertIn("Alder", orca.press("Return"))
        self.assertNotIn("Birch", orca.press("Down"))
        orca.press_until("k", "Next puzzle", 2)
        self.assertIn("Birch", orca.press("Return"))
        everything = orca.press("KP_Add")
        self.assertIn("Rook on b1", everything)
        self.assertNotIn("b8", everything)

    def test_a_game_in_prose_is_stepped_to_its_result_and_its_brackets_are_skipped(self):
        orca = self.open("a.md", PROSE)
        orca.press_until("b", "Follow these moves", 2)
        orca.press("Return")
        self.assertIn("square h4", orca.press("End"))
        self.assertIn("Black wins", orca.press("shift+d"))
        orca.press("Escape")
        orca.press_until("k", "Skip this variation", 2)
        said = orca.press("Return") + " ".join(orca.press_until("Down", "square g4", 4))
        self.assertIn("End of variation", said)
        self.assertNotIn("d5", said)

    def test_a_move_is_entered_and_answered(self):
        orca = self.open("a.md", EXERCISE)
        orca.press_until("b", "Explore this position", 2)
        self.assertIn("To try a move", orca.press("Return"))
        self.assertIn("Picked up", orca.press("Return"))
        orca.press("2")
        self.assertIn("not the book's move", orca.press("Return"))
        self.assertIn("Your move", orca.press("m"))
        orca.run("xdotool", "type", "--delay", "120", "ra8")
        self.assertRegex(orca.press("Return"), "That is the book's move.*d7")
        self.assertIn("Chessboard", orca.press("Escape"))
        self.assertIn("a1, empty", orca.press("1"))
        orca.press("Escape")
        orca.press_until("b", "Show the solution", 2)
        self.assertIn("Solution", orca.press("Return"))
