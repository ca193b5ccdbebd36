//! Blocks. What Markdown has no marks for becomes HTML, with Markdown inside it.

use super::chapters::{ChapterFile, RemarkedBlock};
use super::escape::{Hazards, comment, destination};
use super::fence::{attributes_of, fenced, known_fields};
use super::game::game_fence;
use super::inlines::{WrittenText, picture_markup};
use super::places::ChapterContext;
use crate::book::{Block, Diagram, Inline, Picture, Shown, plain_text};
use crate::slug::slug;
use crate::structure::{Alignment, Cell, Container, Heading, List, Table};

/// What a fence holds for a board of which nothing could be read.
/// It is an error until it is replaced.
const UNREAD_BOARD: &str = "(type the FEN of this diagram here)";

pub(crate) fn chapter_text(chapter: &ChapterFile, context: ChapterContext<'_>) -> String {
    let mut writer = MarkdownWriter { context };
    let mut parts = Parts::default();
    if chapter.is_recognised() {
        parts.push(comment("rotnbook:recognised"));
    }
    for RemarkedBlock { remarks, block } in &chapter.blocks {
        writer.add(&mut parts, block, remarks);
    }
    parts.joined() + "\n"
}

/// Blocks that follow each other.
#[derive(Default)]
struct Parts {
    texts: Vec<String>,
    ends_with_list: bool,
}

impl Parts {
    fn push(&mut self, text: String) {
        if !text.is_empty() {
            self.texts.push(text);
            self.ends_with_list = false;
        }
    }

    fn push_remarks(&mut self, remarks: &[String]) {
        for remark in remarks {
            self.push(comment(remark));
        }
    }

    /// Two lists in a row would be read as one.
    fn push_list(&mut self, text: String) {
        if self.ends_with_list {
            self.push(comment("another list"));
        }
        self.push(text);
        self.ends_with_list = true;
    }

    fn joined(&self) -> String {
        self.texts.join("\n\n")
    }
}

struct MarkdownWriter<'a> {
    context: ChapterContext<'a>,
}

