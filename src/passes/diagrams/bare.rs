//! Notation that stands in the text with nothing around it.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use super::found::{Content, Found, Haystack, UnreadPgn};
use crate::book::{Diagram, OriginKind, Shown};
use crate::chess::{GivenPosition, Outcome, fen_length, looks_like_pgn};
use crate::passes::attributes::Attributes;
use crate::pattern::pattern;
use crate::rotn;
use crate::source::{line_end, line_start, lines_with_offsets};
use crate::speech::authors_sentences;

pub(crate) const DESCRIPTION_START: &str = "<!-- rotnbook:description -->";
pub(crate) const DESCRIPTION_END: &str = "<!-- /rotnbook:description -->";

/// The FEN that [`fen_length`] measured.
pub(super) fn read_fen(fen: &str) -> Result<Diagram, String> {
    GivenPosition::from_fen(&fen.replace('>', " ")).map(Diagram::new)
}

/// The span of every FEN in `text` that is not part of a path or an address.
pub(super) fn fen_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut done = 0;
    memchr::memchr_iter(b'/', text.as_bytes()).filter_map(move |slash| {
        let before =
            text.get(done..slash)?.trim_end_matches(|symbol: char| symbol.is_ascii_alphanumeric());
        let start = done + before.len();
        let is_in_address = text[..start].ends_with(['/', '.', '-'])
            || text[..start].ends_with("?fen=")
            || text[..start].ends_with("&fen=");
        done = slash + 1;
        let length = (!is_in_address).then(|| fen_length(&text[start..]))??;
        done = start + length;
        Some(start..done)
    })
}

pub(super) fn fens(haystack: Haystack<'_>) -> Vec<Found> {
    let text = haystack.source.text;
    let read = |fen: Range<usize>| {
        let span = with_markup(text, with_label(text, with_markup(text, fen.clone())));
        haystack.diagram(span, OriginKind::Text, read_fen(&text[fen]), true)
    };
    fen_spans(text).map(read).collect()
}

/// Widens `span` over the emphasis, code or quotation marks on both sides of it.
pub(super) fn with_markup(text: &str, mut span: Range<usize>) -> Range<usize> {
    let bytes = text.as_bytes();
    while let (Some(before), Some(after)) = (bytes[..span.start].last(), bytes.get(span.end))
        && before == after
        && b"`*_\"".contains(before)
    {
        span = span.start - 1..span.end + 1;
    }
    span
}

/// Widens `span` over a label such as `FEN:` or `**FEN**:` that starts its line or cell.
fn with_label(text: &str, span: Range<usize>) -> Range<usize> {
    static LABEL: LazyLock<Regex> = pattern!(concat!(
        // The start of a line, a cell, a quote or an item.
        r"(?i-u)(?:^|[\n|>]|[-*+.] ) *",
        // The label.
        r"([*_]{0,2}FEN(?: string| code)?[*_]{0,2} ?[:=]?[*_]{0,2}[ \n]*)$",
    ));
    let start = text.ceil_char_boundary(span.start.saturating_sub(32));
    let label = LABEL.captures(&text[start..span.start]).and_then(|found| found.get(1));
    label.map_or(span.start, |label| start + label.start())..span.end
}

pub(super) fn rotn_blocks(haystack: Haystack<'_>) -> Vec<Found> {
    let text = haystack.source.text;
    let mut done = 0;
    let read = |at: usize| {
        let is_word_start = !text[..at].ends_with(char::is_alphanumeric);
        if at < done || !is_word_start || !rotn::starts_block(&text[at..]) {
            return None;
        }
        let starred = text[..at].trim_end_matches(' ').strip_suffix("**");
        let start = starred.map_or(at, str::len);
        let (reading, length) = rotn::read(&text[start..]);
        done = start + length;
        let span = with_markup(text, start..done);
        Some(haystack.diagram(span, OriginKind::Rotn, reading.map(Diagram::from), true))
    };
    memmem::find_iter(text.as_bytes(), "T:").filter_map(read).collect()
}

