//! Random annotated games, printed as books print them. The game says what each printed move is.

use std::collections::HashSet;

use crate::common::{Folder, book_of};
use fastrand::Rng;
use regex::{Captures, Regex};
use shakmaty::san::{San, SanPlus};
use shakmaty::{CastlingMode, Chess, Move, Position, Square};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Style {
    Bold,
    Unmarked,
    Brackets,
    Lettered,
    Columns,
}

const STYLES: [Style; 5] =
    [Style::Bold, Style::Unmarked, Style::Brackets, Style::Lettered, Style::Columns];

/// A move, and the lines that could have been played in its place.
struct Choice {
    chosen: Move,
    others: Vec<Vec<Choice>>,
}

fn random_line(rng: &mut Rng, mut board: Chess, plies: usize, depth: usize) -> Vec<Choice> {
    let mut line = Vec::new();
    for ply in 0..plies {
        let mut legal = board.legal_moves();
        rng.shuffle(&mut legal);
        let Some(chosen) = legal.pop() else { break };
        let branches = if depth < 3 && ply > 0 && rng.u8(..6) == 0 { rng.usize(1..3) } else { 0 };
        let mut others = Vec::new();
        for first in legal.into_iter().take(branches) {
            let (after, plies) = (board.clone().play(first).unwrap(), rng.usize(1..6));
            let mut other = vec![Choice { chosen: first, others: Vec::new() }];
            other.extend(random_line(rng, after, plies, depth + 1));
            others.push(other);
        }
        board.play_unchecked(chosen);
        line.push(Choice { chosen, others });
    }
    line
}

struct Printer {
    rng: Rng,
    style: Style,
    /// Whether each game has a misprint, and some moves have a remark.
    is_untidy: bool,
    /// How many moves come before the misprint. Two in one line could add up to another legal game.
    until_misprint: Option<usize>,
    text: String,
    /// Each move that is printed as a move, in UCI.
    truth: Vec<String>,
    /// The same, each with the placement after it.
    placed: HashSet<(String, String)>,
}

impl Printer {
    fn san(&mut self, board: &Chess, chosen: Move) -> String {
        let mut san = SanPlus::from_move(board.clone(), chosen);
        let is_misprinted = self.until_misprint == Some(0);
        self.until_misprint = self.until_misprint.and_then(|count| count.checked_sub(1));
        if is_misprinted && let San::Normal { to, .. } = &mut san.san {
            *to = Square::new(self.rng.u32(16..48));
        }
        // A misprint that is legal is another game, which no reader could know.
        let is_possible = |other: &Move| {
            san.san.matches(*other) || {
                let San::Normal { role, to, .. } = san.san else { return false };
                (other.role(), other.to()) == (role, to)
            }
        };
        if board.legal_moves().iter().any(is_possible) {
            san = SanPlus::from_move(board.clone(), chosen);
        }
        let uci = chosen.to_uci(CastlingMode::Standard).to_string();
        self.placed.insert((uci.clone(), board.clone().play(chosen).unwrap().board().to_string()));
        self.truth.push(uci);
        let has_remark = self.is_untidy && self.rng.u8(..25) == 0;
        format!("{san}{}", if has_remark { " (best)" } else { "" })
    }

    fn numbered(&mut self, board: &Chess, chosen: Move, starts_run: bool) -> String {
        let number = match board.turn().is_white() {
            true => format!("{}.", board.fullmoves()),
            false if starts_run => format!("{}...", board.fullmoves()),
            false => String::new(),
        };
        number + &self.san(board, chosen)
    }

    fn variation(&mut self, board: &Chess, line: &[Choice]) -> String {
        let (mut board, mut words, mut starts_run) = (board.clone(), Vec::new(), true);
        for Choice { chosen, others } in line {
            words.push(self.numbered(&board, *chosen, starts_run));
            starts_run = !others.is_empty();
            if starts_run {
                words.push(format!("({})", self.variations(&board, others).join("; ")));
            }
            board.play_unchecked(*chosen);
        }
        words.join(" ")
    }

    fn variations(&mut self, board: &Chess, lines: &[Vec<Choice>]) -> Vec<String> {
        lines.iter().map(|line| self.variation(board, line)).collect()
    }

