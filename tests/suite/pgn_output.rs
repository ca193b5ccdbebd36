//! The games of a book as `--format pgn` writes them, and what names them.

use crate::common::{Folder, ROOK_ENDING, book_of, movetexts};

fn pgn_of(name: &str, content: &str) -> String {
    let folder = Folder::new().with(name, content);
    folder.run(&["build", "--title", "a", "--format", "pgn"]);
    folder.read("book/a.pgn")
}

const FOOLS_MATE: &str = "**1. f3 e5 2. g4 Qh4#** 0-1";

#[test]
fn a_game_has_its_players_however_they_are_printed() {
    for title in [
        "## Wren – Finch, Harbour 1959",
        "**Wren vs Finch**",
        "White: Wren. Black: Finch.",
        "□ Wren\n\n■ Finch",
    ] {
        let text = format!("# Games\n\n{title}\n\n{FOOLS_MATE}");
        let pgn = pgn_of("a.md", &text);
        assert!(pgn.contains("[White \"Wren\"]\n[Black \"Finch\"]\n[Result \"0-1\"]"), "{pgn}");
        assert!(book_of("a.md", &text).nav.contains("Finch"), "{title}");
    }
}

#[test]
fn the_authors_words_and_signs_go_with_their_moves() {
    let pgn =
        pgn_of("a.md", "**1. f3?**\n\nA weak {start}. Instead 1. e4 is sound.\n\n**1... e5**");
    let pgn = pgn.replace('\n', " ");
    assert!(
        pgn.contains("1. f3 $2 { A weak (start). } ( { Instead } 1. e4 { is sound. } ) 1... e5 *"),
        "{pgn}"
    );
}

#[test]
fn an_exercise_with_no_solution_is_a_game_with_no_moves() {
    let pgn = pgn_of("a.md", &format!("## Exercise 1\n\n{ROOK_ENDING}\n\nCut off the king."));
    assert!(
        pgn.contains(&format!("[FEN \"{ROOK_ENDING}\"]\n\n{{ Cut off the king. }} *")),
        "{pgn}"
    );
}

#[test]
fn a_pgn_comes_back_with_its_variations_and_is_then_a_fixed_point() {
    let once =
        pgn_of("a.pgn", "[Event \"Club\"]\n\n1. e4 {Bold.} e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 1-0");
    assert_eq!(movetexts(&once), ["1. e4 e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3"]);
    assert_eq!(pgn_of("a.pgn", &once), once);
}

#[test]
fn the_meaning_of_a_symbol_can_be_stated() {
    let folder = Folder::new().with("a.md", "**1. e4 e5 2. \u{e041}f3**");
    folder.build(&[]).plays("e2e4 e7e5");
    folder.build(&["--pieces", "\u{e041}=N"]).plays("e2e4 e7e5 g1f3");
}

#[test]
fn a_symbol_in_a_comment_becomes_its_figurine() {
    let folder = Folder::new().with("a.md", "**1. \u{f0040}f3**\n\nThe \u{f0040} comes out.");
    folder.run(&["build", "--title", "a", "--format", "pgn", "--pieces", "U+F0040=N"]);
    assert!(folder.read("book/a.pgn").contains("1. Nf3 { The ♘ comes out. }"));
}

#[test]
fn a_magazine_is_no_pair_of_players() {
    let pgn = pgn_of("a.md", &format!("# Games\n\nShakhmaty v SSSR 1945\n\n{FOOLS_MATE}"));
    assert!(pgn.contains("[Black \"?\"]"), "{pgn}");
}

#[test]
fn a_book_that_names_no_language_gets_that_of_its_text() {
    let text = "Nel finale il re diventa un pezzo forte e deve andare subito verso il centro della \
        scacchiera. Chi studia queste posizioni impara presto che ogni tempo conta, perché un solo \
        errore cambia il risultato della partita. La torre lavora meglio dietro ai pedoni passati, \
        sia propri sia avversari.";
    assert!(book_of("a.md", text).package.contains(">it</dc:language>"));
}
