//! Makes a document of a book that has been laid out, with its pages,
//! notes and faults in their places.

use super::builder::Level;
use super::runs::{RunBuilder, running_heads_left_out};
use crate::diagnostic::{Code, Finding, quoted};
use crate::document::{DocInline, DocPicture, Document, Facsimile};
use crate::layout::{
    PageBlock, PageLine, PagedLayout, PagedLine, PlacedFigure, PlacedWord, SheetFault,
    in_logical_order, rows_of, starts_item,
};
use crate::limits::PAGE_MARKS;
use crate::source::Extracted;
use crate::structure::{Cell, List, RunLook, Style, Table};

/// `name` is that of the file in diagnostics.
pub(super) fn document_of(mut layout: PagedLayout, name: &str) -> Document {
    let blocks = std::mem::take(&mut layout.blocks);
    // One message says what to install, however many pages need it.
    let lacking =
        layout.sheets.iter_mut().filter(|sheet| sheet.faults.contains(&SheetFault::NoRecogniser));
    for sheet in lacking.skip(1) {
        sheet.faults.retain(|fault| *fault != SheetFault::NoRecogniser);
    }
    let (out, pages, finished, is_in_list, facsimiles) = Default::default();
    let mut writer = BlockWriter { out, layout, pages, finished, is_in_list, facsimiles };
    for (block, level) in blocks {
        writer.block(block, level);
    }
    writer.end_list();
    writer.finish_pages(writer.layout.sheets.len());
    let BlockWriter { out, layout, facsimiles, .. } = writer;
    let mut document = Document { facsimiles, ..out.finish(name, None, Extracted::Pages) };
    document.metadata.is_recognised = layout
        .sheets
        .iter()
        .any(|sheet| sheet.is_recognised && !sheet.faults.contains(&SheetFault::Blank));
    document.findings.extend(running_heads_left_out(layout.running_heads));
    document
}

/// The code, the cause and the remedy of a fault.
fn explained(fault: &SheetFault) -> (Code, String, &'static str) {
    const TYPE_IT: &str = "if a reader needs it, run rotnbook import and add it to the manuscript";
    let (code, cause, hint) = match fault {
        SheetFault::Damaged => (
            Code::UnreadableFile,
            "the page is damaged, and is left out",
            "get a sound copy of the file",
        ),
        SheetFault::Overfull => {
            let cause =
                format!("the page has more than {PAGE_MARKS} letters and shapes, and is left out");
            return (Code::LimitExceeded, cause, "ask for a copy with simpler drawings");
        }
        SheetFault::Blank => {
            (Code::DroppedContent, "the page is blank", "if it should not be, scan it again")
        }
        SheetFault::NoRecogniser => (
            Code::DroppedContent,
            "the text of the scanned pages is left out, as Tesseract is not installed",
            "install Tesseract, and put it on the PATH",
        ),
        SheetFault::Illegible => (
            Code::DroppedContent,
            "the text of the page is illegible, or lies sideways, and is left out",
            "scan it again, upright and at 300 dots an inch",
        ),
        SheetFault::Undecodable(cause) => {
            return (
                Code::UnreadableFile,
                format!("the page is left out: {cause}"),
                "replace it with a sound, smaller copy",
            );
        }
        SheetFault::Unrecognised(cause) => {
            return (
                Code::DroppedContent,
                format!("Tesseract has not read the page: {cause}"),
                "check that Tesseract works by itself",
            );
        }
        SheetFault::HiddenText => {
            (Code::PrivateContent, "text that is covered or invisible is left out", TYPE_IT)
        }
        SheetFault::OutlinedText => (
            Code::DroppedContent,
            "small shapes that may be text in outlines are left out",
            TYPE_IT,
        ),
        SheetFault::PictureBehindText => {
            (Code::DroppedContent, "a picture behind the text is left out", TYPE_IT)
        }
        SheetFault::Attachment => (
            Code::DroppedContent,
            "an attached file is left out",
            "save it from a PDF viewer, and convert it by itself",
        ),
        SheetFault::Comment(text) => {
            return (
                Code::DroppedContent,
                format!("the comment {} is left out", quoted(text)),
                TYPE_IT,
            );
        }
    };
    (code, cause.to_owned(), hint)
}

struct BlockWriter {
    out: RunBuilder,
    layout: PagedLayout,
    /// How many pages have begun, and of how many all is written.
    pages: usize,
    finished: usize,
    is_in_list: bool,
    facsimiles: Vec<Facsimile>,
}

impl BlockWriter {
    fn block(&mut self, block: PageBlock, level: Option<u8>) {
        let (page, is_item) = match &block {
            PageBlock::Paragraph(lines) => {
                (lines[0].0, level.is_none() && starts_item(&lines[0].1))
            }
            PageBlock::Table(page, _) | PageBlock::Figure(page, _) => (*page, false),
        };
        if !is_item {
            self.end_list();
            self.finish_pages(page);
        }
        self.reach(page);
        match block {
            PageBlock::Paragraph(lines) if is_item => self.item(lines),
            PageBlock::Paragraph(lines) => {
                if let Some(level) = level {
                    self.out.builder.open_heading(level, String::new());
                }
                self.paragraph(lines);
            }
            PageBlock::Table(_, lines) => self.table(lines, self.layout.sheets[page].is_mirrored),
            PageBlock::Figure(_, figure) => {
                self.figure(*figure, self.layout.sheets[page].is_mirrored)
            }
        }
    }

