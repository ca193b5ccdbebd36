//! The paragraphs and tables of a Word file.

use std::collections::HashSet;
use std::sync::Arc;

use super::drawings::add_drawing;
use super::equations;
use super::fields::{self, address, link_address};
use super::numbering::{ListLabel, Numbering};
use super::relationships::Relationships;
use super::styles::{ParagraphKind, ParagraphProperties, RunProperties, WordStyles};
use super::xml::{Element, attribute, child, chosen_form, is_on, name, number};
use crate::chess::is_private_symbol;
use crate::diagnostic::{Code, quoted};
use crate::document::DocInline;
use crate::language::Direction;
use crate::limits::NESTING;
use crate::readers::builder::{Level, nested_too_deeply};
use crate::readers::runs::{RunBuilder, in_capitals};
use crate::source::squeeze;
use crate::structure::{Cell, List, RunFormat, RunLook, Table, counted_label};

/// Word allows a table no more.
const MOST_COLUMNS: u32 = 63;

/// A quote or a list. Word marks each of its paragraphs, and a `Document` wraps them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Group {
    Quote,
    /// A list with an open item: its level, and whether it has numbers.
    List(u32, bool),
}

#[derive(Debug, Default)]
struct WordField {
    instruction: String,
    has_result: bool,
}

pub(super) struct BodyReader<'a> {
    styles: WordStyles<'a>,
    numbering: Numbering<'a>,
    relationships: Relationships,
    out: RunBuilder,
    title: Option<String>,
    groups: Vec<Group>,
    /// The fields that have begun and not yet ended.
    fields: Vec<WordField>,
    /// The labels of the notes that the text which is shown has called.
    called_notes: HashSet<String>,
    /// Paragraphs whose end marks are deleted. The next paragraph starts with their text.
    joined: Vec<Element<'a>>,
    /// The text boxes of the open paragraph. They are written after it.
    text_boxes: Vec<Element<'a>>,
    depth: usize,
}

impl<'a> BodyReader<'a> {
    pub(super) fn new(styles: WordStyles<'a>, numbering: Numbering<'a>) -> Self {
        Self {
            styles,
            numbering,
            relationships: Relationships::default(),
            out: RunBuilder::default(),
            title: None,
            groups: Vec::new(),
            fields: Vec::new(),
            called_notes: HashSet::new(),
            joined: Vec::new(),
            text_boxes: Vec::new(),
            depth: 0,
        }
    }

    pub(super) fn read_part(&mut self, root: Element<'a>, relationships: Relationships) {
        self.relationships = relationships;
        self.blocks(root);
    }

    /// With the text of the first paragraph in the style of a title.
    pub(super) fn finish(self) -> (RunBuilder, Option<String>) {
        (self.out, self.title)
    }

