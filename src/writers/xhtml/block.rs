//! Blocks.

use super::cues::TimedText;
use super::renderer::{BodyHeading, Flavour, Renderer};
use crate::language::Direction;
use crate::script::{Aside, ScriptBlock, ScriptInline, script_text};
use crate::structure::{
    Alignment, Cell, Container, Definition, Heading, List, ParagraphRole, Table,
};

impl Renderer<'_> {
    pub(in crate::writers) fn block(&mut self, block: &ScriptBlock) {
        match block {
            ScriptBlock::Heading(heading) => self.heading(heading),
            ScriptBlock::Paragraph(role, content) => self.paragraph(*role, content),
            ScriptBlock::Container(container) => self.container(container),
            ScriptBlock::Aside(aside, blocks) => self.aside(aside, blocks),
            ScriptBlock::Figure(figure) => self.figure(figure),
            ScriptBlock::Code(code) => {
                self.put(["<pre><code>"]);
                self.passage(&[ScriptInline::text(code)], false);
                self.put(["</code></pre>\n"]);
            }
            ScriptBlock::Listing(listing) => self
                .body
                .headings
                .last_mut()
                .into_iter()
                .for_each(|last| last.listing = Some((**listing).clone())),
            ScriptBlock::Chart(chart) if self.flavour == Flavour::Site => {
                self.body.charts.push((**chart).clone())
            }
            ScriptBlock::Chart(_) => {}
            ScriptBlock::Rule => self.put(["<hr/>\n"]),
        }
    }

    fn heading(&mut self, Heading { level, id, content }: &Heading<Vec<ScriptInline>>) {
        let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][usize::from((*level).clamp(1, 6) - 1)];
        // Inside a heading, the number of a page would become a part of its name.
        let (pages, content): (Vec<_>, Vec<_>) = content
            .iter()
            .cloned()
            .partition(|inline| matches!(inline, ScriptInline::PrintPage(_)));
        self.inlines(&pages);
        self.put(["<", tag]);
        self.id(id);
        self.direction(&content);
        self.put([">"]);
        // A list of contents full of "Solution" helps nobody.
        if !id.starts_with("solution.") {
            self.body.headings.push(BodyHeading {
                level: *level,
                id: id.clone(),
                text: script_text(&content),
                listing: None,
            });
        }
        self.passage(&content, false);
        self.put(["</", tag, ">\n"]);
    }

    pub(super) fn paragraph(&mut self, role: ParagraphRole, content: &[ScriptInline]) {
        if let [ScriptInline::Anchor(id)] = content {
            self.put(["<div"]);
            self.id(id);
            return self.put(["></div>\n"]);
        }
        self.put([match role {
            ParagraphRole::Prose => "<p",
            ParagraphRole::Score => "<p class=\"score\"",
            ParagraphRole::Title => "<p class=\"title\"",
            ParagraphRole::Facts => "<p class=\"facts\"",
            ParagraphRole::Result => "<p class=\"result\"",
            ParagraphRole::Signpost => "<p class=\"signpost\"",
        }]);
        // A screen reader follows a link only to an element that has text.
        let content = match content {
            [ScriptInline::Anchor(id), rest @ ..] => {
                self.id(id);
                rest
            }
            _ => content,
        };
        // Nobody looks for the words of a bare score, which are most of a collection.
        let is_wanted = match role {
            ParagraphRole::Signpost | ParagraphRole::Result => false,
            ParagraphRole::Score => content.iter().any(has_authors_words),
            _ => true,
        };
        if is_wanted {
            self.searchable_line(content);
        }
        self.direction(content);
        self.put([">"]);
        self.passage(content, role == ParagraphRole::Score);
        self.put(["</p>\n"]);
    }

    /// Gives a paragraph the direction of its text, if all of that runs against the book's.
    fn direction(&mut self, content: &[ScriptInline]) {
        let (mut against, mut along): (Option<Direction>, bool) = (None, false);
        for inline in content {
            inline.walk(&mut |inline| {
                if let ScriptInline::Text(text, format) = inline {
                    let direction = format.as_ref().and_then(|format| format.direction);
                    against = against.or(direction);
                    along = along || direction.is_none() && text.contains(char::is_alphabetic);
                }
            });
        }
        if let Some(direction) = against.filter(|_| !along) {
            self.attribute("dir", direction.name());
        }
    }

    fn container(&mut self, container: &Container<ScriptBlock>) {
        match container {
            Container::List(list) => self.list(list),
            Container::Table(table) => self.table(table),
            Container::Group(_, blocks) => blocks.iter().for_each(|block| self.block(block)),
            Container::Quote(blocks) => {
                self.put(["<blockquote>\n"]);
                blocks.iter().for_each(|block| self.block(block));
                self.put(["</blockquote>\n"]);
            }
            Container::Definitions(all) => {
                self.put(["<dl>\n"]);
                for Definition { term, meaning } in all {
                    self.tight_element("dt", term);
                    self.tight_element("dd", meaning);
                }
                self.put(["</dl>\n"]);
            }
            Container::Figure { body, caption } => {
                self.put(["<figure"]);
                self.enter("figure");
                self.put([">\n"]);
                body.iter().for_each(|block| self.block(block));
                self.tight_element("figcaption", caption);
                self.put(["</figure>\n"]);
                self.leave();
            }
        }
    }

    fn tight_element(&mut self, tag: &str, blocks: &[ScriptBlock]) {
        self.put(["<", tag, ">"]);
        self.tight(blocks);
        self.put(["</", tag, ">\n"]);
    }

    /// The blocks of an item or a cell, where a lone paragraph needs no element of its own.
    fn tight(&mut self, blocks: &[ScriptBlock]) {
        match blocks {
            [ScriptBlock::Paragraph(ParagraphRole::Prose, content)] => {
                self.searchable_line(content);
                self.passage(content, false);
            }
            _ => blocks.iter().for_each(|block| self.block(block)),
        }
    }

    fn list(&mut self, list: &List<ScriptBlock>) {
        let tag = if list.items.iter().any(|item| item.number.is_some()) { "ol" } else { "ul" };
        self.put(["<", tag]);
        list.counter.iter().for_each(|counter| self.attribute("type", &counter.to_string()));
        self.enter("list");
        self.put([if list.is_bare { " class=\"moves\">\n" } else { ">\n" }]);
        for (count, item) in (1..).zip(&list.items) {
            self.put(["<li"]);
            if let Some(number) = item.number.filter(|&number| number != count) {
                self.attribute("value", &number.to_string());
            }
            self.put([">"]);
            if self.is_narrated {
                self.item_number = item.number.map(|number| list.label(number) + ": ");
            }
            self.tight(&item.blocks);
            self.item_number = None;
            self.put(["</li>\n"]);
        }
        self.put(["</", tag, ">\n"]);
        self.leave();
    }

    fn table(&mut self, table: &Table<ScriptBlock>) {
        self.put(["<table"]);
        self.enter("table");
        self.put([">\n"]);
        if !table.caption.is_empty() {
            self.tight_element("caption", &table.caption);
        }
        for row in &table.rows {
            let heads_columns = row.iter().all(|cell| cell.is_header || cell.blocks.is_empty());
            self.put(["<tr>"]);
            row.iter().for_each(|cell| self.cell(cell, if heads_columns { "col" } else { "row" }));
            self.put(["</tr>\n"]);
        }
        self.put(["</table>\n"]);
        self.leave();
    }

    fn cell(&mut self, cell: &Cell<ScriptBlock>, scope: &str) {
        let tag = if cell.is_header && !cell.blocks.is_empty() { "th" } else { "td" };
        self.put(["<", tag]);
        if tag == "th" {
            self.attribute("scope", scope);
        }
        for (name, extra) in [("colspan", cell.extra_span.0), ("rowspan", cell.extra_span.1)]
            .into_iter()
            .filter(|(_, extra)| *extra > 0)
        {
            self.attribute(name, &(extra + 1).to_string());
        }
        self.put([match cell.alignment {
            Some(Alignment::Centre) => " class=\"centre\">",
            Some(Alignment::Right) => " class=\"right\">",
            None => ">",
        }]);
        self.tight(&cell.blocks);
        self.put(["</", tag, ">"]);
    }

    fn aside(&mut self, aside: &Aside, blocks: &[ScriptBlock]) {
        let (tag, class) = match aside {
            Aside::Variation => ("div", "variation"),
            Aside::Solution(_) => ("div", "solution"),
            Aside::Unreadable => ("div", "unreadable"),
            Aside::Note { .. } => ("aside", "note"),
        };
        self.put(["<", tag, " class=\"", class, "\""]);
        match aside {
            // EPUB has no word for a variation. A sidebar can be skipped, and an aside escaped.
            Aside::Variation => self.enter("sidebar aside"),
            Aside::Solution(Some(name)) if self.flavour == Flavour::Site => {
                self.attribute("data-name", name)
            }
            Aside::Note { number } => {
                let id = format!("note.{number}");
                self.id(&id);
                self.semantics("footnote");
                if self.is_narrated {
                    self.body.cues.push(TimedText::Enter { id, kind: "footnote".into() });
                }
            }
            _ => {}
        }
        self.put([">\n"]);
        blocks.iter().for_each(|block| self.block(block));
        self.put(["</", tag, ">\n"]);
        if matches!(aside, Aside::Variation | Aside::Note { .. }) {
            self.leave();
        }
    }
}

fn has_authors_words(inline: &ScriptInline) -> bool {
    matches!(inline, ScriptInline::Text(text, _) if text.contains(char::is_alphabetic))
        || inline.children().iter().any(has_authors_words)
}