    /// Begins each page up to this one.
    fn reach(&mut self, page: usize) {
        for index in self.pages..=page {
            if index > 0 {
                self.out.next_line();
            }
            let sheet = &self.layout.sheets[index];
            if let Some(label) = &sheet.label {
                self.out.builder.marker(DocInline::PrintPage(label.clone()));
            }
            for fault in &sheet.faults {
                let (code, cause, hint) = explained(fault);
                let finding = Finding::new(self.out.here(), code, cause, hint);
                let is_harmless = matches!(
                    fault,
                    SheetFault::Comment(_) | SheetFault::PictureBehindText | SheetFault::Blank
                );
                self.out.builder.findings.push(if is_harmless {
                    finding.harmless()
                } else {
                    finding
                });
            }
        }
        self.pages = self.pages.max(page + 1);
    }

    /// Adds what is outside the flow of the pages before this one.
    fn finish_pages(&mut self, page: usize) {
        for index in self.finished..page {
            self.reach(index);
            for (label, lines) in std::mem::take(&mut self.layout.notes[index]) {
                self.out.open(Level::Note(label));
                self.paragraph(lines.into_iter().map(|line| (index, line)).collect());
                self.out.close();
            }
            for block in std::mem::take(&mut self.layout.asides[index]) {
                match block {
                    PageBlock::Paragraph(lines) => self.paragraph(lines),
                    PageBlock::Table(_, lines) => self.table(lines, false),
                    PageBlock::Figure(_, figure) => self.figure(*figure, false),
                }
            }
            let loses_text = |fault: &SheetFault| {
                matches!(
                    fault,
                    SheetFault::Damaged
                        | SheetFault::Overfull
                        | SheetFault::OutlinedText
                        | SheetFault::Undecodable(_)
                        | SheetFault::Unrecognised(_)
                        | SheetFault::Illegible
                )
            };
            if self.layout.sheets[index].faults.iter().any(loses_text) {
                self.gap();
            }
        }
        self.finished = self.finished.max(page);
    }

    /// Marks that something is missing here.
    fn gap(&mut self) {
        self.out.text("\u{fffd}", &RunLook::default());
        self.out.end_paragraph();
    }

    fn item(&mut self, mut lines: Vec<PagedLine>) {
        if !std::mem::replace(&mut self.is_in_list, true) {
            self.out.open(Level::List(List::new(None)));
        }
        lines[0].1.words.remove(0);
        self.out.open(Level::Item(None));
        self.paragraph(lines);
        self.out.close();
    }

    fn end_list(&mut self) {
        if std::mem::take(&mut self.is_in_list) {
            self.out.close();
        }
    }

    fn paragraph(&mut self, lines: Vec<PagedLine>) {
        let mut words: Vec<(usize, PlacedWord)> = Vec::new();
        for (page, mut line) in lines {
            in_logical_order(&mut line.words, self.layout.sheets[page].is_mirrored);
            if let (Some((_, last)), Some(first)) = (words.last_mut(), line.words.first_mut()) {
                self.layout.vocabulary.join(last, first);
            }
            words.extend(line.words.into_iter().map(|word| (page, word)));
        }
        self.words(words.into_iter());
    }

    /// Writes one paragraph. A page begins between two words, never inside one.
    fn words(&mut self, words: impl Iterator<Item = (usize, PlacedWord)>) {
        let mut last: Option<PlacedWord> = None;
        for (page, word) in words {
            let is_new_link =
                last.as_ref().and_then(|last| last.link.as_ref()) != word.link.as_ref();
            if is_new_link {
                self.out.link(None);
            }
            if word.is_spaced
                && let Some(last) = last.as_ref()
            {
                self.out.text(" ", &last.look);
                self.reach(page);
            }
            if is_new_link {
                self.out.link(word.link.as_deref());
            }
            match &word.note {
                Some(label) => self.out.inline(|span| DocInline::NoteCall(label.clone(), span)),
                None if word.is_raised => self.out.text(
                    &word.text,
                    &RunLook { other: Some(Style::Superscript), ..(*word.look).clone() },
                ),
                None => self.out.text(&word.text, &word.look),
            }
            last = Some(word);
        }
        self.out.end_paragraph();
    }

    fn table(&mut self, lines: Vec<PageLine>, is_mirrored: bool) {
        let has_header = lines[0].is_bold()
            && !lines[0].text().contains(|sign: char| sign.is_ascii_digit())
            && lines.get(1).is_some_and(|next| !next.is_bold());
        self.out.open(Level::Table(Table { caption: Vec::new(), rows: Vec::new() }));
        for (index, row) in rows_of(lines).into_iter().enumerate() {
            self.out.open(Level::Row(Vec::new()));
            for mut cell in row {
                in_logical_order(&mut cell, is_mirrored);
                self.out.open(Level::Cell(Cell {
                    is_header: has_header && index == 0,
                    alignment: None,
                    extra_span: (0, 0),
                    blocks: Vec::new(),
                }));
                self.words(cell.into_iter().map(|word| (0, word)));
                self.out.close();
            }
            self.out.close();
        }
        self.out.close();
    }

    fn figure(
        &mut self,
        PlacedFigure { picture, grid, mut caption, .. }: PlacedFigure,
        is_mirrored: bool,
    ) {
        in_logical_order(&mut caption, is_mirrored);
        self.out.open(Level::Figure(Vec::new()));
        match grid {
            Some((grid, look)) => {
                let (start, look) = (
                    self.out.here(),
                    RunLook { format: look.format.clone(), ..RunLook::default() },
                );
                self.out.text_in_lines(&grid.rows, &look);
                self.facsimiles.push(Facsimile {
                    picture: DocPicture { span: start.to(self.out.here()), ..picture },
                    overlay: grid.overlay,
                });
            }
            None => self.out.picture(picture),
        }
        self.out.end_paragraph();
        self.out.open(Level::Caption);
        self.words(caption.into_iter().map(|word| (0, word)));
        self.out.close();
        self.out.close();
    }
}
