//! Writes the markup of one page, a block at a time.

use std::borrow::Cow;
use std::sync::Arc;

use shakmaty::uci::UciMove;

use super::body::{Body, BodyDiagram, BodyHeading, Flavour, ShownFigure, ShownMove};
use super::cues::{Recitation, TimedText};
use super::recital::{Recited, Sentence, recital};
use crate::chess::Mark;
use crate::language::Direction;
use crate::script::{
    Aside, Figure, Illustration, PieceKind, Score, ScoreJoint, ScorePiece, ScriptBlock,
    ScriptInline, ScriptLink, SpokenMove, script_text,
};
use crate::source::{Asset, squeezed};
use crate::stand_ins::LINK_MARK;
use crate::structure::{
    Alignment, Cell, Container, Definition, Heading, List, ParagraphRole, PrintPage, RunFormat,
    Style, Table, Target,
};
use crate::writers::edition::Edition;
use crate::writers::escape::escape;
use crate::writers::svg;

pub(in crate::writers) struct Renderer<'a> {
    edition: Edition<'a>,
    flavour: Flavour,
    /// The attributes that tag our own wording, where the book is in another language.
    foreign: String,
    /// The page's name, from which its drawings take theirs.
    name: String,
    body: Body,
    is_in_link: bool,
    is_narrated: bool,
    /// How many ids the cues have taken.
    cue_ids: usize,
    /// The number of a list item, which is shown but is no part of its text.
    item_number: Option<String>,
}