    /// Visits the children of `parent`, unless it is nested too deeply.
    fn descend(&mut self, parent: Element<'a>, mut visit: impl FnMut(&mut Self, Element<'a>)) {
        if self.depth > NESTING {
            let finding = nested_too_deeply(self.out.here(), NESTING);
            return self.out.builder.findings.push(finding);
        }
        self.depth += 1;
        if name(parent) == "AlternateContent" {
            if let Some(form) = chosen_form(parent) {
                visit(self, form);
            }
        } else {
            for child in parent.children().filter(Element::is_element) {
                visit(self, child);
            }
        }
        self.depth -= 1;
    }

    fn blocks(&mut self, parent: Element<'a>) {
        self.descend(parent, Self::block);
        self.leave_groups(|_| true);
    }

    fn block(&mut self, element: Element<'a>) {
        match name(element) {
            "p" if self.runs_into_next(element) => self.joined.push(element),
            "p" if self.is_caption_of_picture(element) => {}
            "p" => match element
                .next_sibling_element()
                .filter(|next| self.is_caption_of_picture(*next))
            {
                Some(caption) => self.figure(element, caption),
                None => self.paragraph(element),
            },
            "tbl" => self
                .container(Level::Table(Table { caption: Vec::new(), rows: Vec::new() }), element),
            "tr" if child(element, "trPr").and_then(|row| child(row, "del")).is_some() => {}
            "tr" => self.container(Level::Row(skipped_cells(element)), element),
            "tc" => self.container(Level::Cell(cell(element)), element),
            "footnote" | "endnote"
                if !self.called_notes.contains(&note_label(name(element), element)) => {}
            "footnote" | "endnote" => {
                self.container(Level::Note(note_label(name(element), element)), element)
            }
            "bookmarkStart" => self.bookmark(element),
            "altChunk" => self.out.report(
                Code::DroppedContent,
                "a file that is inserted here is left out",
                "open the book in Word and save it again",
            ),
            "del" | "moveFrom" | "sdtPr" | "sectPr" => {}
            _ => self.descend(element, Self::block),
        }
    }

    fn container(&mut self, level: Level, element: Element<'a>) {
        self.leave_groups(|_| true);
        self.out.open(level);
        self.blocks(element);
        self.out.close();
    }

    /// Whether the mark at the end of a paragraph is deleted, moved away or hidden.
    fn runs_into_next(&self, paragraph: Element<'a>) -> bool {
        let mark = child(paragraph, "pPr").and_then(|own| child(own, "rPr"));
        let has = |property| mark.and_then(|mark| child(mark, property));
        let is_gone = has("del").or(has("moveFrom")).is_some() || has("vanish").is_some_and(is_on);
        let mut later = paragraph.next_siblings().skip(1).map(name);
        is_gone && later.find(|own| ["p", "tbl"].contains(own)) == Some("p")
    }

    fn is_caption_of_picture(&self, paragraph: Element<'a>) -> bool {
        let has = |above: Element<'_>, wanted| above.descendants().any(|part| name(part) == wanted);
        paragraph
            .prev_sibling_element()
            .is_some_and(|above| name(above) == "p" && !has(above, "t") && has(above, "blip"))
            && name(paragraph) == "p"
            && has(paragraph, "t")
            && self.styles.paragraph(paragraph).kind == ParagraphKind::Caption
    }

    fn figure(&mut self, picture: Element<'a>, caption: Element<'a>) {
        self.leave_groups(|_| true);
        for (level, paragraph) in [(Level::Figure(Vec::new()), picture), (Level::Caption, caption)]
        {
            self.out.open(level);
            self.paragraph(paragraph);
            self.leave_groups(|_| true);
        }
        self.out.close();
        self.out.close();
    }

    /// Closes the innermost groups, as long as `is_over`.
    fn leave_groups(&mut self, is_over: impl Fn(Group) -> bool) {
        while let Some(group) = self.groups.pop_if(|group| is_over(*group)) {
            if group != Group::Quote {
                self.out.close();
            }
            self.out.close();
        }
    }

    fn start_item(&mut self, level: u32, number: Option<u32>, counter: Option<char>) {
        let own = Group::List(level, number.is_some());
        self.leave_groups(|group| {
            group != own && !matches!(group, Group::List(outer, _) if outer < level)
        });
        if self.groups.last() == Some(&own) {
            self.out.close();
        } else {
            self.out.open(Level::List(List::new(counter)));
            self.groups.push(own);
        }
        self.out.open(Level::Item(number));
    }

    fn paragraph(&mut self, paragraph: Element<'a>) {
        let mut properties = self.properties(paragraph);
        if !properties.states_level
            && let Some(style) = properties.style
        {
            properties.level = self.numbering.level_of_style(properties.list, style).unwrap_or(0);
        }
        let label = self.numbering.next(properties.list, properties.level);
        match (properties.kind, &label) {
            (ParagraphKind::Heading(level), _) => self.start_heading(level),
            (ParagraphKind::Title, _) => self.start_heading(1),
            (_, Some(ListLabel::Bullet)) => self.start_item(properties.level, None, None),
            (_, &Some(ListLabel::Number(number, counter))) => {
                self.start_item(properties.level, Some(number), counter)
            }
            (_, Some(ListLabel::Blank)) => self.leave_groups(
                |group| matches!(group, Group::List(level, _) if level > properties.level),
            ),
            (ParagraphKind::Quote, _) if self.groups.last() == Some(&Group::Quote) => {}
            (kind, _) => {
                self.leave_groups(|_| true);
                if kind == ParagraphKind::Quote {
                    self.out.open(Level::Quote);
                    self.groups.push(Group::Quote);
                }
            }
        }
        match label {
            Some(ListLabel::Text(text)) => {
                self.out.text(&format!("{text} "), &look(&properties.run))
            }
            Some(ListLabel::Number(number, counter)) if self.out.builder.is_in_heading() => {
                self.out
                    .text(&format!("{}. ", counted_label(number, counter)), &RunLook::default());
            }
            _ => {}
        }
        let start = self.out.here();
        for earlier in std::mem::take(&mut self.joined) {
            self.inlines(earlier, self.properties(earlier).run);
        }
        self.inlines(paragraph, properties.run);
        if properties.kind == ParagraphKind::Title && self.title.is_none() {
            self.title = Some(squeeze(self.out.text_since(start))).filter(|own| !own.is_empty());
        }
        self.out.end_paragraph();
        self.out.next_line();
        for text_box in std::mem::take(&mut self.text_boxes) {
            self.blocks(text_box);
        }
    }

    fn properties(&self, paragraph: Element<'a>) -> ParagraphProperties<'a> {
        let mut properties = self.styles.paragraph(paragraph);
        // A cell, a text box or the page may have a colour of its own.
        let may_be_coloured = |outer: Element<'_>| match name(outer) {
            "document" => child(outer, "background").is_some(),
            other => ["tc", "txbxContent"].contains(&other),
        };
        properties.run.is_on_paper &= !paragraph.ancestors().any(may_be_coloured);
        properties
    }

    fn start_heading(&mut self, level: u8) {
        self.leave_groups(|_| true);
        self.out.builder.open_heading(level, String::new());
    }

    fn bookmark(&mut self, bookmark: Element<'_>) {
        let id = attribute(bookmark, "name").filter(|id| *id != "_GoBack");
        if let Some(id) = id {
            self.out.builder.marker(DocInline::Anchor(id.to_owned()));
        }
    }

    fn inlines(&mut self, parent: Element<'a>, properties: RunProperties<'a>) {
        let look = look(&properties);
        self.descend(parent, |reader, element| reader.inline(element, properties, &look));
    }

    fn inline(&mut self, element: Element<'a>, properties: RunProperties<'a>, look: &RunLook) {
        match name(element) {
            "r" => match self.styles.run(element, properties) {
                own if !own.is_hidden() || is_only_drawing(element) => self.inlines(element, own),
                _ if text_in(element).is_empty() => {}
                _ => {
                    let message =
                        format!("{} is left out, as it is hidden text", quoted(&text_in(element)));
                    self.out.report_unseen(message, "if it belongs to the book, let Word show it");
                }
            },
            "t" => self.text(element.text().unwrap_or_default(), properties, look),
            "oMath" | "oMathPara" => match equations::linear(element) {
                Some(text) => self.out.text(&text, &RunLook::default()),
                None => self.out.report(
                    Code::DroppedContent,
                    "an equation is left out, as it cannot be written on one line",
                    "say it in words",
                ),
            },
            "tab" | "ptab" => self.out.text("\t", look),
            "noBreakHyphen" => self.out.text("-", look),
            "br" | "cr" => self.out.inline(DocInline::Break),
            "sym" => {
                let code =
                    attribute(element, "char").and_then(|hex| u32::from_str_radix(hex, 16).ok());
                let symbol = code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
                self.symbol(symbol, attribute(element, "font"), properties);
            }
            "hyperlink" => {
                let target = attribute(element, "id").and_then(|id| self.relationships.target(id));
                self.linked(address(target, attribute(element, "anchor")), element, properties);
            }
            "fldSimple" => {
                let instruction = attribute(element, "instr").unwrap_or_default();
                match fields::symbol(instruction) {
                    Some((symbol, font)) => self.symbol(symbol, font, properties),
                    None => self.linked(link_address(instruction), element, properties),
                }
            }
            "fldChar" => self.field_mark(attribute(element, "fldCharType"), properties),
            "instrText" => {
                if let Some(field) = self.fields.last_mut() {
                    field.instruction.push_str(element.text().unwrap_or_default());
                }
            }
            "bookmarkStart" => self.bookmark(element),
            "footnoteReference" | "endnoteReference" => {
                let label = note_label(name(element), element);
                self.called_notes.insert(label.clone());
                self.out.inline(|span| DocInline::NoteCall(label, span));
            }
            "commentReference" => self.out.report_unseen(
                "a reviewer's comment is left out",
                "if it belongs to the book, make it a footnote",
            ),
            "drawing" | "pict" | "object" => self.text_boxes.append(&mut add_drawing(
                element,
                &self.relationships,
                &mut self.out,
            )),
            "del" | "moveFrom" | "pPr" | "rPr" | "sdtPr" | "sdtEndPr" => {}
            _ if is_unknown_content(element) => self.out.report(
                Code::DroppedContent,
                format!("something that rotnbook does not know, a {}, is left out", name(element)),
                "if it shows something, type that as text, or save the document as PDF",
            ),
            _ => self.inlines(element, properties),
        }
    }

    /// FigurineCB has its men just after ASCII, where Word takes the run's second font.
    fn text(&mut self, text: &str, properties: RunProperties<'a>, own_look: &RunLook) {
        let capitals = in_capitals(text).filter(|_| properties.is_in_capitals);
        let text = capitals.as_deref().unwrap_or(text);
        if text.is_ascii() || properties.high_font.is_none_or(|high| Some(high) == properties.font)
        {
            return self.out.text(text, own_look);
        }
        let mut high = properties;
        high.font = properties.high_font;
        // A symbol font's own characters go with the first font.
        let is_high = |symbol: char| !symbol.is_ascii() && !is_private_symbol(symbol);
        let (high_look, mut rest) = (look(&high), text);
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|next| is_high(next) != is_high(first)).unwrap_or(rest.len());
            self.out.text(&rest[..end], if is_high(first) { &high_look } else { own_look });
            rest = &rest[end..];
        }
    }

    fn symbol<'f>(
        &mut self,
        symbol: char,
        font: Option<&'f str>,
        mut properties: RunProperties<'f>,
    ) {
        properties.font = font.or(properties.font);
        self.out.text(&symbol.to_string(), &look(&properties));
    }

    fn linked(
        &mut self,
        address: Option<String>,
        element: Element<'a>,
        properties: RunProperties<'a>,
    ) {
        if address.is_none() {
            return self.inlines(element, properties);
        }
        self.out.link(address.as_deref());
        self.inlines(element, properties);
        self.out.link(None);
    }

    fn field_mark(&mut self, kind: Option<&str>, properties: RunProperties<'a>) {
        if kind == Some("begin") {
            return self.fields.push(WordField::default());
        }
        let Some(field) = self.fields.pop() else { return };
        let address = link_address(&field.instruction);
        if kind == Some("separate") {
            self.fields.push(WordField { has_result: true, ..field });
            if address.is_some() {
                self.out.link(address.as_deref());
            }
        } else if address.is_some() {
            self.out.link(None);
        } else if !field.has_result
            && let Some((symbol, font)) = fields::symbol(&field.instruction)
        {
            self.symbol(symbol, font, properties);
        }
    }
}

