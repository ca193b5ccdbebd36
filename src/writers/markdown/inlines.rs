//! Running text. A paragraph is one line, unless the book breaks it.

use super::escape::{Hazards, block_mark_in, comment, destination, push_escaped};
use super::places::ChapterContext;
use crate::book::{Inline, Link, Picture, plain_text};
use crate::language::{Direction, primary_subtag};
use crate::structure::{Run, Style};
use crate::writers::escape::{clean, escaped};

/// Running text, once all that Markdown has no use for is gone.
#[derive(Debug)]
enum Snippet {
    Text(String),
    /// Markdown that is complete.
    Markup(String),
    Comment(String),
    Break,
    Wrapped(Wrapping, Vec<Self>),
}

#[derive(Debug, PartialEq)]
enum Wrapping {
    Styled(Style),
    /// With its address.
    Link(String),
    /// With the attributes of its `span`.
    Foreign(String),
}

impl Snippet {
    /// Whether it can stand outside emphasis as well as inside.
    fn is_weightless(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().is_empty(),
            Self::Comment(_) | Self::Break => true,
            Self::Markup(_) | Self::Wrapped(..) => false,
        }
    }
}

/// One paragraph or heading as Markdown.
pub(super) struct WrittenText {
    /// The comments that it starts with. Each needs a line of its own, or Markdown would take the
    /// rest of that line for HTML.
    pub(super) comments: Vec<String>,
    /// The text, in which a line end stands for a line break.
    text: String,
}

impl WrittenText {
    pub(super) fn of(
        content: &[Inline],
        context: &mut ChapterContext<'_>,
        hazards: Hazards,
    ) -> Self {
        let mut snippets = snippets_of(content, context);
        let start = snippets.iter().take_while(|snippet| snippet.is_weightless()).count();
        let mut comments = Vec::new();
        for snippet in snippets.drain(..start) {
            if let Snippet::Comment(text) = snippet {
                comments.push(comment(&text));
            }
        }
        let mut text = String::new();
        write_snippets(&mut text, &snippets, hazards);
        Self { comments, text: text.trim().to_owned() }
    }

    /// The text for a place that has only one line, such as a heading or a cell.
    pub(super) fn on_one_line(&self) -> String {
        self.text.replace('\n', "<br>")
    }

    pub(super) fn into_paragraph(self) -> String {
        let mut text = String::new();
        for (index, line) in self.text.lines().map(str::trim).enumerate() {
            let mark = block_mark_in(line);
            if index > 0 {
                text.push_str("<br>");
                // What would start a block stays on the line before, and so needs no backslash.
                if mark.is_none() && !line.is_empty() && !line.starts_with('<') {
                    text.push('\n');
                }
            }
            match mark {
                Some(at) if index == 0 => text.extend([&line[..at], "\\", &line[at..]]),
                _ => text.push_str(line),
            }
        }
        let mut lines = self.comments;
        if !text.is_empty() {
            lines.push(text);
        }
        lines.join("\n")
    }
}

fn snippets_of(content: &[Inline], context: &mut ChapterContext<'_>) -> Vec<Snippet> {
    let mut snippets = Vec::new();
    for inline in content {
        add_inline(&mut snippets, inline, context);
    }
    snippets
}

fn add_inline(snippets: &mut Vec<Snippet>, inline: &Inline, context: &mut ChapterContext<'_>) {
    let snippet = match inline {
        Inline::Text(run) => return add_run(snippets, run, context),
        // Only what has a digit could be taken for a move or a position.
        Inline::Literal(run) if !run.text.as_str().contains(|sign: char| sign.is_ascii_digit()) => {
            return add_run(snippets, run, context);
        }
        Inline::Literal(run) => {
            snippets.push(Snippet::Comment("rotnbook:literal".into()));
            add_run(snippets, run, context);
            Snippet::Comment("/rotnbook:literal".into())
        }
        Inline::Styled(style, content) => {
            return add_wrapped(snippets, Wrapping::Styled(*style), snippets_of(content, context));
        }
        Inline::Link(link) => return add_link(snippets, link, context),
        Inline::Notated(notated) => {
            return add_all(snippets, snippets_of(&notated.content, context));
        }
        Inline::Space => Snippet::Text(" ".into()),
        Inline::Break => Snippet::Break,
        Inline::Pointer => Snippet::Text(context.pointer.into()),
        Inline::Picture(picture) => Snippet::Markup(picture_markup(picture, context)),
        Inline::Anchor(id) if !context.is_linked_to(id) => return,
        Inline::Anchor(id) => Snippet::Markup(format!("<a id=\"{id}\"></a>")),
        Inline::PrintPage(page) => Snippet::Comment(format!("rotnbook:page {}", page.label)),
        Inline::Pin(place, _) => Snippet::Comment(format!("rotnbook:from {place}")),
        Inline::NoteCall(label) => Snippet::Markup(format!("[^{}]", label.number)),
        Inline::Task { is_done } => Snippet::Markup(if *is_done { "[x] " } else { "[ ] " }.into()),
    };
    add(snippets, snippet);
}