    fn main_moves(&mut self, run: &[(Chess, Move)]) -> String {
        if self.style != Style::Columns {
            let words = run
                .iter()
                .enumerate()
                .map(|(at, (board, chosen))| self.numbered(board, *chosen, at == 0));
            let words = Vec::from_iter(words).join(" ");
            return if self.style == Style::Unmarked { words } else { format!("**{words}**") };
        }
        let mut table = "| | White | Black |\n|-|-|-|".to_owned();
        for row in run.chunk_by(|(board, _), _| board.turn().is_white()) {
            let mut cells = ["...".to_owned(), String::new()];
            for (board, chosen) in row {
                cells[usize::from(board.turn().is_black())] = self.san(board, *chosen);
            }
            table += &format!("\n| {} | {} |", row[0].0.fullmoves(), cells.join(" | "));
        }
        table
    }

    fn note(&mut self, board: &Chess, others: &[Vec<Choice>]) -> String {
        let lines = self.variations(board, others).into_iter();
        match self.style {
            Style::Brackets => format!("A hard choice. \\[{}\\]", Vec::from_iter(lines).join("; ")),
            Style::Lettered => {
                ('a'..).zip(lines).fold("The other tries:".to_owned(), |note, (label, line)| {
                    format!("{note}\n\n{label}) {line}.")
                })
            }
            _ => Vec::from_iter(lines.map(|line| format!("Instead {line} changes little.")))
                .join(" "),
        }
    }

    fn game(&mut self, line: &[Choice]) {
        let (mut board, mut run) = (Chess::new(), Vec::new());
        self.text += "## A game\n\n";
        self.until_misprint = self.is_untidy.then(|| self.rng.usize(..100));
        for (count, Choice { chosen, others }) in (1..).zip(line) {
            let before = board.clone();
            board.play_unchecked(*chosen);
            run.push((before.clone(), *chosen));
            let has_diagram = count % 23 == 0;
            if has_diagram || !others.is_empty() || count == line.len() {
                let mut parts = vec![self.main_moves(&std::mem::take(&mut run))];
                parts.extend(has_diagram.then(|| format!("```fen\n{}\n```", board.board())));
                parts.extend((!others.is_empty()).then(|| self.note(&before, others)));
                self.text += &(parts.join("\n\n") + "\n\n");
            }
        }
    }
}

/// A book of a dozen games.
fn printed(seed: u64, style: Style, is_untidy: bool) -> Printer {
    let mut rng = Rng::with_seed(seed);
    let mut printer = Printer {
        rng: rng.fork(),
        style,
        is_untidy,
        until_misprint: None,
        text: String::new(),
        truth: Vec::new(),
        placed: HashSet::new(),
    };
    for _ in 0..12 {
        printer.game(&random_line(&mut rng, Chess::new(), 60, 0));
    }
    printer
}

/// The share of a book's moves that are played. It fails on any that is played wrongly.
fn share_played(seed: u64, style: Style, is_untidy: bool) -> f64 {
    let printer = printed(seed, style, is_untidy);
    let book = book_of("a.md", &printer.text);
    // A misprint that no pawn could play, such as `bd3`, is left as it is.
    let moves = r#"<span class="move"(?: data-uci="(\w+)")?|\b[a-h]x?[a-h][1-8]\b"#;
    let moves = Regex::new(moves).unwrap();
    let read: Vec<_> = moves.captures_iter(&book.markup).map(|found| found.get(1)).collect();
    assert_eq!(read.len(), printer.truth.len(), "{style:?}, seed {seed}: not every move was found");
    for (index, (read, truth)) in read.iter().zip(&printer.truth).enumerate() {
        let around = &printer.truth[index.saturating_sub(5)..=index];
        assert!(
            read.is_none_or(|read| read.as_str() == truth),
            "{style:?}, seed {seed}: {read:?} in {around:?}"
        );
    }
    read.iter().flatten().count() as f64 / read.len() as f64
}

#[test]
fn a_clean_book_is_played_in_every_style() {
    for (seed, style) in (0..).zip(STYLES) {
        let share = share_played(seed, style, false);
        assert!(share >= 0.99, "{style:?}: {share}");
    }
}

