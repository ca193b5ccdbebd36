//! Narrated blocks as markup that is both XHTML and HTML.

mod figure;
mod inline;

use super::Edition;
use super::escape::escape;
use crate::book::{
    Alignment, Asset, Block, Cell, Group, GroupKind, Heading, Inline, List, Role, Table, plain_text,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flavour {
    Epub,
    Site,
}

/// Stands before and after the target of a link whose page is not yet known. Escaping removes
/// this character from all text.
pub(super) const LINK_MARK: char = '\u{1}';

/// The body of one page, and what it refers to.
#[derive(Debug, Default)]
pub(super) struct Body {
    pub(super) markup: String,
    pub(super) ids: Vec<String>,
    /// The level, id and text of each heading of the author's or of a game.
    pub(super) headings: Vec<(u8, String, String)>,
    /// The name and the content of each board that we drew.
    pub(super) drawings: Vec<(String, String)>,
    pub(super) assets: Vec<Asset>,
    pub(super) has_links: bool,
}

pub(super) struct Renderer<'a> {
    edition: Edition<'a>,
    flavour: Flavour,
    /// The attributes that tag our own wording, where the book is in another language.
    foreign: String,
    /// The page's name, from which its drawings take theirs.
    pub(super) name: String,
    pub(super) body: Body,
    /// The FEN that the last move or figure showed.
    last_fen: String,
    is_in_link: bool,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(edition: Edition<'a>, flavour: Flavour, name: String) -> Self {
        let foreign = edition
            .foreign_language()
            .map(|tag| format!(r#" lang="{tag}" xml:lang="{tag}""#))
            .unwrap_or_default();
        Self {
            edition,
            flavour,
            foreign,
            name,
            body: Body::default(),
            last_fen: String::new(),
            is_in_link: false,
        }
    }

    fn put<const N: usize>(&mut self, markup: [&str; N]) {
        markup.iter().for_each(|markup| self.body.markup.push_str(markup));
    }

    fn text(&mut self, text: &str) {
        escape(&mut self.body.markup, text);
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.put([" ", name, "=\""]);
        self.text(value);
        self.put(["\""]);
    }

    fn id(&mut self, id: &str) {
        self.attribute("id", id);
        self.body.ids.push(id.to_owned());
    }

    fn tag_language(&mut self) {
        self.body.markup.push_str(&self.foreign);
    }

    /// What an element is, for assistive technology and for reading systems.
    fn semantics(&mut self, kind: &str) {
        self.put([" role=\"doc-", kind, "\""]);
        if self.flavour == Flavour::Epub {
            self.attribute("epub:type", kind);
        }
    }

    pub(super) fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(heading) => self.heading(heading),
            Block::Paragraph(role, content) => self.paragraph(*role, content),
            Block::List(list) => self.list(list),
            Block::Table(table) => self.table(table),
            Block::Group(group) => self.group(group),
            Block::Figure(figure) => self.figure(figure),
            Block::Code(code) => {
                self.put(["<pre><code>"]);
                self.text(code);
                self.put(["</code></pre>\n"]);
            }
            Block::Rule => self.put(["<hr/>\n"]),
            // The narrator has replaced these.
            Block::Diagram(_) | Block::Game(_) => {}
        }
    }

    fn heading(&mut self, Heading { level, id, content }: &Heading) {
        let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][usize::from((*level).clamp(1, 6) - 1)];
        self.put(["<", tag]);
        self.id(id);
        self.put([">"]);
        self.inlines(content);
        self.put(["</", tag, ">\n"]);
        // A list of contents full of "Solution" helps nobody.
        if !id.starts_with("solution.") {
            self.body.headings.push((*level, id.clone(), plain_text(content)));
        }
    }

    fn paragraph(&mut self, role: Role, content: &[Inline]) {
        if let [Inline::Anchor(id)] = content {
            self.put(["<div"]);
            self.id(id);
            return self.put(["></div>\n"]);
        }
        self.put([match role {
            Role::Prose => "<p>",
            Role::Score => "<p class=\"score\">",
            Role::Title => "<p class=\"title\">",
            Role::Facts => "<p class=\"facts\">",
            Role::Result => "<p class=\"result\">",
            Role::Signpost => "<p class=\"signpost\">",
        }]);
        self.inlines(content);
        self.put(["</p>\n"]);
    }

    /// The blocks of an item or a cell, where a lone paragraph needs no element of its own.
    fn tight(&mut self, blocks: &[Block]) {
        match blocks {
            [Block::Paragraph(Role::Prose, content)] => self.inlines(content),
            _ => blocks.iter().for_each(|block| self.block(block)),
        }
    }

    fn list(&mut self, list: &List) {
        let tag = if list.items.iter().any(|item| item.number.is_some()) { "ol" } else { "ul" };
        self.put(["<", tag, if list.is_bare { " class=\"moves\">\n" } else { ">\n" }]);
        for (count, item) in (1..).zip(&list.items) {
            self.put(["<li"]);
            if let Some(number) = item.number.filter(|&number| number != count) {
                self.attribute("value", &number.to_string());
            }
            self.put([">"]);
            self.tight(&item.blocks);
            self.put(["</li>\n"]);
        }
        self.put(["</", tag, ">\n"]);
    }

    fn table(&mut self, table: &Table) {
        self.put(["<table>\n"]);
        for (index, row) in table.rows.iter().enumerate() {
            self.put(["<tr>"]);
            row.iter().for_each(|cell| self.cell(cell, if index == 0 { "col" } else { "row" }));
            self.put(["</tr>\n"]);
        }
        self.put(["</table>\n"]);
    }

    fn cell(&mut self, cell: &Cell, scope: &str) {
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

    fn group(&mut self, group: &Group) {
        let (tag, class) = match group.kind {
            GroupKind::Quote => ("blockquote", ""),
            GroupKind::Variation => ("div", " class=\"variation\""),
            GroupKind::Unreadable => ("div", " class=\"unreadable\""),
            GroupKind::Note(_) | GroupKind::NumberedNote { .. } => ("aside", " class=\"note\""),
        };
        self.put(["<", tag, class]);
        if let GroupKind::NumberedNote { number, .. } = group.kind {
            self.id(&format!("note.{number}"));
            self.semantics("footnote");
        }
        self.put([">\n"]);
        group.blocks.iter().for_each(|block| self.block(block));
        self.put(["</", tag, ">\n"]);
    }
}