impl<'a> Renderer<'a> {
    pub(in crate::writers) fn new(edition: Edition<'a>, flavour: Flavour, name: String) -> Self {
        // No language that has a pack runs from right to left.
        let direction = if edition.metadata.is_right_to_left { r#" dir="ltr""# } else { "" };
        let foreign = edition
            .foreign_language()
            .map(|tag| format!(r#" lang="{tag}" xml:lang="{tag}"{direction}"#))
            .unwrap_or_default();
        Self {
            edition,
            flavour,
            foreign,
            name,
            body: Body::default(),
            is_narrated: edition.is_narrated && flavour == Flavour::Epub,
            cue_ids: 0,
            item_number: None,
            is_in_link: false,
        }
    }

    pub(in crate::writers) fn markup_length(&self) -> usize {
        self.body.markup.len()
    }

    pub(in crate::writers) fn reserve(&mut self, bytes: usize) {
        self.body.markup.reserve(bytes);
    }

    /// Returns the name and the body of the page, and goes on with the one called `next`.
    pub(in crate::writers) fn turn_page(&mut self, next: String) -> (String, Body) {
        self.cue_ids = 0;
        (std::mem::replace(&mut self.name, next), std::mem::take(&mut self.body))
    }

    /// Inlined, each constant piece is copied with no call.
    #[inline(always)]
    fn put<const N: usize>(&mut self, markup: [&str; N]) {
        for piece in markup {
            self.body.markup.push_str(piece);
        }
    }

    fn text(&mut self, text: &str) {
        escape(&mut self.body.markup, text);
    }

    /// Notes a block for the search to find and to quote.
    fn searchable_line(&mut self, content: &[ScriptInline]) {
        if self.flavour == Flavour::Site {
            let section = self.body.headings.len();
            self.body.words.resize(section + 1, String::new());
            let words = &mut self.body.words[section];
            match content {
                [ScriptInline::Text(only, _)] => words.push_str(&squeezed(only)),
                _ => words.push_str(&script_text(content)),
            }
            words.push('\n');
        }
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
        if !self.foreign.is_empty() {
            self.body.markup.push_str(&self.foreign);
        }
    }

    /// What an element is, for assistive technology and for reading systems.
    fn semantics(&mut self, kind: &str) {
        self.put([" role=\"doc-", kind, "\""]);
        if self.flavour == Flavour::Epub {
            self.attribute("epub:type", kind);
        }
    }
}

/// Blocks.
impl Renderer<'_> {
    pub(in crate::writers) fn block(&mut self, block: &ScriptBlock) {
        match block {
            ScriptBlock::Heading(heading) => self.heading(heading),
            ScriptBlock::Paragraph(role, content) => self.paragraph(*role, content),
            ScriptBlock::Score(score) => self.score(score),
            ScriptBlock::Container(container) => self.container(container),
            ScriptBlock::Aside(aside, blocks) => self.aside(aside, blocks),
            ScriptBlock::Figure(figure) => self.figure(figure),
            ScriptBlock::Code(code) => {
                self.put(["<pre><code>"]);
                self.passage(&[ScriptInline::text(code)], false);
                self.put(["</code></pre>\n"]);
            }
            ScriptBlock::Listing(listing) => {
                if let Some(last) = self.body.headings.last_mut() {
                    last.listing = Some(Arc::clone(listing));
                }
            }
            ScriptBlock::Chart(chart) if self.flavour == Flavour::Site => {
                self.body.charts.push((**chart).clone())
            }
            ScriptBlock::Chart(_) => {}
            ScriptBlock::Rule => self.put(["<hr/>\n"]),
        }
    }

    fn blocks(&mut self, blocks: &[ScriptBlock]) {
        for block in blocks {
            self.block(block);
        }
    }

    fn heading(&mut self, Heading { level, id, content }: &Heading<Vec<ScriptInline>>) {
        let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][usize::from((*level).clamp(1, 6) - 1)];
        // Inside a heading, the number of a page would become a part of its name.
        let is_page = |inline: &ScriptInline| matches!(inline, ScriptInline::PrintPage(_));
        let mut content = Cow::from(content);
        if content.iter().any(is_page) {
            let pages: Vec<_> = content.to_mut().extract_if(.., |own| is_page(own)).collect();
            self.inlines(&pages);
        }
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

    fn paragraph(&mut self, role: ParagraphRole, content: &[ScriptInline]) {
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
            _ if self.flavour == Flavour::Epub => false,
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

    fn score(&mut self, score: &Score) {
        let is_plain =
            self.flavour == Flavour::Epub && !self.is_narrated && self.foreign.is_empty();
        for row in score.rows() {
            if is_plain {
                self.plain_row(score, row);
            } else {
                self.paragraph(ParagraphRole::Score, &score.inlines(row));
            }
        }
    }

    /// A row that needs nothing for a board, a search, a narrator or another language.
    fn plain_row(&mut self, score: &Score, row: &[ScorePiece]) {
        self.put(["<p class=\"score\">"]);
        for piece in row {
            if piece.joint == ScoreJoint::Space {
                self.put([" "]);
            }
            let uci = match piece.kind {
                PieceKind::Words | PieceKind::Quotation => {
                    self.text(score.words_of(piece));
                    continue;
                }
                PieceKind::Move(uci) => uci,
                PieceKind::ChartedMove(uci, ..) => Some(uci),
            };
            self.start_move(uci);
            self.end_move(uci, score.words_of(piece));
        }
        self.put(["</p>\n"]);
    }

    /// Gives a paragraph the direction of its text, if all of that runs against the book's.
    fn direction(&mut self, content: &[ScriptInline]) {
        let may_differ = |inline: &ScriptInline| {
            matches!(
                inline,
                ScriptInline::Text(_, Some(_)) | ScriptInline::Styled(..) | ScriptInline::Link(_)
            )
        };
        if !content.iter().any(may_differ) {
            return;
        }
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
        if !along && let Some(direction) = against {
            self.attribute("dir", direction.name());
        }
    }

    fn container(&mut self, container: &Container<ScriptBlock>) {
        match container {
            Container::List(list) => self.list(list),
            Container::Table(table) => self.table(table),
            Container::Group(_, blocks) => self.blocks(blocks),
            Container::Quote(blocks) => {
                self.put(["<blockquote>\n"]);
                self.blocks(blocks);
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
                self.blocks(body);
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
            _ => self.blocks(blocks),
        }
    }

    fn list(&mut self, list: &List<ScriptBlock>) {
        let tag = if list.items.iter().any(|item| item.number.is_some()) { "ol" } else { "ul" };
        self.put(["<", tag]);
        if let Some(counter) = list.counter {
            self.attribute("type", &counter.to_string());
        }
        self.enter("list");
        self.put([if list.is_bare { " class=\"moves\">\n" } else { ">\n" }]);
        for (count, item) in (1..).zip(&list.items) {
            self.put(["<li"]);
            if let Some(number) = item.number.filter(|&number| number != count) {
                self.attribute("value", itoa::Buffer::new().format(number));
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
            for cell in row {
                self.cell(cell, if heads_columns { "col" } else { "row" });
            }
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
        for (name, extra) in [("colspan", cell.extra_span.0), ("rowspan", cell.extra_span.1)] {
            if extra > 0 {
                self.attribute(name, &(extra + 1).to_string());
            }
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
        self.blocks(blocks);
        self.put(["</", tag, ">\n"]);
        if matches!(aside, Aside::Variation | Aside::Note { .. }) {
            self.leave();
        }
    }
}

/// Diagrams: caption, picture, description and ROTN.
impl Renderer<'_> {
    fn figure(&mut self, figure: &Figure) {
        self.put(["<figure class=\"diagram\""]);
        if self.flavour == Flavour::Site
            && let Some(fen) = &figure.fen
        {
            self.attribute("data-fen", fen);
            self.put([figure.view.fold_wb("", " data-view=\"black\"")]);
            if !figure.marks.is_empty() {
                let mark =
                    |mark: &Mark| format!("{}{}{}", mark.from, mark.to, svg::colour(mark.hue));
                self.attribute(
                    "data-marks",
                    &Vec::from_iter(figure.marks.iter().map(mark)).join(" "),
                );
            }
        }
        if self.flavour == Flavour::Site {
            if figure.is_exercise {
                self.put([" data-exercise=\"\""]);
            }
            self.body
                .figures
                .push(figure.tie.map(|tie| ShownFigure { tie, board: figure.board.clone() }));
        }
        self.enter("figure");
        self.put([">\n<figcaption"]);
        self.id(&figure.id);
        self.put([">"]);
        if figure.is_listed {
            let (name, section) = (figure.listed_name(), self.body.headings.len());
            self.body.diagrams.push(BodyDiagram { id: figure.id.clone(), name, section });
        } else if figure.caption.iter().any(|inline| matches!(inline, ScriptInline::Text(..))) {
            self.searchable_line(&figure.caption);
        }
        self.passage(&figure.caption, false);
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
            // A screen reader stops at each item, and says "bullet". A narrator pauses there,
            // as it should.
            if self.flavour == Flavour::Site {
                self.element("p", format!("{label} {}", men.text).trim_end());
                continue;
            }
            self.element("p", label);
            if !men.text.is_empty() {
                self.put(["<ul"]);
                self.enter("list");
                self.put([">\n"]);
                for kind in men.sentences() {
                    self.element("li", kind);
                }
                self.put(["</ul>\n"]);
                self.leave();
            }
        }
        self.element("p", &description.notes.join(" "));
        if let Some(link) = &figure.link {
            self.paragraph(ParagraphRole::Signpost, std::slice::from_ref(link));
        }
        let direction = if self.edition.metadata.is_right_to_left { " dir=\"ltr\"" } else { "" };
        self.put(["</div>\n"]);
        if let Some(rotn) = &figure.rotn {
            self.put(["<pre class=\"rotn\"", direction, ">"]);
            self.text(rotn);
            self.put(["</pre>\n"]);
        }
        if let Some(fen) = &figure.printed_fen {
            self.put(["<pre class=\"fen\"", direction, ">", fen, "</pre>\n"]);
        }
        self.put(["</figure>\n"]);
        self.leave();
    }

    fn element(&mut self, tag: &str, text: &str) {
        if !text.is_empty() {
            self.put(["<", tag]);
            self.say_for_element(text);
            self.put([">"]);
            self.text(text);
            self.put(["</", tag, ">\n"]);
        }
    }

    fn board_picture(&mut self, figure: &Figure) {
        self.put(["<img"]);
        if let Some(asset) = &figure.picture {
            self.asset(asset);
        } else {
            let name = format!("boards/{}.{}.svg", self.name, self.body.drawings.len() + 1);
            self.attribute("src", &name);
            self.body.drawings.push((name, svg::draw(&figure.board, figure.view, &figure.marks)));
        }
        let name = figure.name();
        self.attribute("alt", &name);
        self.say_for_element(&name);
        self.tag_language();
        self.put(["/>\n"]);
    }

    fn asset(&mut self, asset: &Asset) {
        self.attribute("src", &asset.name);
        self.body.assets.push(asset.clone());
    }
}

/// Running text, with its moves, links and pictures.
impl Renderer<'_> {
    fn inlines(&mut self, content: &[ScriptInline]) {
        for inline in content {
            match inline {
                ScriptInline::Words(words) if !self.foreign.is_empty() => {
                    self.put(["<span"]);
                    self.tag_language();
                    self.put([">"]);
                    self.text(words);
                    self.put(["</span>"]);
                }
                ScriptInline::Space => self.body.markup.push(' '),
                ScriptInline::Break => self.put(["<br/>"]),
                ScriptInline::Move(spoken) => self.spoken_move(spoken),
                ScriptInline::Styled(style, content) => {
                    self.styled(*style, |renderer| renderer.inlines(content))
                }
                ScriptInline::Link(link) => {
                    self.link(link, |renderer| renderer.inlines(&link.content))
                }
                ScriptInline::Picture(picture) => self.picture(picture),
                ScriptInline::Anchor(id) => {
                    self.put(["<span"]);
                    self.id(id);
                    self.put(["></span>"]);
                }
                ScriptInline::PrintPage(page) => self.print_page(page),
                ScriptInline::Text(text, Some(format)) => self.foreign_text(text, format),
                ScriptInline::Text(text, None) | ScriptInline::Words(text) => self.text(text),
            }
        }
    }

    fn foreign_text(&mut self, text: &str, format: &RunFormat) {
        self.put(["<span"]);
        if let Some(language) = &format.language {
            self.attribute("lang", language);
            self.attribute("xml:lang", language);
        }
        if let Some(direction) = format.direction {
            self.attribute("dir", direction.name());
        }
        self.put([">"]);
        self.text(text);
        self.put(["</span>"]);
    }

    /// The marker is empty, so that its number is no part of any sentence.
    fn print_page(&mut self, page: &PrintPage) {
        self.put(["<span"]);
        self.id(&page.id);
        self.semantics("pagebreak");
        // A reading system announces a page in its own words, and a browser does not.
        match self.flavour {
            Flavour::Epub => self.attribute("aria-label", &page.label),
            Flavour::Site => self.attribute(
                "aria-label",
                &self.edition.speaker.pack.book.print_page.with(&page.label),
            ),
        }
        self.put(["></span>"]);
        self.body.print_pages.push(page.clone());
    }

    fn styled(&mut self, style: Style, write_content: impl FnOnce(&mut Self)) {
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
        write_content(self);
        self.put(["</", tag, ">"]);
    }

    /// Starts the tag of a move.
    #[inline]
    fn start_move(&mut self, uci: Option<UciMove>) {
        self.put(["<span class=\"move\""]);
        if let Some(uci) = uci {
            self.put([" data-uci=\""]);
            uci.append_to_string(&mut self.body.markup);
            self.put(["\""]);
        }
    }

    #[inline]
    fn end_move(&mut self, uci: Option<UciMove>, words: &str) {
        self.put([">"]);
        // The words for a played move are all our own, and they are most of a collection.
        if uci.is_some() {
            self.put([words]);
        } else {
            self.text(words);
        }
        self.put(["</span>"]);
    }

    fn spoken_move(&mut self, spoken: &SpokenMove) {
        self.start_move(spoken.uci);
        if self.flavour == Flavour::Site {
            if let Some(fen) = &spoken.fen {
                self.put([" data-fen=\"", fen, "\""]);
            }
            self.body.moves.push(match (spoken.stop, &spoken.fen, spoken.uci) {
                (Some(at), Some(fen), Some(uci)) => {
                    ShownMove::Charted { at, fen: fen.clone(), uci, words: spoken.words.clone() }
                }
                _ => spoken.token.map_or(ShownMove::Other, |token| ShownMove::InProse {
                    token,
                    is_whole: spoken.is_sentence && spoken.fen.is_some(),
                }),
            });
        }
        self.tag_language();
        self.end_move(spoken.uci, &spoken.words);
    }

    fn link(&mut self, link: &ScriptLink, write_content: impl FnOnce(&mut Self)) {
        if self.is_in_link {
            return write_content(self);
        }
        self.put(["<a"]);
        match &link.target {
            Target::Web(address) => self.attribute("href", address),
            Target::Here(id) => self.mark_link("", id),
            Target::File(index, id) => self.mark_link(&index.to_string(), id),
            Target::Note { number, is_first_call } => {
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
        }
        self.put([">"]);
        self.is_in_link = true;
        write_content(self);
        self.is_in_link = false;
        self.put(["</a>"]);
    }

    fn mark_link(&mut self, file: &str, id: &str) {
        self.body.has_links = true;
        self.body.markup.push(LINK_MARK);
        self.put([file, "#", id]);
        self.body.markup.push(LINK_MARK);
    }

    fn picture(&mut self, picture: &Illustration) {
        let words = &self.edition.speaker.pack.book;
        if self.edition.with_pictures
            && let Some(asset) = &picture.asset
        {
            self.put(["<img"]);
            self.asset(asset);
            if picture.is_decorative {
                return self.put([" alt=\"\" role=\"presentation\"/>"]);
            }
            self.attribute(
                "alt",
                if picture.alt.is_empty() { &words.undescribed_picture } else { &picture.alt },
            );
            if !picture.title.is_empty() && picture.title != picture.alt {
                self.attribute("title", &picture.title);
            }
            return self.put(["/>"]);
        }
        let Some(words) = self.edition.picture_in_words(picture).map(ScriptInline::words) else {
            return;
        };
        self.put(["<span class=\"picture\">"]);
        self.inlines(&[match &picture.address {
            Some(address) => ScriptInline::link(Target::Web(address.clone()), words),
            None => words,
        }]);
        self.put(["</span>"]);
    }
}

/// In a narrated book, each sentence is an element of its own, and has a cue.
impl Renderer<'_> {
    /// All the text of one block. In a score, every move starts a sentence.
    fn passage(&mut self, content: &[ScriptInline], is_score: bool) {
        if !self.is_narrated {
            return self.inlines(content);
        }
        let first = self.body.cues.len();
        self.recite(&recital(content, is_score, self.edition));
        if let Some(TimedText::Line(last)) = self.body.cues[first..].last_mut() {
            last.ends_block = true;
        }
    }

    fn recite(&mut self, recital: &[Recited<'_>]) {
        for recited in recital {
            match recited {
                Recited::Silent(inline) => self.inlines(std::slice::from_ref(inline)),
                Recited::Sentence(sentence) => self.sentence(sentence),
                Recited::Styled(style, inner) => {
                    self.styled(*style, |renderer| renderer.recite(inner));
                }
                Recited::Link(link, inner) => self.link(link, |renderer| renderer.recite(inner)),
            }
        }
    }

    fn sentence(&mut self, sentence: &Sentence) {
        self.put(["<span"]);
        let id = self.cue_id();
        self.put([">"]);
        self.inlines(&sentence.content);
        self.put(["</span>"]);
        let number = self.item_number.take().unwrap_or_default();
        let mut line = Recitation { ends_block: false, ..Recitation::of(id, &number, None) };
        for phrase in &sentence.said {
            line.add(&phrase.text, phrase.language.as_deref());
        }
        if !line.is_silent() {
            self.body.cues.push(TimedText::Line(line));
        }
    }

    /// Gives the start tag that is being written an id for a cue.
    fn cue_id(&mut self) -> String {
        self.cue_ids += 1;
        let id = format!("s.{}", self.cue_ids);
        self.attribute("id", &id);
        id
    }

    /// Has our own `words` said for the element whose start tag is being written.
    fn say_for_element(&mut self, words: &str) {
        if self.is_narrated {
            let line = Recitation::of(self.cue_id(), words, self.edition.foreign_language());
            self.body.cues.push(TimedText::Line(line));
        }
    }

    /// Makes the element whose start tag is being written one that a listener may skip or leave.
    fn enter(&mut self, kind: &str) {
        if self.is_narrated {
            let id = self.cue_id();
            self.body.cues.push(TimedText::Enter { id, kind: kind.to_owned() });
        }
    }

    /// Ends what was last entered. SMIL allows no empty sequence.
    fn leave(&mut self) {
        let cues = &mut self.body.cues;
        if self.is_narrated && cues.pop_if(|last| matches!(last, TimedText::Enter { .. })).is_none()
        {
            cues.push(TimedText::Leave);
        }
    }
}

fn has_authors_words(inline: &ScriptInline) -> bool {
    matches!(inline, ScriptInline::Text(text, _) if text.contains(char::is_alphabetic))
        || inline.children().iter().any(has_authors_words)
}