#[test]
fn misprints_and_remarks_never_lead_to_a_wrong_move() {
    for (seed, style) in (0..15).zip(STYLES.into_iter().cycle()) {
        let share = share_played(seed, style, true);
        assert!(share >= 0.8, "{style:?}, seed {seed}: {share}");
    }
}

/// What happens to a book on its way through fonts, scanners and typesetters.
#[derive(Debug, Clone, Copy)]
enum Damage {
    /// The symbols for the king, queen, rook, bishop and knight.
    Symbols(&'static str),
    NoDots,
    Smudges,
    NoTitles,
    /// As a page of a PDF may be, which leaves a mark.
    LostParagraphs,
}

fn damaged(text: &str, damage: Damage, rng: &mut Rng) -> String {
    let moves = Regex::new(r"\b[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](=[QRBN])?[+#]?").unwrap();
    let dots = Regex::new(r"(\d)\.(\w)").unwrap();
    let mut paragraphs = Vec::new();
    for paragraph in text.split("\n\n") {
        paragraphs.push(match damage {
            _ if paragraph.starts_with("```") => paragraph.to_owned(),
            Damage::Symbols(symbols) => {
                let symbol =
                    |own| "KQRBN".find(own).and_then(|at| symbols.chars().nth(at)).unwrap_or(own);
                let replace =
                    |found: &Captures<'_>| String::from_iter(found[0].chars().map(symbol));
                moves.replace_all(paragraph, replace).into_owned()
            }
            Damage::NoDots => dots.replace_all(paragraph, "$1 $2").into_owned(),
            Damage::Smudges => {
                let smudge = |found: &Captures<'_>| {
                    if rng.u8(..50) == 0 { "\u{fffd}" } else { &found[0] }.to_owned()
                };
                moves.replace_all(paragraph, smudge).into_owned()
            }
            Damage::NoTitles if paragraph.starts_with('#') => continue,
            Damage::LostParagraphs if !paragraph.starts_with('#') && rng.u8(..20) == 0 => {
                "\u{fffd}".to_owned()
            }
            Damage::NoTitles | Damage::LostParagraphs => paragraph.to_owned(),
        });
    }
    paragraphs.join("\n\n")
}

#[test]
fn no_damage_puts_a_move_on_a_wrong_board() {
    let cases = [
        (Damage::Symbols("KQRBS"), 0.98),
        (Damage::Symbols("\u{e044}\u{e041}\u{e043}\u{e045}\u{e042}"), 0.97),
        (Damage::Symbols("\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}"), 0.3),
        (Damage::NoDots, 0.97),
        (Damage::Smudges, 0.5),
        (Damage::NoTitles, 0.9),
        (Damage::LostParagraphs, 0.4),
    ];
    let played = Regex::new(r#"data-uci="(\w+)"(?: data-fen="(\S+))?"#).unwrap();
    for (seed, (damage, least)) in (0..).zip(cases.into_iter().cycle().take(3 * cases.len())) {
        let Printer { text, truth, placed, mut rng, .. } = printed(seed, Style::Bold, false);
        let folder = Folder::new().with("a.md", damaged(&text, damage, &mut rng));
        folder.run(&["build", "--format", "html", "--pictures", "none"]);
        let (mut count, mut with_board) = (0, 0);
        for (_, page) in
            folder.snapshot("book/html").iter().filter(|(name, _)| name.ends_with(".html"))
        {
            for found in played.captures_iter(str::from_utf8(page).unwrap()) {
                let is_right = match found.get(2) {
                    Some(after) => {
                        placed.contains(&(found[1].to_owned(), after.as_str().to_owned()))
                    }
                    None => truth.iter().any(|own| *own == found[1]),
                };
                assert!(is_right, "{damage:?}, seed {seed}: {}", &found[0]);
                count += 1;
                with_board += usize::from(found.get(2).is_some());
            }
        }
        assert!(
            with_board > 0 && f64::from(count) >= least * truth.len() as f64,
            "{damage:?}, seed {seed}: {count} of {}",
            truth.len()
        );
    }
}
