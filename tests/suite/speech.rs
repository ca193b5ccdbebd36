//! The ways of speaking.

use crate::common::{Folder, ROOK_ENDING};

const CROWDED: &str = "r3k2r/1P4P1/8/1N1pP3/8/1N3N2/8/R3K2R w KQkq d6 0 20";

fn say(arguments: &str) -> String {
    let flags: Vec<&str> =
        ["say", "--fen", CROWDED].into_iter().chain(arguments.split(' ')).collect();
    Folder::new().run(&flags).stdout.trim_end().to_owned()
}

#[test]
fn verbose_has_a_form_for_every_kind_of_move() {
    for (written, sentence) in [
        ("Nc7", "The white knight at square b5 moves to square c7 giving check."),
        (
            "exd6",
            "The white pawn at square e5 moves to square d6 capturing the black pawn at square \
             d5 en passant.",
        ),
        (
            "gxh8=N",
            "The white pawn at square g7 captures the black rook at square h8 and promotes \
             to a knight.",
        ),
        ("O-O-O#", "White castles queen side."),
        ("Z0", "Null move."),
        ("Ke3", "King to e3. This move is illegal."),
    ] {
        assert_eq!(say(written), sentence);
    }
}

#[test]
fn shorter_styles_name_the_origin_only_where_needed() {
    assert_eq!(say("Nfd4 --moves brief"), "Knight from f3 to d4");
    assert_eq!(say("Rxa8 --moves brief"), "Rook takes rook on a8, check");
    assert_eq!(say("Kd2 --moves abridged"), "The white king moves to square d2.");
    assert_eq!(
        Folder::new()
            .run(&["say", "e4", "d5", "exd5", "--moves", "abridged"])
            .stdout
            .lines()
            .last(),
        Some("White captures.")
    );
}

#[test]
fn a_perspective_reaches_moves_and_descriptions() {
    assert_eq!(
        say("O-O Rxa1 --perspective black"),
        "I castle king side.\nYour rook at square a8 captures my rook at square a1."
    );
    assert!(
        say("--perspective white").starts_with("Move 20. You are to move.\nYour men: King on e1.")
    );
}

#[test]
fn old_styles_count_ranks_from_the_movers_side() {
    assert!(say("Kd2 Kd7 --year 1900").ends_with("queen two.\nBlack's king to queen two."));
}

#[test]
fn a_regional_tag_finds_its_language_and_its_rotn() {
    let book = Folder::new().with("a.md", ROOK_ENDING).build(&["--lang", "it-CH"]);
    assert!(
        book.never_says(&["White"]).rotn[0].contains("B:Re1;Ta1;")
            && book.markup.contains("lang=\"it-CH\"")
    );
}

#[test]
fn a_language_with_no_pack_gets_english_tagged_as_such() {
    let book = Folder::new().with("a.md", "Wit speelt Nf3.").build(&["--lang", "nl"]);
    book.reports(&["1:1 no-language-pack"]);
    assert!(
        book.markup.contains("lang=\"nl\"")
            && book.markup.contains("<span class=\"move\" lang=\"en\" xml:lang=\"en\">knight f3")
    );
}