/// The colour of a run says nothing of a picture in it.
fn is_only_drawing(run: Element<'_>) -> bool {
    let has = |wanted| run.children().any(|part| name(part) == wanted);
    let is_vanished = child(run, "rPr").and_then(|own| child(own, "vanish")).is_some_and(is_on);
    !is_vanished && !has("t") && (has("drawing") || has("pict") || has("AlternateContent"))
}

/// Whether it stands in a run, where all but a few marks show something.
fn is_unknown_content(element: Element<'_>) -> bool {
    const SHOWS_NOTHING: [&str; 9] = [
        "lastRenderedPageBreak",
        "softHyphen",
        "footnoteRef",
        "endnoteRef",
        "annotationRef",
        "delText",
        "delInstrText",
        "separator",
        "continuationSeparator",
    ];
    element.parent().is_some_and(|parent| name(parent) == "r")
        && element.first_element_child().is_none()
        && !SHOWS_NOTHING.contains(&name(element))
}

/// A row may start some columns in, as one with only Black's move does.
fn skipped_cells<B>(row: Element<'_>) -> Vec<Cell<B>> {
    let count = child(row, "trPr").and_then(|own| number(own, "gridBefore")).unwrap_or(0);
    let empty =
        |_| Cell { is_header: false, alignment: None, extra_span: (0, 0), blocks: Vec::new() };
    (0..count.min(MOST_COLUMNS)).map(empty).collect()
}

