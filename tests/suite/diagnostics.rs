//! Every kind of diagnostic, each with an input that must give it.

use crate::common::{Folder, ROOK_ENDING, picture};
use rotnbook::Code;

/// The files and the command for a code.
fn case(code: Code) -> (Folder, &'static [&'static str]) {
    let check = |name: &str, text: &str| (Folder::new().with(name, text), &["check"][..]);
    let with_picture =
        || Folder::new().with("a.md", "![](a.png)").with("a.png", picture(8, 8, "a.png"));
    match code {
        Code::MalformedPosition => check("a.fen", "4k3/9/8/8/8/8/8/4K3 w - - 0 1"),
        Code::IllegalMove => check("a.pgn", "1. e5 *"),
        Code::MalformedPgn => check("a.pgn", "1. e4 (1. d4"),
        Code::LimitExceeded => check("a.md", &"> ".repeat(200)),
        Code::UnreadableFile => check("a.epub", "no archive"),
        Code::UnwritableFile => (unwritable(), &["migrate", "--write", "a.md"]),
        Code::IllegalPosition => check("a.fen", "8/8/8/8/8/8/8/K7 w - - 0 1"),
        Code::PictureWithoutPosition => (with_picture(), &["check"]),
        Code::PositionMismatch => {
            check("a.md", "1. e4 e5\n\nrnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PP1/RNBQKBNR")
        }
        Code::UnresolvedMove => check("a.md", "1. e4 e5 2. Ke3"),
        Code::ResultMismatch => check("a.pgn", "1. f3 e5 2. g4 Qh4# 1-0"),
        Code::MissingPicture => check("a.md", "![Two people at play](none.png)"),
        Code::DeadLink => check("a.md", "[a](none.md)"),
        Code::MalformedFrontMatter => check("a.md", "---\ntitle: [\n---\nText."),
        Code::StrayText => check("a.pgn", "1. e4 very good e5 *"),
        Code::UnsupportedVariant => check("a.pgn", "[Variant \"Atomic\"]\n\n1. e4 *"),
        Code::LossyRotn => (check("a.md", "4k3/8/8/8/8/8/8/4K3").0, &["convert", "a.md"]),
        Code::UncheckedPosition => {
            let entry = format!("[\"a.png\"]\nfen = \"{ROOK_ENDING}\"\nchecked = false");
            (with_picture().with("positions.toml", entry), &["check"])
        }
        Code::UnreadPicture => (
            Folder::new().with("a.md", "![](a.png)").with("a.png", crate::common::blotted_board()),
            &["scan"],
        ),
        Code::DroppedContent => check("a.md", "Text.\n\n<iframe src=\"x\"/>"),
        Code::SkippedBook => (check("a.md", "Text.").0.with("b.odt", ""), &["check"]),
        Code::UnusedSetting => check("a.md", &format!("```fen colr=x\n{ROOK_ENDING}\n```")),
        Code::UndecodableText => (Folder::new().with("a.md", b"K\xf6ln\nK\xc3\xb6ln"), &["check"]),
        Code::PrivateContent => check("a.pgn", "[WhiteNA \"a@example.org\"]\n\n1. e4 *"),
        Code::PartOfBook => {
            let folder = check("rotnbook.toml", "title = \"A\"").0;
            (folder.with("a.md", "Text.").with("b.md", "Text."), &["check", "a.md"])
        }
        Code::SkippedFile => (check("a.md", "Text.").0.with("b.txt", "Notes."), &["check"]),
        Code::NoLanguagePack => check("a.md", "---\nlang: nl\n---\nTekst."),
        Code::ScacchiItLimit => {
            (check("a.fen", ROOK_ENDING).0, &["convert", "a.fen", "--split", "out"])
        }
        Code::OutsideRoot => {
            (check("b.md", "Text.").0.with("in/a.md", "{{#include ../b.md}}"), &["check", "in"])
        }
        Code::LegacyEncoding => (Folder::new().with("a.md", b"K\xf6ln"), &["check"]),
        Code::LearntNotation => check("a.md", "1. e4 e5 2. Zf3 Zc6 3. Zxe5 Zxe5 4. d4 Zg6"),
        Code::RunningHead => {
            (Folder::new().with("a.pdf", crate::pdf::with_running_head()), &["check"])
        }
        _ => panic!("{code} has no case"),
    }
}

/// Even root cannot replace this file: there is no room in a path for the name of the new one.
fn unwritable() -> Folder {
    const LONGEST_PATH: usize = 4095;
    let folder = Folder::new();
    let room = LONGEST_PATH
        - dunce::canonicalize(folder.path("")).unwrap().as_os_str().len()
        - "//a.md".len();
    let deep: String =
        (1..=room).map(|at| if at % 100 == 0 && at < room { '/' } else { 'd' }).collect();
    folder.write(&format!("{deep}/a.md"), ROOK_ENDING);
    #[cfg(unix)]
    std::os::unix::fs::symlink(format!("{deep}/a.md"), folder.path("a.md")).unwrap();
    folder
}

#[test]
fn every_code_is_given_for_its_fault_and_no_other_is() {
    for &code in
        Code::ALL.iter().filter(|&&code| code != Code::UnwritableFile || cfg!(target_os = "linux"))
    {
        let (folder, command) = case(code);
        let run = folder.run(command);
        let found = run.diagnostics();
        assert!(
            matches!(&found[..], [only] if only.ends_with(code.name())),
            "{code}: {}",
            run.stderr
        );
    }
}
