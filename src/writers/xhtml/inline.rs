//! Running text, with its moves, links and pictures.

use super::renderer::{Flavour, LINK_MARK, Renderer, ShownMove};
use crate::script::{Illustration, ScriptInline, ScriptLink, SpokenMove};
use crate::structure::{PrintPage, RunFormat, Style, Target};

impl Renderer<'_> {
    pub(super) fn inlines(&mut self, content: &[ScriptInline]) {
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
        format.direction.iter().for_each(|direction| self.attribute("dir", direction.name()));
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

    pub(super) fn styled(&mut self, style: Style, write_content: impl FnOnce(&mut Self)) {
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

    fn spoken_move(&mut self, spoken: &SpokenMove) {
        self.put(["<span class=\"move\""]);
        if let Some(uci) = spoken.uci {
            self.put([" data-uci=\""]);
            uci.append_to_string(&mut self.body.markup);
            self.put(["\""]);
        }
        if self.flavour == Flavour::Site {
            if let Some(fen) = &spoken.fen {
                self.put([" data-fen=\"", fen, "\""]);
            }
            self.body.moves.push(match (spoken.stop, spoken.fen.clone(), spoken.uci) {
                (Some(at), Some(fen), Some(uci)) => {
                    ShownMove::Charted { at, fen, uci, words: spoken.words.clone() }
                }
                _ => spoken.token.map_or(ShownMove::Other, ShownMove::InProse),
            });
        }
        self.tag_language();
        self.put([">"]);
        // The words for a played move are all our own, and they are most of a collection.
        if spoken.uci.is_some() {
            self.put([&spoken.words])
        } else {
            self.text(&spoken.words)
        }
        self.put(["</span>"]);
    }

    pub(super) fn link(&mut self, link: &ScriptLink, write_content: impl FnOnce(&mut Self)) {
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
        if let Some(asset) = picture.asset.as_ref().filter(|_| self.edition.with_pictures) {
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
        let Some(words) = self.edition.picture_in_words(picture).map(ScriptInline::Words) else {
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
