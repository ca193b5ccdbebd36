//! Running text, with its moves, links and pictures.

use super::{Flavour, LINK_MARK, Renderer};
use crate::book::{Inline, Link, Picture, SpokenMove, Style, Target, web_address};
use crate::write::text::picture_in_words;

impl Renderer<'_> {
    pub(super) fn inlines(&mut self, content: &[Inline]) {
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
            if **before != self.last_fen {
                self.put([" data-before=\"", before, "\""]);
            }
            self.put([" data-fen=\"", after, "\""]);
            self.last_fen.replace_range(.., after);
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
            Inline::Words(picture_in_words(picture, self.edition)),
        )]);
        self.put(["</span>"]);
    }
}
