//! Shortcodes, forum tags, web components and LaTeX commands. Every site invents its own, so
//! any of them counts that has a FEN or PGN in its head or as its body.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::bare::{fen_spans, pgn, read_fen, with_markup};
use super::found::{Found, Haystack};
use crate::book::OriginKind;
use crate::chess::{fen_length, looks_like_pgn};
use crate::limits::GAME_BYTES;
use crate::passes::attributes::Attributes;
use crate::pattern::pattern;
use crate::source::{line_end, line_start};

/// The opening part of a wrapper, in each family of syntax.
static HEAD: LazyLock<Regex> = pattern!(
    r#"(?x-u)^(?:
      \{\{ [<%\#]? \s* [\w.-]+ (?u:[^{}])* \}\}
    | \{% -? \s* [\w.-]+ (?u:[^{}])* %\}
    | \[ [A-Za-z][\w-]* (?: [\x20=] (?u:[^\[\]\n])* )? \]
    | < [A-Za-z][\w.:-]* (?: \s (?u:[^<>])* )? /? >
    | ::+ [A-Za-z][\w-]* (?: \{ (?u:[^{}])* \} )?
    | \\ [a-z]+ (?: \[ (?u:[^\[\]])* \] | \{ (?u:[^{}])* \} ) (?: \s* \\showboard )? )"#
);

const LONGEST_CAPTION: usize = 500;

/// HTML that gives text its structure. What is inside it is found by itself.
const STRUCTURE: &[&str] = &[
    "p",
    "div",
    "span",
    "td",
    "th",
    "li",
    "code",
    "pre",
    "b",
    "i",
    "em",
    "strong",
    "br",
    "center",
    "summary",
    "figcaption",
    "blockquote",
];

pub(super) fn find(haystack: Haystack<'_>) -> Vec<Found> {
    let mut found = Vec::new();
    let (text, mut done) = (haystack.source.text, 0);
    // Few places have a sign with which a head starts, and only those are given to the pattern.
    let mut starts = Vec::from_iter(memchr::memchr3_iter(b'{', b'[', b'<', text.as_bytes()));
    starts.extend(memchr::memchr2_iter(b':', b'\\', text.as_bytes()));
    starts.sort();
    for start in starts {
        let is_within_colons = text[..start].ends_with(':') && text[start..].starts_with(':');
        if start >= done
            && !is_within_colons
            && let Some(head) = HEAD.find(&text[start..])
        {
            let wrapper = read(haystack, start..start + head.end());
            done = wrapper.as_ref().map_or(start + head.end(), |wrapper| wrapper.range.end);
            found.extend(wrapper);
        }
    }
    found
}

fn read(haystack: Haystack<'_>, head: Range<usize>) -> Option<Found> {
    let text = haystack.source.text;
    let opening = &text[head.clone()];
    let name = name_of(opening);
    let is_tag = |names: &[&str]| {
        opening.starts_with('<') && names.iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    let is_markdown = opening.starts_with('[')
        && (text[head.end..].starts_with(['(', ':'])
            || text[..head.start].ends_with(['!', ']']) && name.len() > 1);
    let is_pgn_tag = opening.starts_with('[') && opening.ends_with("\"]") && !opening.contains('=');
    if is_markdown || is_tag(&["img", "a", "iframe"]) || (is_pgn_tag && !is_alone(text, &head)) {
        return None;
    }
    // Text between the FEN and the closing part is a caption.
    let closed_after_caption = |from: usize| {
        let window = &text[from..text.floor_char_boundary(from + LONGEST_CAPTION)];
        let caption = &window[..CLOSING.find(window)?.start()];
        let end = from + caption.len() + closing_length(&window[caption.len()..], name)?;
        (!caption.trim().contains("\n\n") && !caption.contains(['<', '{', '/']))
            .then_some((end, caption))
    };
    let diagram = |from: usize, fen: &str| {
        let (end, caption) = closed_after_caption(from).unwrap_or((from, ""));
        let mut attributes = Attributes::of(opening);
        attributes.captions.push(caption.to_owned());
        let read = read_fen(fen).map(|diagram| attributes.applied(diagram));
        // Some other program draws a board of it, so ROTN can never take its place.
        haystack.diagram(with_markup(text, head.start..end), OriginKind::Text, read, false)
    };
    let game = |end: usize, moves, fen| {
        haystack.found(head.start..end, pgn(haystack, moves, fen, Attributes::of(opening)))
    };
    let closed_at = |from: usize| from + closing_length(&text[from..], name).unwrap_or(0);

    if let Some(moves) = quoted_pgn(opening) {
        return Some(game(
            closed_at(head.end),
            head.start + moves.start..head.start + moves.end,
            None,
        ));
    }
    let body = head.end + text[head.end..].len() - text[head.end..].trim_start().len();
    let has_game =
        !is_tag(STRUCTURE) && looks_like_pgn(&text[body..text.floor_char_boundary(body + 2048)]);
    if let Some(end) = has_game.then(|| closing_start(text, body, name)).flatten() {
        let fen = fen_spans(opening).next().map(|fen| head.start + fen.start..head.start + fen.end);
        return Some(game(closed_at(end), body..end, fen));
    }
    if let Some(fen) = fen_spans(opening).next() {
        return Some(diagram(head.end, &opening[fen]));
    }
    let fen_end = body + fen_length(&text[body..]).unwrap_or(0);
    let is_forum_mark = opening.eq_ignore_ascii_case("[d]");
    let has_fen = fen_end > body && !is_tag(STRUCTURE) && !text[head.end..body].contains("\n\n");
    if has_fen && (is_forum_mark || closed_after_caption(fen_end).is_some()) {
        return Some(diagram(fen_end, &text[body..fen_end]));
    }
    let fills_line =
        || text[line_start(text, head.start)..line_end(text, head.end)].trim() == opening;
    (is_forum_mark && fills_line()).then(|| diagram(head.end, ""))
}

/// Whether a PGN tag has no other tag and no moves after it.
fn is_alone(text: &str, tag: &Range<usize>) -> bool {
    !looks_like_pgn(&text[tag.end..text.floor_char_boundary(tag.end + 64)])
}

fn name_of(head: &str) -> &str {
    let name = head.trim_start_matches(|symbol: char| !symbol.is_ascii_alphanumeric());
    name.split(|symbol: char| !symbol.is_ascii_alphanumeric() && !"-_".contains(symbol))
        .next()
        .unwrap_or(name)
}

/// The span of an attribute's value that is a game.
fn quoted_pgn(head: &str) -> Option<Range<usize>> {
    static VALUE: LazyLock<Regex> =
        pattern!(r#"(?i)(?:pgn|moves|game) ?= ?\{?(?:"([^"]*)"|'([^']*)'|`([^`]*)`)"#);
    let value = VALUE.captures(head)?.iter().skip(1).flatten().next()?;
    looks_like_pgn(value.as_str()).then(|| value.range())
}

static CLOSING: LazyLock<Regex> = pattern!(concat!(
    // `{{< /`, `{{ end`, `{% end`, `[/`, `</` or `\end{`.
    r"(?-u)(?:\{\{[<%]?\s*/\s*|\{\{\s*end|\{%-?\s*end|\[/|</|\\end\{)",
    // The name of what is closed, and the closing bracket.
    r"([\w.:-]*)\s*(?:[>%]?\}\}|-?%\}|[\]>}])",
    // Or the end of a fenced div.
    r"|:::",
));

/// The length of the closing part of `name` at the start of `text`, with the space before it.
fn closing_length(text: &str, name: &str) -> Option<usize> {
    let trimmed = text.trim_start();
    let closing = CLOSING.captures(&trimmed[..trimmed.floor_char_boundary(name.len() + 16)])?;
    let is_ours = closing.get_match().start() == 0
        && closing
            .get(1)
            .is_none_or(|own| own.is_empty() || own.as_str().eq_ignore_ascii_case(name));
    is_ours.then(|| text.len() - trimmed.len() + closing.get_match().end())
}

/// Where the body that starts at `body` ends: at the next closing part, if that is its own.
fn closing_start(text: &str, body: usize, name: &str) -> Option<usize> {
    let window = &text[body..text.floor_char_boundary(body + GAME_BYTES)];
    // Stopping at the next wrapper of the same name keeps a text full of unclosed ones linear.
    let mention = window
        .as_bytes()
        .windows(name.len())
        .position(|word| word.eq_ignore_ascii_case(name.as_bytes()));
    let reach = mention.map_or(window.len(), |at| at + (64 << 10));
    let closing = CLOSING.find(&window[..window.floor_char_boundary(reach)])?;
    closing_length(&window[closing.start()..], name).map(|_| body + closing.start())
}
