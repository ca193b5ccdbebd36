//! Makes a document of the blocks of a PDF, with its pages, notes and faults in their places.

use super::blocks::{PagedLine, PdfBlock, starts_item};
use super::hyphens::Vocabulary;
use super::line::{PageLine, is_bold};
use super::notes::PageNote;
use super::page::{PlacedFigure, Sheet, SheetFault};
use super::tables::rows_of;
use super::word::PlacedWord;
use crate::diagnostic::Code;
use crate::document::{DocInline, DocPicture, Document, Facsimile};
use crate::limits::PAGE_MARKS;
use crate::readers::builder::Level;
use crate::readers::runs::{RunBuilder, RunLook};
use crate::structure::{Cell, List, Style, Table};

pub(super) const RECOGNISE: &str = "give it a text layer, with OCRmyPDF for example";

pub(super) struct BlockWriter {
    out: RunBuilder,
    sheets: Vec<Sheet>,
    notes: Vec<Vec<PageNote>>,
    vocabulary: Vocabulary,
    /// How many pages have begun, and of how many all is written.
    pages: usize,
    finished: usize,
    is_in_list: bool,
    facsimiles: Vec<Facsimile>,
}

impl BlockWriter {
    pub(super) fn new(
        sheets: Vec<Sheet>,
        notes: Vec<Vec<PageNote>>,
        vocabulary: Vocabulary,
    ) -> Self {
        let (out, pages, finished, is_in_list, facsimiles) = Default::default();
        Self { out, sheets, notes, vocabulary, pages, finished, is_in_list, facsimiles }
    }

    pub(super) fn finish(mut self, name: &str, is_cut_short: bool) -> Document {
        self.end_list();
        self.finish_pages(self.sheets.len());
        if is_cut_short {
            let message = "this PDF is cut short, so that pages or parts of them may be missing";
            self.out.report(Code::UnreadableFile, message, "get a complete copy of it");
            self.gap();
        }
        Document { facsimiles: self.facsimiles, ..self.out.finish(name, None) }
    }

    pub(super) fn block(&mut self, block: PdfBlock, level: Option<u8>) {
        let (page, is_item) = match &block {
            PdfBlock::Paragraph(lines) => (lines[0].0, level.is_none() && starts_item(&lines[0].1)),
            PdfBlock::Table(page, _) | PdfBlock::Figure(page, _) => (*page, false),
        };
        if !is_item {
            self.end_list();
            self.finish_pages(page);
        }
        self.reach(page);
        match block {
            PdfBlock::Paragraph(lines) if is_item => self.item(lines),
            PdfBlock::Paragraph(lines) => {
                level
                    .into_iter()
                    .for_each(|level| self.out.builder.open_heading(level, String::new()));
                self.paragraph(lines);
            }
            PdfBlock::Table(_, lines) => self.table(lines),
            PdfBlock::Figure(_, figure) => self.figure(*figure),
        }
    }

    /// Begins each page up to this one.
    fn reach(&mut self, page: usize) {
        for index in self.pages..=page {
            if index > 0 {
                self.out.next_line();
            }
            let sheet = &self.sheets[index];
            sheet
                .label
                .iter()
                .for_each(|label| self.out.builder.marker(DocInline::PrintPage(label.clone())));
            let (code, fault, hint) = match sheet.fault {
                None => continue,
                Some(SheetFault::Damaged) => (Code::UnreadableFile, "is damaged, and is left out".to_owned(), "get a sound copy of the file"),
                Some(SheetFault::Overfull) => (Code::LimitExceeded, format!("has more than {PAGE_MARKS} letters and shapes; the rest of it is left out"), "simplify its drawings"),
                Some(SheetFault::Scan) => (Code::DroppedContent, "is only a picture, so that any text on it is left out".to_owned(), RECOGNISE),
                Some(SheetFault::RecognisedScan) => (Code::DroppedContent, "is a scan: only the text that was recognised is kept, which may have wrong moves, and its diagrams are left out".to_owned(), "check it against the page"),
            };
            self.out.report(code, format!("page {} {fault}", index + 1), hint);
        }
        self.pages = self.pages.max(page + 1);
    }

    /// Adds what is outside the flow of the pages before this one.
    fn finish_pages(&mut self, page: usize) {
        for index in self.finished..page {
            self.reach(index);
            for (label, lines) in std::mem::take(&mut self.notes[index]) {
                self.out.open(Level::Note(label));
                self.paragraph(lines.into_iter().map(|line| (index, line)).collect());
                self.out.close();
            }
            let sideways = std::mem::take(&mut self.sheets[index].sideways);
            self.words(
                sideways.into_iter().map(|word| (index, PlacedWord { is_spaced: true, ..word })),
            );
            if self.sheets[index].fault.is_some_and(|fault| fault != SheetFault::Scan) {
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
            if let (Some((_, last)), Some(first)) = (words.last_mut(), line.words.first_mut()) {
                self.vocabulary.join(last, first);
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
            if let Some(last) = last.as_ref().filter(|_| word.is_spaced) {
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

    fn table(&mut self, lines: Vec<PageLine>) {
        let has_header = lines[0].is_bold()
            && !lines[0].text().contains(|sign: char| sign.is_ascii_digit())
            && lines.get(1).is_some_and(|next| !is_bold(&next.words));
        self.out.open(Level::Table(Table { caption: Vec::new(), rows: Vec::new() }));
        for (index, row) in rows_of(lines).into_iter().enumerate() {
            self.out.open(Level::Row(Vec::new()));
            for cell in row {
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

    fn figure(&mut self, PlacedFigure { picture, grid, caption, .. }: PlacedFigure) {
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
                    grid_marks: grid.grid_marks,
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
