//! A diagram becomes a caption, a picture, a description and a ROTN block.

use super::Narrator;
use crate::book::{Block, Diagram, Figure, Inline, Target, host_of, plain_text, web_address};

impl Narrator<'_> {
    pub(super) fn figure(&self, diagram: Diagram) -> Block {
        let words = &self.speaker.pack.position;
        let rotn = diagram.rotn().to_text(self.manner.dialect);
        let mut description =
            self.speaker.describe(&diagram.position, diagram.view, &diagram.marks);
        description.notes.extend(diagram.is_unchecked.then(|| words.unchecked.clone()));
        let link = diagram.link.as_deref().and_then(web_address).map(|address| {
            let text = Inline::Words(words.link.with(host_of(&address)));
            Inline::link(Target::Web(address), text)
        });
        Block::Figure(Box::new(Figure {
            caption: self.caption(diagram.title, diagram.caption),
            fen: self.manner.with_fens.then(|| diagram.position.to_fen()),
            board: diagram.position.setup.board,
            view: diagram.view,
            marks: diagram.marks,
            picture: diagram.picture,
            description,
            link,
            rotn,
        }))
    }

    /// Every caption starts with the word for diagram, which is how a listener finds them.
    fn caption(&self, mut title: Vec<Inline>, written: Option<String>) -> Vec<Inline> {
        let words = &self.speaker.pack.position;
        if title.is_empty() {
            title.extend(written.map(Inline::Literal));
        }
        let text = plain_text(&title).to_lowercase();
        if text.is_empty() {
            return vec![Inline::words(&words.diagram)];
        }
        if !text.starts_with("diagram") {
            title.insert(0, Inline::Words(words.captioned.with("")));
        }
        title
    }
}
