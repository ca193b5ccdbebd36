//! The paragraphs and tables of a Word file.

use std::sync::Arc;

use super::drawings::add_drawing;
use super::fields::{address, link_address};
use super::numbering::{ListLabel, Numbering, spelled};
use super::relationships::Relationships;
use super::styles::{ParagraphKind, RunProperties, WordStyles};
use super::xml::{Element, attribute, child, is_on, name, number};
use crate::diagnostic::{Code, quoted};
use crate::document::DocInline;
use crate::language::Direction;
use crate::limits::NESTING;
use crate::readers::builder::{Level, nested_too_deeply};
use crate::readers::runs::{RunBuilder, RunLook};
use crate::source::squeeze;
use crate::structure::{Cell, List, RunFormat, Table};

/// What Word marks on each paragraph, and a document has around several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Group {
    Quote,
    /// A list with an open item: its level, and whether it has numbers.
    List(u32, bool),
}

pub(super) struct BodyReader<'a> {
    styles: WordStyles<'a>,
    numbering: Numbering<'a>,
    relationships: Relationships,
    out: RunBuilder,
    title: Option<String>,
    groups: Vec<Group>,
    /// The instruction of each field that is open.
    fields: Vec<String>,
    /// Those of the open paragraph, which they follow.
    text_boxes: Vec<Element<'a>>,
    depth: usize,
}

impl<'a> BodyReader<'a> {
    pub(super) fn new(styles: WordStyles<'a>, numbering: Numbering<'a>) -> Self {
        let (relationships, out, title, groups, fields, text_boxes, depth) = Default::default();
        Self { styles, numbering, relationships, out, title, groups, fields, text_boxes, depth }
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
        let forms = if name(parent) == "AlternateContent" { 1 } else { usize::MAX };
        parent
            .children()
            .filter(Element::is_element)
            .take(forms)
            .for_each(|child| visit(self, child));
        self.depth -= 1;
    }

    fn blocks(&mut self, parent: Element<'a>) {
        self.descend(parent, Self::block);
        self.leave_groups(|_| true);
    }

    fn block(&mut self, element: Element<'a>) {
        match name(element) {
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
            "tr" => self.container(Level::Row(Vec::new()), element),
            "tc" => self.container(Level::Cell(cell(element)), element),
            "footnote" | "endnote"
                if attribute(element, "type").is_some_and(|kind| kind != "normal") => {}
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
        let properties = self.styles.paragraph(paragraph);
        let is_deleted =
            child(paragraph, "pPr").and_then(|own| child(child(own, "rPr")?, "del")).is_some();
        let label =
            (!is_deleted).then(|| self.numbering.next(properties.list, properties.level)).flatten();
        match (properties.kind, &label) {
            (ParagraphKind::Heading(level), _) => self.start_heading(level),
            (ParagraphKind::Title, _) => {
                self.title = self
                    .title
                    .take()
                    .or(Some(text_in(paragraph)))
                    .filter(|title| !title.is_empty());
                self.start_heading(1);
            }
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
                self.out.text(&format!("{}. ", spelled(number, counter)), &RunLook::default());
            }
            _ => {}
        }
        self.inlines(paragraph, properties.run);
        self.out.end_paragraph();
        self.out.next_line();
        std::mem::take(&mut self.text_boxes).into_iter().for_each(|text_box| self.blocks(text_box));
    }

    fn start_heading(&mut self, level: u8) {
        self.leave_groups(|_| true);
        self.out.builder.open_heading(level, String::new());
    }

    fn bookmark(&mut self, bookmark: Element<'_>) {
        let id = attribute(bookmark, "name").filter(|id| *id != "_GoBack");
        id.into_iter().for_each(|id| self.out.builder.marker(DocInline::Anchor(id.to_owned())));
    }

    fn inlines(&mut self, parent: Element<'a>, properties: RunProperties<'a>) {
        let look = look(&properties);
        self.descend(parent, |reader, element| reader.inline(element, properties, &look));
    }

    fn inline(&mut self, element: Element<'a>, properties: RunProperties<'a>, look: &RunLook) {
        match name(element) {
            "r" => match self.styles.run(element, properties) {
                own if !own.is_hidden => self.inlines(element, own),
                _ if text_in(element).is_empty() => {}
                _ => {
                    let message =
                        format!("{} is left out, as it is hidden text", quoted(&text_in(element)));
                    self.out.report_unseen(message, "if it belongs to the book, let Word show it");
                }
            },
            "t" => self.out.text(element.text().unwrap_or_default(), look),
            "tab" | "ptab" => self.out.text("\t", look),
            "noBreakHyphen" => self.out.text("-", look),
            "br" | "cr" => self.out.inline(DocInline::Break),
            "sym" => self.symbol(element, properties),
            "hyperlink" => {
                let target = attribute(element, "id").and_then(|id| self.relationships.target(id));
                self.linked(address(target, attribute(element, "anchor")), element, properties);
            }
            "fldSimple" => {
                self.linked(attribute(element, "instr").and_then(link_address), element, properties)
            }
            "fldChar" => self.field_mark(attribute(element, "fldCharType")),
            "instrText" => self
                .fields
                .last_mut()
                .into_iter()
                .for_each(|field| field.push_str(element.text().unwrap_or_default())),
            "bookmarkStart" => self.bookmark(element),
            "footnoteReference" | "endnoteReference" => self
                .out
                .inline(|span| DocInline::NoteCall(note_label(name(element), element), span)),
            "commentReference" => self.out.report_unseen(
                "a reviewer's comment is left out",
                "if it belongs to the book, make it a footnote",
            ),
            "drawing" | "pict" | "object" => self.text_boxes.append(&mut add_drawing(
                element,
                &self.relationships,
                &mut self.out,
            )),
            "del" | "moveFrom" | "pPr" | "rPr" | "sdtPr" => {}
            _ => self.inlines(element, properties),
        }
    }

    fn symbol(&mut self, symbol: Element<'a>, mut properties: RunProperties<'a>) {
        properties.font = attribute(symbol, "font");
        let code = attribute(symbol, "char").and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let symbol = code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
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

    fn field_mark(&mut self, kind: Option<&str>) {
        let address = self.fields.last().and_then(|instruction| link_address(instruction));
        match kind {
            Some("begin") => self.fields.push(String::new()),
            Some("separate") if address.is_some() => self.out.link(address.as_deref()),
            Some("end") if self.fields.pop().is_some() && address.is_some() => self.out.link(None),
            _ => {}
        }
    }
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
        extra_span: (columns.clamp(1, 1000) as u16 - 1, 0),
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

fn text_in(element: Element<'_>) -> String {
    let text_of = |part: Element<'_>| {
        if name(part) == "t" {
            part.text().unwrap_or_default().to_owned()
        } else {
            " ".repeat(usize::from(name(part) == "br"))
        }
    };
    squeeze(&element.descendants().map(text_of).collect::<String>())
}
