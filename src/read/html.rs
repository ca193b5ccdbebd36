//! Raw HTML. Only what is on the lists below becomes markup; any other tag is kept as text.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};
use regex::Regex;

use super::builder::{Builder, Container, Span};
use crate::book::{Block, Cell, GroupKind, Inline, Link, List, Picture, Style, Table, Target};
use crate::pattern::pattern;

const STYLES: &[(&[&str], Style)] = &[
    (&["em", "i", "cite", "dfn", "var"], Style::Emphasis),
    (&["strong", "b"], Style::Strong),
    (&["code", "tt", "kbd", "samp"], Style::Code),
    (&["del", "s", "strike"], Style::Deleted),
    (&["ins", "u"], Style::Inserted),
    (&["mark"], Style::Marked),
    (&["sub"], Style::Subscript),
    (&["sup"], Style::Superscript),
];

/// Tags that only part one paragraph from the next.
const DIVIDERS: &str = "p div center section article main header footer nav aside address figure figcaption details \
    summary dl dt dd caption thead tbody tfoot colgroup col pre html head body title noscript form";

/// Tags that mean nothing to a listener.
const SILENT: &str =
    "span font small big abbr acronym time label nobr wbr picture source meta link input button q";

/// Tags that go with all that is inside them, since a book cannot hold it.
const DROPPED: &[&str] =
    &["script", "style", "iframe", "object", "video", "audio", "svg", "canvas", "template"];

