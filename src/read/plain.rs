//! Plain-text books as Project Gutenberg ships them: hard-wrapped paragraphs, headings in
//! capitals, columns of moves and boards drawn with characters.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::builder::{Builder, Container, Span};
use super::{Reader, Titling};
use crate::book::{Block, Diagram, GroupKind, Inline, Link, Picture, Style, Target};
use crate::diagrams::{self, Found, Haystack};
use crate::pattern::pattern;
use crate::source::{lines_with_offsets, squeeze};

/// A line, and its offset.
type Line<'a> = (usize, &'a str);

/// A line shorter than this was not wrapped, but broken on purpose.
const SHORT_LINE: usize = 48;

pub(super) fn titling(head: &str) -> Titling {
    let field =
        |name: &str| head.lines().take(60).find_map(|line| line.strip_prefix(name)).map(squeeze);
    let tags = [
        ("English", "en"),
        ("Italian", "it"),
        ("German", "de"),
        ("Spanish", "es"),
        ("French", "fr"),
    ];
    let language = field("Language:")
        .and_then(|name| tags.iter().find(|(known, _)| *known == name))
        .map(|(_, tag)| (*tag).to_owned());
    Titling {
        title: field("Title:"),
        authors: Vec::from_iter(field("Author:")),
        language,
        blurbs: Vec::new(),
    }
}

pub(super) fn read(reader: &mut Reader, text: &str) -> Vec<Block> {
    let haystack = Haystack { text, base: 0, letters: reader.letters };
    let mut plain = Plain {
        reader,
        haystack,
        found: diagrams::find(haystack).into_iter().peekable(),
        builder: Builder::default(),
        notes: Vec::new(),
    };
    let mut paragraphs: Vec<Vec<Line<'_>>> = vec![Vec::new()];
    for (at, line) in lines_with_offsets(text) {
        match paragraphs.last_mut() {
            Some(last) if !line.trim().is_empty() => last.push((at, line.trim_end())),
            Some(last) if last.is_empty() => {}
            _ => paragraphs.push(Vec::new()),
        }
    }
    let mut cut_until = 0;
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let follows_number =
            index > 0 && matches!(paragraphs[index - 1][..], [(_, line)] if is_division(line));
        plain.paragraph(paragraph, follows_number, &mut cut_until);
    }
    let Plain { mut builder, notes, .. } = plain;
    for (label, span) in notes {
        builder.open(Container::Group(GroupKind::Note(label)), None);
        add_text(&mut builder, text, span);
        builder.close(&[None], &[]);
    }
    let mut blocks = builder.finish();
    tidy(&mut blocks);
    blocks
}

struct Plain<'a> {
    reader: &'a mut Reader,
    haystack: Haystack<'a>,
    found: std::iter::Peekable<std::vec::IntoIter<Found>>,
    builder: Builder,
    /// The label and the text of each footnote.
    notes: Vec<(String, Range<usize>)>,
}

/// `CHAPTER II` or `PART I`, whose title is often the next paragraph.
fn is_division(line: &str) -> bool {
    static DIVISION: LazyLock<Regex> = pattern!(
        r"(?i-u)^\s*(?:part|book|chapter|capitolo|parte|kapitel|chapitre) +[IVXLC0-9]+\.?$"
    );
    DIVISION.is_match(line)
}

fn is_game(line: &str) -> bool {
    static GAME: LazyLock<Regex> =
        pattern!(r"(?-u)^(?:GAME|Game|PARTITA) +(?:No\. *)?[IVXLC0-9]+\b");
    GAME.is_match(line.trim_start())
}