impl MarkdownWriter<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        let mut parts = Parts::default();
        for block in blocks {
            self.add(&mut parts, block, &[]);
        }
        parts.joined()
    }

    fn add(&mut self, parts: &mut Parts, block: &Block, remarks: &[String]) {
        if !matches!(block, Block::Diagram(_)) {
            parts.push_remarks(remarks);
        }
        let text = match block {
            Block::Diagram(diagram) => return self.diagram(parts, diagram, remarks),
            Block::Heading(heading) => self.heading(heading),
            Block::Paragraph(_, content) => self.text(content).into_paragraph(),
            Block::Container(container) => match &**container {
                Container::List(list) if list.counter.is_none() => {
                    return parts.push_list(self.list(list));
                }
                Container::List(list) => self.lettered_list(list),
                Container::Group(_, blocks) => self.blocks(blocks),
                Container::Table(table) => self.table(table),
                Container::Quote(blocks) => prefixed(&self.blocks(blocks), "> ", "> "),
                Container::Definitions(all) => {
                    let mut lines = Vec::new();
                    for definition in all {
                        lines.push(self.element("dt", "", &definition.term));
                        lines.push(self.element("dd", "", &definition.meaning));
                    }
                    format!("<dl>\n{}\n</dl>", lines.join("\n"))
                }
                Container::Figure { body, caption } => {
                    let body = self.blocks(body);
                    self.figure(&body, caption)
                }
            },
            Block::Note(note) => {
                prefixed(&self.blocks(&note.blocks), &format!("[^{}]: ", note.label.number), "    ")
            }
            Block::Code(code) => fenced("code", code),
            Block::Rule => "* * *".to_owned(),
            Block::Game(game) => game_fence(game),
            // The heading before it gives it again.
            Block::GameTitle(_) => return,
            Block::Unreadable(source) if source.is_empty() => fenced("fen", UNREAD_BOARD),
            Block::Unreadable(source) => fenced("fen", source),
        };
        parts.push(text);
    }

    fn text(&mut self, content: &[Inline]) -> WrittenText {
        WrittenText::of(content, &mut self.context, Hazards::default())
    }

    fn heading(&mut self, Heading { level, id, content }: &Heading<Vec<Inline>>) -> String {
        let text = match &content[..] {
            // A title that the passes have made needs no protection.
            [Inline::Literal(title)] => self.text(&[Inline::Text((**title).clone())]),
            _ => {
                // Anchors go last, so that the line starts with what the heading says.
                let mut content = content.clone();
                content.sort_by_key(|inline| matches!(inline, Inline::Anchor(_)));
                self.text(&content)
            }
        };
        let mut line = format!("{} {}", "#".repeat(usize::from(*level)), text.on_one_line());
        if line.trim_end_matches('#').ends_with(' ') && line.ends_with('#') {
            line.insert(line.len() - 1, '\\');
        }
        if self.context.is_linked_to(id) && slug(&plain_text(content)) != *id {
            line += &format!(" {{#{id}}}");
        }
        let mut lines = text.comments;
        lines.push(line);
        lines.join("\n")
    }

    /// The remarks go straight before the position, since one may be about that.
    fn diagram(&mut self, parts: &mut Parts, diagram: &Diagram, remarks: &[String]) {
        let caption = diagram.caption.clone().unwrap_or_default();
        let mut picture_with = |alt: String, title: &str| {
            let own = diagram.picture.as_deref()?;
            let picture = Picture { alt, title: title.to_owned(), ..own.clone() };
            Some(picture_markup(&picture, &mut self.context))
        };
        let text = match &diagram.shown {
            Shown::Position(position) => {
                parts.push(picture_with(String::new(), "").unwrap_or_default());
                fenced(&format!("fen{}", attributes_of(diagram)), &known_fields(position))
            }
            Shown::AfterMoves => picture_with(caption, "[#]").unwrap_or_else(|| {
                let attributes = attributes_of(diagram);
                if attributes.is_empty() {
                    "[#]".to_owned()
                } else {
                    fenced(&format!("fen{attributes}"), "[#]")
                }
            }),
            Shown::Guesses | Shown::Nothing => {
                let picture = picture_with(String::new(), "").unwrap_or_default();
                if caption.is_empty() {
                    picture
                } else {
                    self.figure(&picture, &[Block::prose(diagram.title.clone())])
                }
            }
        };
        parts.push_remarks(remarks);
        parts.push(text);
        if let Some(address) = &diagram.link {
            parts.push(format!("[]({})", destination(address)));
        }
    }

    fn figure(&mut self, body: &str, caption: &[Block]) -> String {
        format!("<figure>\n\n{body}\n\n{}\n</figure>", self.element("figcaption", "", caption))
    }

    fn list(&mut self, list: &List<Block>) -> String {
        let mut items = Vec::new();
        for item in &list.items {
            let mark = item.number.map_or("- ".to_owned(), |number| format!("{number}. "));
            let mut text = self.blocks(&item.blocks);
            // The box of a task is the one place where such brackets are meant as markup.
            if matches!(item.blocks.first().map(Block::inlines), Some([Inline::Task { .. }, ..])) {
                text = text.trim_start_matches('\\').to_owned();
            }
            items.push(prefixed(&text, &mark, &" ".repeat(mark.len())));
        }
        let is_loose = items.iter().any(|item| item.contains("\n\n"));
        items.join(if is_loose { "\n\n" } else { "\n" })
    }

    fn lettered_list(&mut self, list: &List<Block>) -> String {
        let mut lines = vec![format!("<ol type=\"{}\">", list.counter.unwrap_or('1'))];
        for (count, item) in (1..).zip(&list.items) {
            let value = match item.number {
                Some(number) if number != count => format!(" value=\"{number}\""),
                _ => String::new(),
            };
            lines.push(self.element("li", &value, &item.blocks));
        }
        lines.join("\n") + "\n</ol>"
    }

    fn table(&mut self, table: &Table<Block>) -> String {
        if fits_in_bars(table) {
            return self.table_in_bars(table);
        }
        let mut lines = vec!["<table>".to_owned()];
        if !table.caption.is_empty() {
            lines.push(self.element("caption", "", &table.caption));
        }
        for row in &table.rows {
            lines.push("<tr>".to_owned());
            for cell in row {
                let mut spans = String::new();
                for (name, extra) in
                    [("colspan", cell.extra_span.0), ("rowspan", cell.extra_span.1)]
                {
                    if extra > 0 {
                        spans += &format!(" {name}=\"{}\"", extra + 1);
                    }
                }
                let tag = if cell.is_header { "th" } else { "td" };
                lines.push(self.element(tag, &spans, &cell.blocks));
            }
            lines.push("</tr>".to_owned());
        }
        lines.join("\n") + "\n</table>"
    }

    /// Markdown demands a header, so a table that has none gets an empty one.
    fn table_in_bars(&mut self, table: &Table<Block>) -> String {
        let hazards = Hazards { is_in_cell: true, ..Hazards::default() };
        let width = table.rows.iter().map(Vec::len).max().unwrap_or(1);
        let mut rows = Vec::new();
        for row in &table.rows {
            let mut cells = vec![String::new(); width];
            for (written, cell) in cells.iter_mut().zip(row) {
                let content = cell.blocks.first().map_or(&[][..], Block::inlines);
                let text = WrittenText::of(content, &mut self.context, hazards);
                *written = text.comments.concat() + &text.on_one_line();
            }
            rows.push(cells);
        }
        let first = table.rows.first().map_or(&[][..], Vec::as_slice);
        if !first.iter().any(|cell| cell.is_header) {
            rows.insert(0, vec![String::new(); width]);
        }
        let rule = |column: usize| match first.get(column).and_then(|cell| cell.alignment) {
            Some(Alignment::Centre) => ":-:".to_owned(),
            Some(Alignment::Right) => "--:".to_owned(),
            None => "---".to_owned(),
        };
        rows.insert(1, (0..width).map(rule).collect());
        let lines: Vec<_> = rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
        lines.join("\n")
    }

    /// Markdown inside HTML needs blank lines around it. Plain words do not.
    fn element(&mut self, tag: &str, attributes: &str, blocks: &[Block]) -> String {
        let text = self.blocks(blocks);
        let is_plain = matches!(blocks, [] | [Block::Paragraph(..)])
            && !text.contains(['\\', '*', '`', '[', '~', '\n', '<']);
        let gap = if is_plain { "" } else { "\n\n" };
        format!("<{tag}{attributes}>{gap}{text}{gap}</{tag}>")
    }
}

/// Whether Markdown's own table, whose cells are single lines between bars, can hold it.
fn fits_in_bars(table: &Table<Block>) -> bool {
    let is_simple = |cell: &Cell<Block>| {
        cell.extra_span == (0, 0) && matches!(cell.blocks[..], [] | [Block::Paragraph(..)])
    };
    let Some((first, rest)) = table.rows.split_first() else { return false };
    let has_whole_header = first.iter().all(|cell| cell.is_header || cell.blocks.is_empty());
    table.caption.is_empty()
        && table.rows.iter().flatten().all(is_simple)
        && (has_whole_header || !first.iter().any(|cell| cell.is_header))
        && !rest.iter().flatten().any(|cell| cell.is_header)
}

/// `text` with `first` before its first line, and `others` before the rest.
fn prefixed(text: &str, first: &str, others: &str) -> String {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let prefix = if lines.is_empty() { first } else { others };
        lines.push(if line.is_empty() {
            prefix.trim_end().into()
        } else {
            format!("{prefix}{line}")
        });
    }
    lines.join("\n")
}