fn look(run: &RunProperties<'_>) -> RunLook {
    let format = RunFormat {
        font: run.font.map(str::to_owned),
        language: run.language(),
        direction: run.is_right_to_left.then(|| Direction::named("rtl")).flatten(),
        shade: run.shade,
    };
    RunLook {
        is_bold: run.is_bold,
        is_italic: run.is_italic,
        other: run.other,
        format: Some(Arc::new(format)),
    }
}

fn cell<B>(cell: Element<'_>) -> Cell<B> {
    let of_row = cell.parent().and_then(|row| child(child(row, "trPr")?, "tblHeader"));
    let columns = child(cell, "tcPr").and_then(|own| number(own, "gridSpan")).unwrap_or(1);
    Cell {
        is_header: of_row.is_some_and(is_on),
        alignment: None,
        extra_span: (columns.clamp(1, MOST_COLUMNS) as u16 - 1, 0),
        blocks: Vec::new(),
    }
}

/// Footnotes and endnotes are counted apart. `kind` starts with the word for either.
fn note_label(kind: &str, element: Element<'_>) -> String {
    format!(
        "{}{}",
        kind.trim_end_matches("Reference"),
        attribute(element, "id").unwrap_or_default()
    )
}

pub(super) fn text_in(element: Element<'_>) -> String {
    let text_of = |part: Element<'_>| {
        if name(part) == "t" {
            part.text().unwrap_or_default().to_owned()
        } else {
            " ".repeat(usize::from(name(part) == "br"))
        }
    };
    squeeze(&element.descendants().map(text_of).collect::<String>())
}