fn add_run(snippets: &mut Vec<Snippet>, run: &Run, context: &ChapterContext<'_>) {
    let text = Snippet::Text(clean(run.text.as_str()).replace('\n', " "));
    let mut attributes = String::new();
    if let Some(format) = &run.format {
        if let Some(language) = &format.language
            && primary_subtag(language) != primary_subtag(context.language)
        {
            attributes += &format!(" lang=\"{}\"", escaped(language));
        }
        if let Some(direction) = format.direction
            && direction != Direction::of_language(context.language)
        {
            attributes += &format!(" dir=\"{}\"", direction.name());
        }
    }
    if attributes.is_empty() {
        add(snippets, text);
    } else {
        add_wrapped(snippets, Wrapping::Foreign(attributes), vec![text]);
    }
}

fn add_link(snippets: &mut Vec<Snippet>, link: &Link, context: &mut ChapterContext<'_>) {
    let text = plain_text(&link.content);
    // An address in the text becomes a link by itself.
    if text == link.address && text.starts_with("http") {
        return add(snippets, Snippet::Text(text));
    }
    let content = snippets_of(&link.content, context);
    match link.target.as_ref().and_then(|target| context.address_of(target)) {
        Some(address) => add_wrapped(snippets, Wrapping::Link(address), content),
        None => add_all(snippets, content),
    }
}

/// Markdown allows no space just inside emphasis, so that goes outside.
fn add_wrapped(snippets: &mut Vec<Snippet>, wrapping: Wrapping, content: Vec<Snippet>) {
    let mut parts = Vec::new();
    for snippet in content {
        if let Snippet::Text(text) = &snippet {
            let (start, end) = (text.len() - text.trim_start().len(), text.trim_end().len());
            let end = end.max(start);
            for part in [&text[..start], &text[start..end], &text[end..]] {
                parts.push(Snippet::Text(part.to_owned()));
            }
        } else {
            parts.push(snippet);
        }
    }
    let end = parts.iter().rposition(|part| !part.is_weightless()).map_or(0, |last| last + 1);
    let after = parts.split_off(end);
    let inside = parts.split_off(parts.iter().take_while(|part| part.is_weightless()).count());
    add_all(snippets, parts);
    if !inside.is_empty() {
        let mut content = Vec::new();
        add_all(&mut content, inside);
        add(snippets, Snippet::Wrapped(wrapping, content));
    }
    add_all(snippets, after);
}

fn add_all(snippets: &mut Vec<Snippet>, more: Vec<Snippet>) {
    for snippet in more {
        add(snippets, snippet);
    }
}

/// Joins what a change of font has cut in two, so that `**1.** **e4**` becomes `**1. e4**`.
fn add(snippets: &mut Vec<Snippet>, snippet: Snippet) {
    match (&mut snippets[..], snippet) {
        (_, Snippet::Text(text)) if text.is_empty() => {}
        ([.., Snippet::Text(last)], Snippet::Text(text)) => last.push_str(&text),
        ([.., Snippet::Wrapped(last, earlier)], Snippet::Wrapped(own, content)) if *last == own => {
            add_all(earlier, content);
        }
        (
            [.., Snippet::Wrapped(last, earlier), Snippet::Text(gap)],
            Snippet::Wrapped(own, content),
        ) if *last == own && gap.trim().is_empty() && own != Wrapping::Styled(Style::Code) => {
            add(earlier, Snippet::Text(std::mem::take(gap)));
            add_all(earlier, content);
            snippets.pop();
        }
        (_, snippet) => snippets.push(snippet),
    }
}

