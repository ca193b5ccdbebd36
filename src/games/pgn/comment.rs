//! Takes a comment apart into prose, diagram marks, arrows and commands for programs.

use std::sync::LazyLock;

use regex::Regex;

use crate::chess::Mark;
use crate::pattern::pattern;
use crate::rotn;
use crate::source::is_blank;
use crate::speech::authors_sentences;

/// Opens the comment in which `migrate --describe` puts its words.
pub(crate) const DESCRIPTION_COMMAND: &str = "[%description]";

#[derive(Debug)]
pub(super) enum CommentPart<'a> {
    /// Text, and its offset in the comment.
    Prose(&'a str, usize),
    /// The next text starts a paragraph.
    Break,
    DiagramMark,
    Marks(Vec<Mark>),
    Rotn(Result<rotn::RotnReading, String>),
    Description,
}

static SPECIAL: LazyLock<Regex> = pattern!(
    r#"(?x)
    \[%(?<command>[A-Za-z_0-9]*)(?<arguments>(?:"[^"]*"|[^\]])*)\]
    | (?:[Dd]iagram[a-z]*\s*)?\[[\#D]\]
    | [Dd]iagram[a-z]*\s*\#(?:\s|$)
    | \#[Dd]iagram[a-z]*"#
);

/// `is_mate` tells a `#` that asks for a diagram from one that repeats the mate sign.
pub(super) fn parts(comment: &str, is_mate: impl FnOnce() -> bool) -> Vec<CommentPart<'_>> {
    let trimmed = comment.trim_matches(is_blank);
    match trimmed {
        "#" if is_mate() => return Vec::new(),
        "#" | "D" | "Diagram" => return vec![CommentPart::DiagramMark],
        _ if let Some(words) = trimmed.strip_prefix(DESCRIPTION_COMMAND) => {
            let start = comment.trim_end_matches(is_blank).len() - words.len();
            let authors = authors_sentences(words).into_iter();
            let prose =
                authors.map(|own| CommentPart::Prose(&words[own.clone()], start + own.start));
            return [CommentPart::Description].into_iter().chain(prose).collect();
        }
        _ => {}
    }
    let mut parts = Vec::new();
    let mut done = 0;
    if rotn::starts_block(comment) {
        let reading;
        (reading, done) = rotn::read(comment);
        // A faulty block stays in the book as text.
        done = if reading.is_ok() { done } else { 0 };
        parts.push(CommentPart::Rotn(reading));
    }
    while let Some(found) = SPECIAL.captures_at(comment, done) {
        parts.push(CommentPart::Prose(&comment[done..found.get_match().start()], done));
        done = found.get_match().end();
        let arguments = found.name("arguments").map_or("", |arguments| arguments.as_str());
        match found.name("command").map(|command| command.as_str()) {
            None | Some("diag") => parts.push(CommentPart::DiagramMark),
            Some("cal" | "csl") => parts.push(CommentPart::Marks(Mark::list(arguments).collect())),
            Some("tqu") => {
                parts.extend(quiz_text(arguments).flat_map(|text| {
                    [CommentPart::Break, CommentPart::Prose(text, found.get_match().start())]
                }));
            }
            Some(_) => {}
        }
    }
    parts.push(CommentPart::Prose(&comment[done..], done));
    parts.retain(|part| !matches!(part, CommentPart::Prose(text, _) if text.chars().all(is_blank)));
    parts
}

/// The question and hints of a ChessBase quiz, and each answer with its reply.
fn quiz_text(arguments: &str) -> impl Iterator<Item = &str> {
    let is_language = |text: &&str| ["En", "De", "Fr", "Es", "It", "Nl", "Pt", "Pl"].contains(text);
    arguments
        .split('"')
        .skip(1)
        .step_by(2)
        .filter(move |text| !is_language(text) && !text.trim().is_empty())
}