/// PGN with tags, pasted into the text.
pub(super) fn games(haystack: Haystack<'_>) -> Vec<Found> {
    static TAG_LINE: LazyLock<Regex> =
        pattern!(r#"(?-u)\[(?:Event|Site|Date|White|Black|Result|FEN|SetUp|Variant) (?u:["“”„″])"#);
    let text = haystack.source.text;
    let mut found = Vec::new();
    let mut done = 0;
    while let Some(tag) = TAG_LINE.find_at(text, done) {
        let start = tag.start();
        let starts_line = text[..start]
            .trim_end_matches([' ', '\t', '>'])
            .chars()
            .next_back()
            .is_none_or(|last| last == '\n');
        done = if starts_line { start + game_length(&text[start..]) } else { tag.end() };
        // A lone tag is no game; if it holds a FEN, it is a wrapper like any other.
        if starts_line
            && text[start..done]
                .trim_end()
                .rsplit_once(']')
                .is_some_and(|(tags, moves)| tags.contains(']') || !moves.is_empty())
        {
            found.push(
                haystack
                    .found(start..done, pgn(haystack, start..done, None, Attributes::default())),
            );
        }
    }
    found
}

/// The PGN in `range`, with spaces for the marks of any quote that it stands in.
pub(super) fn pgn(
    haystack: Haystack<'_>,
    range: Range<usize>,
    fen: Option<Range<usize>>,
    attributes: Attributes,
) -> Content {
    let Haystack { source, .. } = haystack;
    let is_quoted = source.text[line_start(source.text, range.start)..range.start]
        .trim_start()
        .starts_with('>');
    let mut is_margin = true;
    let text = source.slice(range).blanked(|_, sign| {
        is_margin = sign == '\n' || is_margin && " >".contains(sign);
        is_quoted && is_margin && sign == '>'
    });
    let start = fen.map(|fen| source.slice(fen).to_text());
    Content::Pgn(Box::new(UnreadPgn { text, start, attributes }))
}

/// Tags, and then paragraphs for as long as they go on with the moves.
fn game_length(text: &str) -> usize {
    let (mut end, mut is_in_comment, mut follows_moves) = (0, false, false);
    for (at, whole) in lines_with_offsets(text) {
        let line = whole.trim_start_matches([' ', '\t', '>']).trim_end();
        let goes_on =
            follows_moves || is_in_comment || line.starts_with('{') || looks_like_pgn(line);
        if line.is_empty() {
            follows_moves = false;
            continue;
        }
        if !goes_on || line.starts_with(['`', '~', '<']) {
            break;
        }
        end = at + whole.trim_end().len();
        follows_moves = !line.starts_with('[') || is_in_comment;
        is_in_comment =
            line.rfind(['{', '}']).map_or(is_in_comment, |brace| line[brace..].starts_with('{'));
        let last = line.rsplit(' ').next().unwrap_or(line);
        if !is_in_comment && (last == "*" || Outcome::parse(last).is_some()) {
            break;
        }
    }
    end.max(line_end(text, 0))
}

/// `[#]`, which asks for the position after the moves so far.
pub(super) fn marks(haystack: Haystack<'_>) -> Vec<Found> {
    let text = haystack.source.text;
    let is_link = |at: &usize| text[at + 3..].starts_with(['(', '[', ':']);
    let mark = |at: usize| {
        haystack.diagram(
            at..at + 3,
            OriginKind::Game,
            Ok(Diagram::showing(Shown::AfterMoves)),
            false,
        )
    };
    memmem::find_iter(text.as_bytes(), "[#]").filter(|at| !is_link(at)).map(mark).collect()
}

pub(super) fn descriptions(haystack: Haystack<'_>) -> Vec<Found> {
    /// Far longer than any description, and short enough that a lost end mark hides no chapter.
    const LONGEST: usize = 8 << 10;
    let text = haystack.source.text;
    let close = |start: usize| {
        let inner =
            &text[start + DESCRIPTION_START.len()..text.floor_char_boundary(start + LONGEST)];
        let length = inner.find("<!--").filter(|&at| inner[at..].starts_with(DESCRIPTION_END))?;
        let end = start + DESCRIPTION_START.len() + length + DESCRIPTION_END.len();
        let words = haystack.source.skip(start + DESCRIPTION_START.len()).slice(0..length);
        let authors =
            authors_sentences(words.text).into_iter().map(|own| words.slice(own).to_text());
        Some(haystack.found(start..end, Content::Description(authors.collect())))
    };
    memmem::find_iter(text.as_bytes(), DESCRIPTION_START).filter_map(close).collect()
}