fn write_snippets(out: &mut String, snippets: &[Snippet], hazards: Hazards) {
    for (index, snippet) in snippets.iter().enumerate() {
        match snippet {
            Snippet::Text(text) => push_escaped(out, text, hazards),
            Snippet::Markup(markup) => push_markup(out, markup),
            Snippet::Comment(text) => out.push_str(&comment(text)),
            Snippet::Break => out.push('\n'),
            Snippet::Wrapped(Wrapping::Link(address), content) => {
                push_markup(out, "[");
                write_snippets(out, content, Hazards { is_in_brackets: true, ..hazards });
                out.push_str(&format!("]({})", destination(address)));
            }
            Snippet::Wrapped(Wrapping::Foreign(attributes), content) => {
                out.push_str(&format!("<span{attributes}>"));
                write_snippets(out, content, hazards);
                out.push_str("</span>");
            }
            Snippet::Wrapped(Wrapping::Styled(style), content) => {
                let next = match snippets.get(index + 1) {
                    Some(Snippet::Text(text)) => text.chars().next(),
                    _ => None,
                };
                write_styled(out, *style, content, next, hazards);
            }
        }
    }
}

/// A sign before a square bracket would make a picture or a note of it.
fn push_markup(out: &mut String, markup: &str) {
    if markup.starts_with('[') && out.ends_with(['!', '^', '[']) {
        let last = out.len() - 1;
        if !out[..last].ends_with('\\') {
            out.insert(last, '\\');
        }
    }
    out.push_str(markup);
}

/// Uses Markdown's own marks where they are sure to be read as such, and else a tag. `next` is
/// the sign that follows, if that is text.
fn write_styled(
    out: &mut String,
    style: Style,
    content: &[Snippet],
    next: Option<char>,
    hazards: Hazards,
) {
    if let (Style::Code, [Snippet::Text(code)]) = (style, content)
        && !code.contains(['`', '|'])
        && !out.ends_with('`')
    {
        return out.extend(["`", code, "`"]);
    }
    let mut inner = String::new();
    write_snippets(&mut inner, content, hazards);
    let (mark, tag) = match style {
        Style::Emphasis => ("*", "i"),
        Style::Strong => ("**", "b"),
        Style::Deleted => ("~~", "del"),
        Style::Code => ("", "code"),
        Style::Inserted => ("", "u"),
        Style::Marked => ("", "mark"),
        Style::Subscript => ("", "sub"),
        Style::Superscript => ("", "sup"),
    };
    // A mark between a letter outside and punctuation inside is only text.
    let is_edge = |inside: Option<char>, outside: Option<char>| {
        outside.is_none_or(|sign| sign.is_whitespace() || sign.is_ascii_punctuation())
            || style != Style::Deleted && inside.is_some_and(char::is_alphanumeric)
    };
    let has_marks = !mark.is_empty()
        && !out.ends_with(['*', '~'])
        && is_edge(inner.chars().next(), out.chars().next_back())
        && is_edge(inner.chars().next_back(), next);
    if has_marks {
        out.extend([mark, &inner, mark]);
    } else {
        out.push_str(&format!("<{tag}>{inner}</{tag}>"));
    }
}

pub(super) fn picture_markup(picture: &Picture, context: &mut ChapterContext<'_>) -> String {
    let address = context.pictures.address_of(picture);
    if picture.is_decorative {
        return format!("<img src=\"{}\" alt=\"\" role=\"presentation\">", escaped(&address));
    }
    let words = |text: &str| {
        let (mut out, hazards) =
            (String::new(), Hazards { is_in_cell: true, is_in_brackets: true });
        push_escaped(&mut out, &crate::source::squeeze(&clean(text)), hazards);
        out
    };
    let (alt, title) = (words(&picture.alt), words(&picture.title).replace('"', "\\\""));
    let address = destination(&address);
    match (address.is_empty(), title.is_empty()) {
        (_, true) => format!("![{alt}]({address})"),
        (true, false) => format!("![{alt}](<> \"{title}\")"),
        (false, false) => format!("![{alt}]({address} \"{title}\")"),
    }
}