fn heading_level(lines: &[Line<'_>]) -> Option<u8> {
    static CAPTION: LazyLock<Regex> =
        pattern!(r"(?i-u)^(?:diag|fig|white|black)|^[\s*]|[,;]$|\d\.? +[KQRBP]t? ?[-xX]");
    let text = lines.iter().map(|(_, line)| line.trim()).collect::<Vec<_>>().join(" ");
    let has_word = text
        .split(|symbol: char| !symbol.is_alphabetic())
        .any(|word| word.len() > 3 && word.contains(['A', 'E', 'I', 'O', 'U']));
    if lines.len() > 2 || text.len() > 120 {
        None
    } else if is_division(&text) {
        Some(1)
    } else if is_game(&text) && lines.len() == 1 && text.len() < 70 {
        Some(2)
    } else {
        (has_word && !text.contains(char::is_lowercase) && !CAPTION.is_match(&text)).then_some(2)
    }
}

/// Whether a line is a row of a column of moves, or any other line that stands by itself.
fn stands_alone(line: &str, is_ragged: bool) -> bool {
    static ROW: LazyLock<Regex> = pattern!(
        r"(?-u)^\s{3,}\d+\s?[. ]\s*(?:\.\.|[KQRBNPO0]|Castles|[a-h][1-8x])|^\s{12,}[!-~]+(?: [!-~]+){0,6}$"
    );
    is_ragged || (ROW.is_match(line) && !line.ends_with([',', ';', '-']) && !line.contains(", "))
}

impl Plain<'_> {
    fn paragraph(&mut self, lines: &[Line<'_>], follows_division: bool, cut_until: &mut usize) {
        static NOTE: LazyLock<Regex> =
            pattern!(r"(?s)^\s*\[(?:Footnote )?([0-9A-Z]{1,2})[\]:] +(.*?)\]?$");
        let (Some(&(start, _)), Some(&(last, last_line))) = (lines.first(), lines.last()) else {
            return;
        };
        let end = last + last_line.len();
        let source = &self.haystack.text[start..end];
        self.builder.extent = start..end;
        if end <= *cut_until {
            return;
        }
        if source.len() >= 5 && source.chars().all(|symbol| symbol == '*' || symbol == ' ') {
            return self.builder.block(Block::Rule);
        }
        if let Some(note) = NOTE.captures(source)
            && let Some(body) = note.get(2)
        {
            return self.notes.push((note[1].to_owned(), start + body.start()..start + body.end()));
        }
        let has_diagram = self.found.peek().is_some_and(|found| found.span.start < end);
        let level = heading_level(lines).filter(|_| !has_diagram);
        if let Some(level) = level {
            // The title of a chapter joins its number in `tidy`.
            self.builder.open_heading(
                if follows_division && level > 1 && !is_game(source) { 0 } else { level },
                String::new(),
            );
        }
        let is_ragged = level.is_none()
            && !source.contains("[Footnote")
            && lines.iter().rev().skip(1).all(|(_, line)| line.trim().len() < SHORT_LINE);
        let mut run = start.max(*cut_until);
        for (index, &(at, line)) in lines.iter().enumerate() {
            let is_alone = |(_, line): &Line<'_>| level.is_none() && stands_alone(line, is_ragged);
            let line_end = at + line.len();
            if line_end > *cut_until
                && (is_alone(&(at, line)) || lines.get(index + 1).is_none_or(is_alone))
            {
                self.stretch(run..line_end, cut_until);
                self.builder.end_text();
                run = line_end.max(*cut_until);
            }
        }
    }

    /// Adds some text with the diagrams, illustrations and footnotes in it.
    fn stretch(&mut self, span: Range<usize>, cut_until: &mut usize) {
        static BRACKETED: LazyLock<Regex> =
            pattern!(r"\[(?:(Illustration)[:.]?|(Footnote):|([0-9]{1,2}|[A-Z])\])");
        let text = self.haystack.text;
        let mut done = span.start;
        while done < span.end {
            while self.found.next_if(|found| found.span.start < done).is_some() {}
            let next_diagram =
                self.found.peek().map_or(span.end, |found| found.span.start.min(span.end));
            let Some(opening) = BRACKETED.captures_at(&text[..next_diagram], done) else {
                add_text(&mut self.builder, text, done..next_diagram);
                let Some(found) = self.found.next_if(|found| found.span.start < span.end) else {
                    return;
                };
                (done, *cut_until) = (found.span.end, found.span.end);
                let blocks = self.reader.blocks_of(found, self.haystack);
                self.builder.inline(Inline::Blocks(blocks));
                continue;
            };
            let (start, body) = (opening.get_match().start(), opening.get_match().end());
            add_text(&mut self.builder, text, done..start);
            let limit = self
                .found
                .peek()
                .map_or(text.len(), |found| found.span.start)
                .min(text.floor_char_boundary(body + 8192));
            let close = text[body..limit].find(']').map(|length| body + length);
            let call = |label: String| {
                Inline::Link(Box::new(Link {
                    target: Target::Note(label),
                    content: Vec::new(),
                    span: start..body,
                }))
            };
            done = body;
            match (opening.get(3), close) {
                (Some(label), _) => self.builder.inline(call(label.as_str().to_owned())),
                (None, None) => self.builder.text(&text[start..body], start),
                (None, Some(close)) => {
                    (done, *cut_until) = (close + 1, close + 1);
                    if opening.get(1).is_some() {
                        let picture = Picture {
                            alt: squeeze(&text[body..close]),
                            span: start..done,
                            ..Picture::default()
                        };
                        self.builder.inline(Inline::Picture(Box::new(picture)));
                    } else {
                        self.notes.push((format!("at {start}"), body..close));
                        self.builder.inline(call(format!("at {start}")));
                    }
                }
            }
        }
    }
}

/// Adds text in which `_underscores_` stand for italics and `{12}` for the start of a page.
fn add_text(builder: &mut Builder, text: &str, span: Range<usize>) {
    static MARKUP: LazyLock<Regex> = pattern!(r"_([^_\s][^_]*)_|\{([0-9]{1,4}|[ivx]{1,6})\} ?");
    let mut done = span.start;
    while let Some(markup) = MARKUP.captures_at(&text[..span.end], done) {
        builder.text(&text[done..markup.get_match().start()], done);
        done = markup.get_match().end();
        if let Some(italic) = markup.get(1) {
            builder.open_span(Span::Styled(Style::Emphasis), None);
            builder.text(italic.as_str(), italic.start());
            builder.close_span(None);
        } else {
            builder.inline(Inline::Anchor(format!("page-{}", &markup[2])));
        }
    }
    builder.text(&text[done..span.end], done);
}

/// Joins chapter numbers with their titles and boards with their captions, and mends the
/// sentences that a board interrupted.
fn tidy(blocks: &mut Vec<Block>) {
    static CAPTION: LazyLock<Regex> =
        pattern!(r"(?i-u)^(?:diag(?:ram)?|fig(?:ure)?|position|problem|no)\.? *(?:no\.? *)?[0-9]+");
    let caption_of = |block: &Block| {
        let text = crate::book::plain_text(block.inlines());
        (matches!(block, Block::Paragraph(..))
            && text.len() < SHORT_LINE
            && CAPTION.is_match(&text))
        .then(|| text.replacen("Diag.", "Diagram", 1))
    };
    let is_bare = |diagram: &Diagram| diagram.caption.is_none();
    let mut tidied: Vec<Block> = Vec::with_capacity(blocks.len());
    for mut block in std::mem::take(blocks) {
        match (&mut tidied[..], &mut block) {
            ([.., Block::Heading(number)], Block::Heading(title)) if title.level == 0 => {
                number.content.push(Inline::Literal(": ".into()));
                number.content.append(&mut title.content);
            }
            ([.., Block::Diagram(diagram)], below)
                if is_bare(diagram)
                    && let Some(caption) = caption_of(below) =>
            {
                diagram.add_caption(&caption)
            }
            ([.., above], Block::Diagram(diagram)) if let Some(caption) = caption_of(above) => {
                diagram.add_caption(&caption);
                *above = block;
            }
            ([.., Block::Paragraph(_, start), Block::Diagram(_)], Block::Paragraph(_, end))
                if is_unfinished(start) && !is_indented(end) =>
            {
                start.push(Inline::Space);
                start.append(end);
            }
            _ => tidied.push(block),
        }
    }
    *blocks = tidied;
}

fn is_unfinished(paragraph: &[Inline]) -> bool {
    let text = crate::book::plain_text(paragraph);
    !is_indented(paragraph)
        && text.ends_with(|last: char| last.is_lowercase() || last == ',')
        && text.len() > SHORT_LINE / 2
}

fn is_indented(paragraph: &[Inline]) -> bool {
    paragraph
        .first()
        .is_some_and(|first| first.own_text().trim_start_matches('\n').starts_with("   "))
}
