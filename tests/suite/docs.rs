//! The commands, examples and tables in the manual are true.

use std::fs;

use crate::common::{Folder, book_of, repository};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;

fn page(name: &str) -> String {
    fs::read_to_string(repository().join(name)).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<String> {
    let docs = fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|name| name.ends_with(".md")).chain(["README.md".to_owned()]).collect()
}

/// The content of each fence that has this label.
fn fences(text: &str, label: &str) -> Vec<String> {
    let events: Vec<Event<'_>> = Parser::new(text).collect();
    let content = |pair: &[Event<'_>]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(own))), Event::Text(code)]
            if &**own == label =>
        {
            Some(code.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(content).collect()
}

fn with_samples() -> Folder {
    let files = walkdir::WalkDir::new(repository().join("samples"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let sources = files.filter(|file| file.depth() <= 2);
    sources.fold(Folder::new(), |folder, file| {
        folder.with(
            file.path().strip_prefix(repository()).unwrap().to_str().unwrap(),
            fs::read(file.path()).unwrap(),
        )
    })
}

#[test]
fn every_console_transcript_gives_the_output_shown() {
    let word = Regex::new(r#""[^"]*"|\S+"#).unwrap();
    let transcripts =
        Vec::from_iter(pages().iter().flat_map(|name| fences(&page(name), "console")));
    assert!(transcripts.len() >= 5);
    for transcript in transcripts {
        assert!(transcript.starts_with("$ rotnbook "), "{transcript}");
        let folder = with_samples();
        for step in transcript.split("$ rotnbook ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap();
            let run = folder.run(
                &word
                    .find_iter(command)
                    .map(|word| word.as_str().trim_matches('"'))
                    .collect::<Vec<_>>(),
            );
            assert_eq!((run.stdout + &run.stderr).replace('\\', "/"), shown, "{command}");
        }
    }
}

#[test]
fn the_readme_shows_what_its_example_becomes() {
    let readme = page("README.md");
    let folder = Folder::new().with("a.md", &fences(&readme, "markdown")[0]);
    folder.run(&["build", "--format", "txt", "--title", "a"]);
    assert!(
        folder.read("book/a.txt").contains(&fences(&readme, "text")[0]),
        "{}",
        folder.read("book/a.txt")
    );
}

#[test]
fn every_diagram_syntax_gives_its_position() {
    let examples = fences(&page("docs/syntax.md"), "markdown");
    assert!(examples.len() > 15);
    for example in examples {
        let book = book_of("a.md", &example);
        let fens = book.reports(&[]).never_says(&["R3K3", "{", "[", "\\", "|"]).fens();
        assert!(
            matches!(&fens[..], [fen] if fen.starts_with("4k3/8/8/8/8/8/8/R3K3")),
            "{example} gave {fens:?}"
        );
    }
}

#[test]
fn every_pgn_example_gives_its_moves() {
    let examples = fences(&page("docs/syntax.md"), "pgn");
    assert!(examples.len() >= 4);
    for example in examples {
        book_of("a.pgn", example)
            .reports(&[])
            .plays("e2e4 e7e5 g1f3 b8c6")
            .never_says(&["%", "^", "=", "$"]);
    }
}

#[test]
fn the_table_of_styles_is_true() {
    let text = page("docs/speech.md");
    let rows: Vec<_> = text
        .lines()
        .filter_map(|line| line.strip_prefix("| `--")?.strip_suffix(" |")?.split_once("` | "))
        .collect();
    assert!(rows.len() >= 15);
    for (flag, words) in rows {
        assert_eq!(
            Folder::new()
                .run(&["say", "Nf3", &format!("--{}", flag.replace(' ', "="))])
                .stdout
                .trim_end(),
            words
        );
    }
}

#[test]
fn every_code_is_listed_with_its_severity() {
    let text = page("docs/diagnostics.md");
    for code in rotnbook::Code::ALL {
        assert!(text.contains(&format!("| `{code}` | {} |", code.severity())), "{code}");
    }
}

#[test]
fn the_example_settings_are_valid() {
    let folder = with_samples()
        .with("samples/book/rotnbook.toml", &fences(&page("docs/settings.md"), "toml")[0])
        .with("samples/book/positions.toml", &fences(&page("docs/pictures.md"), "toml")[0]);
    // The sample has none of the three pictures that the example names.
    folder
        .build(&["samples/book", "--allow", "unused-setting"])
        .reports(&[])
        .says(&["Rook Endings", "Pawn to b6, good move."]);
}

#[test]
fn every_link_leads_to_a_page_and_heading() {
    let run = Folder::new().run(&[
        "check",
        // The usual format stops after a few warnings of a kind.
        "--message-format=full",
        repository().join("README.md").to_str().unwrap(),
        repository().join("docs").to_str().unwrap(),
    ]);
    assert_eq!(run.code, 0, "{}", run.stderr);
    let is_broken = |line: &&str| line.contains("no such");
    assert_eq!(run.stderr.lines().filter(is_broken).collect::<Vec<_>>(), [""; 0]);
    assert!(
        pages()
            .iter()
            .all(|name| name == "README.md" || page("README.md").contains(&format!("({name})")))
    );
}
