//! What must hold for any input, tried on seeded random ones.

use std::collections::HashSet;

use crate::common::{Folder, ROOK_ENDING, seeded};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rotnbook::{Dialect, Format, Migration, MoveStyle, Options, Side, Squares, Utterance};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

/// A random game that takes every chance to castle, promote or capture en passant.
fn game() -> impl Strategy<Value = (Vec<Move>, Chess)> {
    prop::collection::vec(any::<Index>(), 0..160).prop_map(|choices| {
        let (mut moves, mut board) = (Vec::new(), Chess::new());
        for choice in choices {
            let legal = board.legal_moves();
            let rare =
                legal.iter().find(|m| m.is_castle() || m.is_en_passant() || m.is_promotion());
            let Some(&chosen) = rare.or_else(|| (!legal.is_empty()).then(|| choice.get(&legal)))
            else {
                break;
            };
            board.play_unchecked(chosen);
            moves.push(chosen);
        }
        (moves, board)
    })
}

fn fen() -> impl Strategy<Value = String> {
    game().prop_map(|(_, board)| Fen::from_position(&board, EnPassantMode::PseudoLegal).to_string())
}

fn every_way_of_speaking() -> Vec<Options> {
    let mut all = Vec::from([1900, 1750, 1600].map(|year| Options::new().year(year)));
    for language in ["en", "it", "de", "es", "fr"] {
        for &style in MoveStyle::ALL {
            let options = Options::new().language(language).moves(style);
            all.extend([options.clone(), options.perspective(Side::Black).squares(Squares::Nato)]);
        }
    }
    all
}

/// Scraps of every syntax, to be joined at random.
const SCRAPS: &[&str] = &[
    ROOK_ENDING,
    "4k3/8/8/8/8/8/8/R3K3",
    "4k3/9/8/8/8/8/8/x",
    "T:é V:W; W:Ke1; B:Ke8; M:W; P:0;",
    "T:",
    "V:B",
    "U:c4",
    "\n",
    "\n\n",
    " ",
    "    ",
    "```",
    "```fen\n",
    "```pgn\n",
    "```chess\n",
    "load: start\n",
    "moves: [e4]\n",
    "pgn: ",
    "> ",
    "- ",
    "1. ",
    "1... ",
    "2.",
    "e4 ",
    "e5 ",
    "Nf3",
    "O-O",
    "P-K4 ",
    "KtxP",
    "♘",
    "…",
    "!?",
    "+-",
    "1-0",
    "*",
    "**",
    "`",
    "(",
    ")",
    "{",
    "}",
    ";",
    "$14",
    "$201",
    "[#]",
    "[d]",
    "[%cal Ga1a2]",
    "[Event \"é\"]",
    "[FEN \"",
    "\"]",
    "[",
    "]",
    "](",
    "![",
    "[^a]",
    "[^a]: ",
    "# ",
    "|",
    "|---|\n",
    "<",
    ">",
    "<b>",
    "</b>",
    "<td>",
    "<table><tr>",
    "<li>",
    "<a href=\"#x\">",
    "<h2>",
    "<script>",
    "<!--",
    "-->",
    "&",
    "&amp;",
    "{{< fen >}}",
    "{{< /fen >}}",
    "[pgn]",
    "[/pgn]",
    "https://x.org/?fen=",
    "---\n",
    ". . . . k . . .\n",
    "[Footnote: ",
    "_",
    "\u{1}",
    "\u{1f}",
    "\u{feff}",
    "\u{a0}",
    "\t",
    "\r",
    "\\",
    ",",
    "\"",
];

