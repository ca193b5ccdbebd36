//! Private comments. Where it is in doubt whether text is one, it is left out with a warning.

use std::sync::LazyLock;

use regex::Regex;

use super::evidence::Dialects;
use super::rewriting::Rewriting;
use crate::diagnostic::{Code, Finding, quoted};
use crate::pattern::pattern;
use crate::source::{Excerpt, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Html,
    Obsidian,
    Mdx,
    Hugo,
    Liquid,
    /// Liquid's `{% # a remark %}`.
    LiquidInline,
}

impl Syntax {
    fn opened_by(mark: &str) -> Self {
        match mark {
            "<!--" => Self::Html,
            "%%" => Self::Obsidian,
            "{/*" => Self::Mdx,
            _ if mark.starts_with("{{") => Self::Hugo,
            _ if mark.ends_with('#') => Self::LiquidInline,
            _ => Self::Liquid,
        }
    }

    fn end_mark(self) -> &'static str {
        match self {
            Self::Html => "-->",
            Self::Obsidian => "%%",
            Self::Mdx => "*/}",
            Self::Hugo => "}}",
            Self::Liquid => "{% endcomment %}",
            Self::LiquidInline => "%}",
        }
    }

    /// The length of a comment's text and end mark, with which `rest` starts.
    fn length_in(self, rest: &str) -> Option<usize> {
        static LIQUID_END: LazyLock<Regex> = pattern!(r"\{%-?\s*endcomment\s*-?%\}");
        let end = self.end_mark();
        match self {
            Self::Liquid => LIQUID_END.find(rest).map(|found| found.end()),
            _ => rest.find(end).map(|length| length + end.len()),
        }
    }
}

/// The text without private comments, if it has any. One that never ends becomes text.
pub(in crate::readers::markdown) fn without_comments(
    source: Excerpt<'_>,
    dialects: Dialects,
    findings: &mut Vec<Finding>,
) -> Option<Text> {
    static MARK: LazyLock<Regex> =
        pattern!(r"%%|<!--|\{\{-? */\*|\{/\*|\{%-? *(?:comment *-?%\}|#)");
    let (text, mut rewriting, mut done) = (source.text, Rewriting::new(source), 0);
    // Once an end mark is missing, it is missing for all later comments too.
    let mut endless = Vec::new();
    while let Some(mark) = MARK.find_at(text, done) {
        let (syntax, rest) = (Syntax::opened_by(mark.as_str()), &text[mark.end()..]);
        done = mark.end();
        let is_percent = syntax == Syntax::Obsidian
            && !dialects.is_in_vault
            && is_percent_sign(text, mark.start());
        if is_percent || text[..mark.start()].ends_with('\\') && syntax != Syntax::Html {
            continue;
        }
        let length = if endless.contains(&syntax) { None } else { syntax.length_in(rest) };
        if length.is_none() && !endless.contains(&syntax) {
            endless.push(syntax);
        }
        // The end of some later HTML comment is not its own.
        let length =
            length.filter(|&length| syntax != Syntax::Html || !rest[..length].contains("\n<!--"));
        let at = source.at(mark.start());
        match length {
            // Asking what is code parses the whole file, and here the answer would change nothing.
            Some(length) if syntax == Syntax::Html && !MARK.is_match(&rest[..length]) => {
                done += length;
            }
            _ if rewriting.is_code(mark.start()) => {}
            // The reader of HTML leaves it out, after it has looked for our own instructions.
            Some(length) if syntax == Syntax::Html => done += length,
            Some(length) => {
                done += length;
                findings.extend(report(syntax, dialects, source.slice(mark.start()..done)));
                rewriting.replace(mark.start()..done, "");
            }
            None => {
                let message = "this comment is never closed, so it is kept as text";
                let hint = format!("end it with {}", syntax.end_mark());
                findings.push(Finding::new(at, Code::StrayText, message, hint));
                rewriting.replace(mark.range(), mark.as_str().replace('<', "&lt;"));
            }
        }
    }
    rewriting.finish()
}

/// Whether the `%%` at `at` is that of "50%%", and not of "Nf3%%a remark%%".
fn is_percent_sign(text: &str, at: usize) -> bool {
    let before_number = text[..at].trim_end_matches(|sign: char| sign.is_ascii_digit());
    before_number.len() < at
        && !before_number.ends_with(char::is_alphabetic)
        && !text[at + 2..].starts_with(char::is_alphanumeric)
}

fn report(syntax: Syntax, dialects: Dialects, comment: Excerpt<'_>) -> Option<Finding> {
    let (tool, is_certain) = match syntax {
        Syntax::Obsidian => ("Obsidian", dialects.obsidian),
        Syntax::Mdx => ("MDX", dialects.mdx),
        _ => {
            let hint = "if it belongs to the book, remove its marks";
            let message = "this comment is left out";
            return Some(Finding::new(comment.at(0), Code::PrivateContent, message, hint));
        }
    };
    if is_certain {
        return None;
    }
    let message =
        format!("{} is left out, as it may be a private comment of {tool}", quoted(comment.text));
    let hint = "write a comment as <!-- this -->; if it is text, put a backslash before each mark";
    Some(Finding::new(comment.at(0), Code::DroppedContent, message, hint).harmless())
}
