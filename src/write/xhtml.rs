//! Narrated blocks as markup that is both XHTML and HTML.

use super::escape::escape;
use super::{Edition, svg};
use crate::book::{
    Alignment, Asset, Block, Cell, Figure, Group, GroupKind, Heading, Inline, Link, List, Picture,
    Role, SpokenMove, Style, Table, Target, plain_text, web_address,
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

    fn figure(&mut self, figure: &Figure) {
        self.put(["<figure class=\"diagram\""]);
        if let Some(fen) = figure.fen.as_ref().filter(|_| self.flavour == Flavour::Site) {
            self.attribute("data-fen", fen);
            self.put([figure.view.fold_wb("", " data-view=\"black\"")]);
        }
        self.put([">\n<figcaption>"]);
        self.inlines(&figure.caption);
        self.put(["</figcaption>\n"]);
        if self.edition.with_pictures {
            self.board_picture(figure);
        }
        self.put(["<div class=\"description\""]);
        self.tag_language();
        self.put([">\n"]);
        let description = &figure.description;
        self.element("p", &description.status);
        for (label, men) in &description.sides {
            self.element("p", label);
            if !men.is_empty() {
                self.put(["<ul>\n"]);
                men.iter().for_each(|kind| self.element("li", kind));
                self.put(["</ul>\n"]);
            }
        }
        self.element("p", &description.notes.join(" "));
        figure
            .link
            .iter()
            .for_each(|link| self.paragraph(Role::Signpost, std::slice::from_ref(link)));
        self.put(["</div>\n<pre class=\"rotn\">"]);
        self.text(&figure.rotn);
        self.put(["</pre>\n</figure>\n"]);
    }

    fn element(&mut self, tag: &str, text: &str) {
        if !text.is_empty() {
            self.put(["<", tag, ">"]);
            self.text(text);
            self.put(["</", tag, ">\n"]);
        }
    }

    fn board_picture(&mut self, figure: &Figure) {
        self.put(["<img"]);
        if let Some(asset) = figure.picture.as_ref().and_then(|picture| picture.asset.as_ref()) {
            self.asset(asset);
        } else {
            let name = format!("boards/{}.{}.svg", self.name, self.body.drawings.len() + 1);
            self.attribute("src", &name);
            self.body.drawings.push((name, svg::draw(&figure.board, figure.view, &figure.marks)));
        }
        self.attribute("alt", &self.edition.speaker.pack.position.picture);
        self.tag_language();
        self.put(["/>\n"]);
    }

    fn asset(&mut self, asset: &Asset) {
        self.attribute("src", &asset.name);
        self.body.assets.push(asset.clone());
    }

    fn inlines(&mut self, content: &[Inline]) {
        for inline in content {
            match inline {
                Inline::Words(words) if !self.foreign.is_empty() => {
                    self.put(["<span"]);
                    self.tag_language();
                    self.put([">"]);
                    self.text(words);
                    self.put(["</span>"]);
                }
                Inline::Space => self.body.markup.push(' '),
                Inline::Break => self.put(["<br/>"]),
                Inline::Move(spoken) => self.spoken_move(spoken),
                Inline::Styled(style, content) => self.styled(*style, content),
                Inline::Link(link) => self.link(link),
                Inline::Picture(picture) => self.picture(picture),
                Inline::Anchor(id) => {
                    self.put(["<span"]);
                    self.id(id);
                    self.put(["></span>"]);
                }
                _ => self.text(inline.own_text()),
            }
        }
    }

    fn styled(&mut self, style: Style, content: &[Inline]) {
        let tag = match style {
            Style::Emphasis => "em",
            Style::Strong => "strong",
            Style::Code => "code",
            Style::Deleted => "del",
            Style::Inserted => "u",
            Style::Marked => "mark",
            Style::Subscript => "sub",
            Style::Superscript => "sup",
        };
        self.put(["<", tag, ">"]);
        self.inlines(content);
        self.put(["</", tag, ">"]);
    }

    fn spoken_move(&mut self, spoken: &SpokenMove) {
        self.put(["<span class=\"move\""]);
        if let Some(uci) = spoken.uci {
            self.put([" data-uci=\""]);
            uci.append_to_string(&mut self.body.markup);
            self.put(["\""]);
        }
        if let Some([before, after]) =
            spoken.fens.as_deref().filter(|_| self.flavour == Flavour::Site)
        {
            // Most moves follow the one before them, and pages are large enough already.
            if *before != self.last_fen {
                self.put([" data-before=\"", before, "\""]);
            }
            self.put([" data-fen=\"", after, "\""]);
            self.last_fen.clone_from(after);
        }
        self.tag_language();
        self.put([">"]);
        self.text(&spoken.words);
        self.put(["</span>"]);
    }

    fn link(&mut self, link: &Link) {
        let is_dead =
            matches!(link.target, Target::Nowhere | Target::Unresolved(_) | Target::Wiki(_));
        if self.is_in_link || is_dead {
            return self.inlines(&link.content);
        }
        self.put(["<a"]);
        match &link.target {
            Target::Web(address) => self.attribute("href", address),
            Target::Here(id) => self.mark_link("", id),
            Target::File(index, id) => self.mark_link(&index.to_string(), id),
            Target::NumberedNote { number, is_first_call } => {
                self.mark_link("", &format!("note.{number}"));
                self.semantics("noteref");
                if *is_first_call {
                    self.id(&format!("call.{number}"));
                }
            }
            Target::NoteCall(number) => {
                self.mark_link("", &format!("call.{number}"));
                self.semantics("backlink");
            }
            Target::Nowhere | Target::Unresolved(_) | Target::Wiki(_) | Target::Note(_) => {}
        }
        self.put([">"]);
        self.is_in_link = true;
        self.inlines(&link.content);
        self.is_in_link = false;
        self.put(["</a>"]);
    }

    fn mark_link(&mut self, file: &str, id: &str) {
        self.body.has_links = true;
        self.body.markup.push(LINK_MARK);
        self.put([file, "#", id]);
        self.body.markup.push(LINK_MARK);
    }

    fn picture(&mut self, picture: &Picture) {
        let words = &self.edition.speaker.pack.book;
        if let Some(asset) = picture.asset.as_ref().filter(|_| self.edition.with_pictures) {
            self.put(["<img"]);
            self.asset(asset);
            self.attribute(
                "alt",
                if picture.alt.is_empty() { &words.undescribed_picture } else { &picture.alt },
            );
            if !picture.title.is_empty() && picture.title != picture.alt {
                self.attribute("title", &picture.title);
            }
            return self.put(["/>"]);
        }
        // A remote picture is never fetched, but the reader may follow a link to it.
        let target = Some(&picture.key)
            .filter(|key| key.contains("//"))
            .and_then(|key| web_address(key))
            .map_or(Target::Nowhere, Target::Web);
        self.put(["<span class=\"picture\">"]);
        self.inlines(&[Inline::link(
            target,
            Inline::Words(super::text::picture_in_words(picture, self.edition)),
        )]);
        self.put(["</span>"]);
    }
}