/// Ways to write a diagram, with `@` for its FEN.
const SYNTAXES: &[&str] = &[
    "@",
    "FEN: `@`",
    "```fen\n@\n```",
    "> ```\n> @\n> ```",
    "- item\n\n  @",
    "1. @",
    "Look at @ first.",
    "| a |\n|---|\n| @ |",
    "| a |\n|---|\n| See @ now |",
    "![Title](x.png)\n\nFEN: @",
    "![@](x.png)",
    "{{< board fen=\"@\" >}}",
    "<div data-fen=\"@\"></div>",
    "    @",
    "```chess\nfen: @\narrows: a1->a2\n```",
    "```pgn\n[FEN \"@\"]\n\n*\n```",
    "## Heading @",
    "<div>\n@\n</div>",
    "<p>See @ now.</p>",
    "<table><tr><td>@</td></tr></table>",
    "<figure><img src=\"x.png\" alt=\"@\"><figcaption>Text</figcaption></figure>",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fen_to_rotn_and_back_loses_nothing(fen in fen(), dialect in select(Dialect::ALL)) {
        let block = rotnbook::Position::from_fen(&fen).unwrap().to_rotn(dialect);
        for written in [block.replace('\n', " "), block.replace('\n', "\r\n\r\n"), block] {
            prop_assert_eq!(&rotnbook::Position::from_rotn(&written).unwrap().to_fen(), &fen);
        }
    }

    #[test]
    fn any_text_gives_a_well_formed_book(
        scraps in prop::collection::vec(select(SCRAPS), 0..40),
        name in select(&["a.md", "b.md", "a.html", "a.pgn", "a.txt", "a.epd", "a.csv"][..]),
    ) {
        let folder = Folder::new().with(name, format!("A\n\n{}", scraps.concat()));
        let options =
            Options::new().output(folder.path("out")).formats([Format::Epub, Format::Text]);
        let report = rotnbook::build(&[folder.path(name)], &options, &mut ()).unwrap();
        let book = crate::common::Book::read(
            std::fs::read(&report.outputs[0]).unwrap(),
            crate::common::Run { code: 0, stdout: String::new(), stderr: String::new() },
        );
        prop_assert_eq!(book.rotn.len(), report.diagrams);
        rotnbook::migrate(&[folder.path(name)], Migration::Check, &options.describe(true), &mut ())
            .unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_two_legal_moves_get_the_same_words((_, board) in game()) {
        let fen = Fen::from_position(&board, EnPassantMode::Legal).to_string();
        for options in every_way_of_speaking() {
            let mut words = Vec::new();
            rotnbook::say(Some(&fen), &Utterance::LegalMoves, &mut words, &options, &mut ())
                .unwrap();
            // Capitals cannot be heard, but they can be read in notation.
            let text = String::from_utf8(words).unwrap();
            let heard: HashSet<String> = text
                .lines()
                .map(|line| if line.contains(' ') { line.to_lowercase() } else { line.to_owned() })
                .collect();
            prop_assert_eq!(heard.len(), board.legal_moves().len(), "{:?}", options);
        }
    }

    #[test]
    fn a_game_is_replayed_from_pgn_and_from_prose((moves, _) in game()) {
        let mut board = Chess::new();
        let numbered = |(index, &chosen): (usize, &Move)| {
            let number =
                if index % 2 == 0 { format!("{}. ", index / 2 + 1) } else { String::new() };
            format!(
                "{number}{}{}",
                SanPlus::from_move_and_play_unchecked(&mut board, chosen),
                if index % 2 == 0 { " " } else { "\n" }
            )
        };
        let text: String = moves.iter().enumerate().map(numbered).collect();
        let uci: Vec<String> =
            moves.iter().map(|chosen| chosen.to_uci(CastlingMode::Standard).to_string()).collect();
        for name in ["a.pgn", "a.md"] {
            crate::common::book_of(name, &text).reports(&[]).plays(&uci.join(" "));
        }
    }

    #[test]
    fn migration_changes_only_the_diagrams(
        diagrams in prop::collection::vec((select(SYNTAXES), fen()), 1..8),
        line_end in select(&["\n", "\r\n"][..]),
        describe: bool,
    ) {
        let prose = |index: usize| format!("Odd  *text* {index}\t é");
        let source: String = diagrams
            .iter()
            .enumerate()
            .map(|(index, (syntax, fen))| {
                format!("{}\n\n{}\n\n", prose(index), syntax.replace('@', fen))
            })
            .collect();
        let folder = Folder::new().with("a.md", source.replace('\n', line_end));
        let migrate = |migration| {
            rotnbook::migrate(
                &[folder.path("a.md")],
                migration,
                &Options::new().describe(describe),
                &mut (),
            )
            .unwrap()
        };
        let before = folder.build(&["--format", "epub"]);
        prop_assert_eq!(migrate(Migration::Write).diagrams, before.rotn.len());
        let (text, after) = (folder.read("a.md"), folder.build(&["--format", "epub"]));
        let is_kept = |index| text.contains(&(prose(index) + line_end));
        prop_assert!(
            (0..diagrams.len()).all(is_kept) && !text.replace(line_end, "").contains('\n')
        );
        prop_assert_eq!((after.rotn, after.text), (before.rotn, before.text));
        prop_assert!(migrate(Migration::Check).outputs.is_empty());
    }
}