/// A piece of raw HTML, and where it is.
pub(super) enum Piece<'a> {
    Text,
    Comment(&'a str),
    Tag(&'a str),
}

pub(super) fn pieces(html: &str) -> Vec<(Piece<'_>, Range<usize>)> {
    static MARKUP: LazyLock<Regex> = pattern!(
        r#"(?s)<!--(.*?)(?:-->|$)|<![A-Za-z][^<>]*>|</?[A-Za-z](?:[^<>"']|"[^"]*"|'[^']*')*>"#
    );
    let mut pieces = Vec::new();
    let mut done = 0;
    for markup in MARKUP.captures_iter(html) {
        let whole = markup.get_match();
        pieces.push((Piece::Text, done..whole.start()));
        done = whole.end();
        let is_tag = !whole.as_str().starts_with("<!");
        let comment = Piece::Comment(markup.get(1).map_or("", |comment| comment.as_str()));
        pieces.push((if is_tag { Piece::Tag(whole.as_str()) } else { comment }, whole.range()));
    }
    pieces.push((Piece::Text, done..html.len()));
    pieces
}

#[derive(Default)]
struct Sink {
    text: RefCell<String>,
    tag: RefCell<Option<Tag>>,
}

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        match token {
            Token::TagToken(tag) => *self.tag.borrow_mut() = Some(tag),
            Token::CharacterTokens(text) => self.text.borrow_mut().push_str(&text),
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

fn tokenize(html: &str) -> Sink {
    let tokenizer = Tokenizer::new(Sink::default(), TokenizerOpts::default());
    let input = BufferQueue::default();
    input.push_back(html.into());
    let _ = tokenizer.feed(&input);
    tokenizer.end();
    tokenizer.sink
}

/// `text` with its character references replaced.
pub(super) fn unescape(text: &str) -> String {
    if text.contains('&') {
        tokenize(&text.replace('<', "&lt;")).text.into_inner()
    } else {
        text.to_owned()
    }
}

/// What a tag asks of the reader beyond building.
pub(super) enum Request {
    /// A picture, with the FEN that one of its attributes holds.
    Picture(Picture, Option<String>),
    /// Leave out everything up to the end of the element with this name.
    Drop(&'static str),
    KeepAsText,
}

/// Whether `source` is the end tag of `name`.
pub(super) fn ends(source: &str, name: &str) -> bool {
    source
        .strip_prefix("</")
        .is_some_and(|rest| rest.trim_end_matches(['>', ' ']).eq_ignore_ascii_case(name))
}

impl Builder {
    /// Builds what the tag `source` at `span` stands for.
    pub(super) fn tag(&mut self, source: &str, span: Range<usize>) -> Option<Request> {
        let Some(tag) = tokenize(source).tag.into_inner() else { return Some(Request::KeepAsText) };
        let (name, opens) = (&*tag.name, tag.kind == TagKind::StartTag);
        let attribute = |wanted: &str| {
            tag.attrs.iter().find(|own| &*own.name.local == wanted).map(|own| own.value.to_string())
        };
        let known = |names: &[&'static str]| names.iter().copied().find(|known| *known == name);
        let id = attribute("id").or_else(|| attribute("name").filter(|_| name == "a"));

        if let Some((opener, style)) =
            STYLES.iter().find_map(|(names, style)| Some((known(names)?, *style)))
        {
            if opens {
                self.open_span(Span::Styled(style), Some(opener))
            } else {
                self.close_span(Some(opener))
            }
            return None;
        }
        match (name, name.as_bytes()) {
            ("a", _) if !opens => self.close_span(Some("a")),
            ("a", _) => {
                self.close_span(Some("a"));
                if let Some(address) = attribute("href") {
                    self.open_span(
                        Span::Link(Link {
                            target: Target::Unresolved(address),
                            content: Vec::new(),
                            span,
                        }),
                        Some("a"),
                    );
                }
            }
            ("br", _) => self.inline(Inline::Break),
            ("hr", _) => self.block(Block::Rule),
            ("img", _) if opens => {
                let [source, alt, title] =
                    ["src", "alt", "title"].map(|name| attribute(name).unwrap_or_default());
                return Some(Request::Picture(
                    Picture { source, alt, title, span, ..Picture::default() },
                    attribute("data-fen"),
                ));
            }
            (_, [b'h', level @ b'1'..=b'6']) if opens => {
                self.open_heading(level - b'0', id.unwrap_or_default());
                return None;
            }
            (_, [b'h', b'1'..=b'6']) => self.end_text(),
            _ if let Some(opener) =
                known(&["blockquote", "ul", "ol", "li", "table", "tr", "td", "th"]) =>
            {
                let number =
                    |name: &str| attribute(name).and_then(|value| value.trim().parse::<u32>().ok());
                self.structure(opener, opens, number);
            }
            _ if let Some(dropped) = known(DROPPED) => {
                return (opens && !tag.self_closing).then_some(Request::Drop(dropped));
            }
            _ if DIVIDERS.split(' ').any(|divider| divider == name) => self.end_text(),
            _ if SILENT.split(' ').any(|silent| silent == name) => {}
            _ => return Some(Request::KeepAsText),
        }
        id.into_iter().for_each(|id| self.inline(Inline::Anchor(id)));
        None
    }

    fn structure(&mut self, name: &'static str, opens: bool, number: impl Fn(&str) -> Option<u32>) {
        // HTML lets the next item, cell or row close the last.
        match name {
            "li" => self.close(&[Some("li")], &[Some("ul"), Some("ol")]),
            "td" | "th" => self.close(&[Some("td"), Some("th")], &[Some("tr"), Some("table")]),
            "tr" => self.close(&[Some("tr")], &[Some("table")]),
            _ if !opens => self.close(&[Some(name)], &[]),
            _ => {}
        }
        let extra = |attribute| number(attribute).map_or(0, |span| span.clamp(1, 1000) - 1);
        let container = match name {
            _ if !opens => return,
            "ul" | "ol" => Container::List(List::default()),
            "li" => Container::Item(number("value").or(self.next_item_number())),
            "table" => Container::Table(Table::default()),
            "tr" => Container::Row(Vec::new()),
            "td" | "th" => Container::Cell(Cell {
                is_header: name == "th",
                extra_span: (extra("colspan"), extra("rowspan")),
                ..Cell::default()
            }),
            _ => Container::Group(GroupKind::Quote),
        };
        self.open(container, Some(name));
    }
}
