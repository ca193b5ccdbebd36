//! Runs the examples in `tests/specs`. Its `README.md` describes their form.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::common::{Folder, movetexts, repository};

/// Each example of a file, with the line at which it starts.
fn examples(spec: &str) -> Vec<(usize, String)> {
    let events: Vec<_> = Parser::new(spec).into_offset_iter().collect();
    let mut found = Vec::new();
    for pair in events.windows(2) {
        if let [
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))), at),
            (Event::Text(code), _),
        ] = pair
            && &**label == "example"
        {
            found.push((spec[..at.start].lines().count() + 1, code.to_string()));
        }
    }
    found
}

/// Each way in which the program departs from an example.
fn departures(example: &str) -> Vec<String> {
    let (source, claims) = example.split_once("\n.\n").unwrap();
    let folder = Folder::new().with("a.md", source);
    let book = folder.build(&["a.md", "--title", "a", "--format", "epub,pgn"]);
    let games = movetexts(&folder.read("out/a.pgn"));
    let mut found = Vec::new();
    for claim in claims.lines() {
        let (kind, expected) = claim.split_once(':').unwrap();
        let expected = expected.trim();
        let (holds, actual) = match kind {
            "plays" => (book.played == expected, book.played.clone()),
            "game" => (games.iter().any(|game| game == expected), games.join("\n")),
            "says" => (book.text.contains(expected), book.text.clone()),
            "never says" => (!book.text.contains(expected), book.text.clone()),
            "position" => (book.fens().iter().any(|fen| fen == expected), book.fens().join("\n")),
            "reports" => (book.run.diagnostics().join(", ") == expected, book.run.stderr.clone()),
            "explains" => {
                let lines = folder.run(&["check", "a.md", "--explain"]).stdout;
                (lines.contains(expected), lines)
            }
            _ => panic!("unknown claim {claim}"),
        };
        if !holds {
            found.push(format!("{claim}\n  but: {actual}"));
        }
    }
    found
}

fn holds(name: &str) {
    let spec = std::fs::read_to_string(repository().join("tests/specs").join(name)).unwrap();
    let examples = examples(&spec.replace("\r\n", "\n"));
    assert!(!examples.is_empty());
    let mut failures = Vec::new();
    for (line, example) in examples {
        failures.extend(departures(&example).iter().map(|own| format!("{name}:{line}: {own}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn where_a_run_starts() {
    holds("starts.md");
}

#[test]
fn when_a_move_with_no_number_is_made() {
    holds("mentions.md");
}

#[test]
fn what_is_unknown() {
    holds("unknowns.md");
}

#[test]
fn what_a_book_teaches_of_its_notation() {
    holds("conventions.md");
}

#[test]
fn how_moves_are_spelt() {
    holds("spellings.md");
}

#[test]
fn what_is_decided_at_the_end() {
    holds("conclusions.md");
}
