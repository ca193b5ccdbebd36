//! The lines of a document, as far as they are short enough to be rows of boards.

use super::families::{Typeface, Typefaces, plain};
use crate::document::{DocBlock, DocInline, Document};
use crate::source::{Excerpt, lines_with_offsets};
use crate::span::Span;
use crate::structure::RunFormat;

/// Room for three boards side by side, or for one in many layers.
const LONGEST: usize = 100;
/// A row with no frame, less a space that was trimmed.
const SHORTEST: usize = 7;
/// Fewer lines are no board of any size.
pub(super) const FEWEST_ROWS: usize = 4;

#[derive(Debug, Clone, Default)]
pub(super) struct FontLine {
    pub(super) symbols: Vec<char>,
    /// The index of each character that has a background, with its colour.
    pub(super) shades: Vec<(usize, [u8; 3])>,
    /// The chess font that most of it is in, with its name.
    pub(super) font: Option<(Typeface, String)>,
    pub(super) span: Span,
}

impl FontLine {
    pub(super) fn text(&self) -> String {
        self.symbols.iter().collect()
    }
}

/// Each stretch of lines that may hold a board. What a person typed is taken as it was typed.
pub(super) fn stretches(document: &Document, typefaces: &mut Typefaces) -> Vec<Vec<FontLine>> {
    let (line, in_chess_font, is_spoilt, open, done) = Default::default();
    let mut splitter = LineSplitter { typefaces, line, in_chess_font, is_spoilt, open, done };
    if document.is_typed {
        for source in document.sources.excerpts() {
            splitter.text(source, None);
            splitter.end_line();
            splitter.end_stretch();
        }
    } else {
        splitter.blocks(&document.blocks);
        splitter.end_stretch();
    }
    splitter.done
}

struct LineSplitter<'a> {
    typefaces: &'a mut Typefaces,
    line: FontLine,
    in_chess_font: usize,
    /// Whether the open line can be no row.
    is_spoilt: bool,
    open: Vec<FontLine>,
    done: Vec<Vec<FontLine>>,
}

impl LineSplitter<'_> {
    fn blocks(&mut self, blocks: &[DocBlock]) {
        for block in blocks {
            if let DocBlock::Code(code) = block {
                self.text(code.code.excerpt(), code.format.as_deref());
            }
            for inline in block.paragraph().iter().flat_map(|paragraph| &paragraph.content) {
                inline.walk(&mut |inline| match inline {
                    DocInline::Text(run) => self.text(run.text.excerpt(), run.format.as_deref()),
                    DocInline::Break(_) => self.end_line(),
                    DocInline::Literal(_) | DocInline::Picture(_) | DocInline::NoteCall(..) => {
                        self.is_spoilt = true
                    }
                    _ => {}
                });
            }
            self.end_line();
            for inner in block.children() {
                self.end_stretch();
                self.blocks(inner);
                self.end_stretch();
            }
        }
    }

    fn text(&mut self, text: Excerpt<'_>, format: Option<&RunFormat>) {
        for (at, words) in lines_with_offsets(text.text) {
            self.is_spoilt |= self.line.symbols.len() + words.len().div_ceil(3) > LONGEST
                || is_no_row(words) && !self.is_in_chess_font(format);
            if !self.is_spoilt && !words.is_empty() {
                self.add(text.slice(at..at + words.len()), format);
            }
            if at + words.len() < text.text.len() {
                self.end_line();
            }
        }
    }

    fn is_in_chess_font(&mut self, format: Option<&RunFormat>) -> bool {
        self.typefaces.named(format.and_then(|format| format.font.as_deref())).may_draw_boards()
    }

    fn add(&mut self, words: Excerpt<'_>, format: Option<&RunFormat>) {
        let line = &mut self.line;
        let start = line.symbols.len();
        line.symbols.reserve(words.text.len());
        line.symbols.extend(words.text.chars().map(plain));
        line.span = if line.span.is_nowhere() {
            words.whole_span()
        } else {
            line.span.to(words.whole_span())
        };
        let Some(format) = format else { return };
        let added = start..line.symbols.len();
        line.shades.extend(
            format
                .shade
                .into_iter()
                .flat_map(|shade| added.clone().map(move |index| (index, shade))),
        );
        let typeface = self.typefaces.named(format.font.as_deref());
        if typeface.may_draw_boards() {
            self.in_chess_font += added.len();
            line.font = format.font.clone().map(|name| (typeface, name));
        }
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_spoilt) {
            (self.line, self.in_chess_font) = Default::default();
            return self.end_stretch();
        }
        if self.line.symbols.is_empty() {
            return;
        }
        let mut line = std::mem::take(&mut self.line);
        let shown = line.symbols.iter().filter(|symbol| !symbol.is_whitespace()).count();
        let in_chess_font = std::mem::take(&mut self.in_chess_font);
        line.font.take_if(|_| in_chess_font * 3 < shown * 2);
        match line.symbols.len() {
            _ if shown == 0 => {}
            // The sign for the side to move may have a line of its own.
            1 | SHORTEST..=LONGEST => self.open.push(line),
            _ => self.end_stretch(),
        }
    }

    fn end_stretch(&mut self) {
        if self.open.len() >= FEWEST_ROWS {
            self.done.push(std::mem::take(&mut self.open));
        }
        self.open.clear();
    }
}

/// Tells most prose, tables and moves at a glance. No family has `|`, and none has `e` but as a
/// file or as the sign that follows a row. Nor does any row start like `12. Nf3`.
fn is_no_row(line: &str) -> bool {
    let line = line.strip_suffix('e').unwrap_or(line);
    let has = |byte: u8| line.bytes().any(|own| own == byte);
    let after_number = line.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let is_move = after_number.len() < line.len()
        && matches!(after_number.as_bytes(), [b'.', b' ', _, b'1'..=b'8' | b'x' | b'a'..=b'h', ..]);
    is_move
        || has(b'e') && !(line.len() < 48 && b"fbgcdah".iter().all(|&file| has(file)))
        || has(b'|')
}
