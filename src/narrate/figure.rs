//! A diagram becomes a caption, a picture, a description and a ROTN block.

use super::narrator::Narrator;
use crate::address::{host_of, web_address};
use crate::book::{Diagram, Shown};
use crate::follow::DiagramVerdict;
use crate::script::{Figure, FigureTie, ScriptInline, script_text};
use crate::structure::Target;

impl Narrator<'_> {
    /// `default_caption` is for a diagram that has none of the author's.
    pub(super) fn figure(
        &mut self,
        diagram: Diagram,
        default_caption: Option<&str>,
    ) -> Option<Figure> {
        let words = &self.speaker.pack.position;
        let rotn =
            self.options.dialect.zip(diagram.rotn()).map(|(dialect, block)| block.to_text(dialect));
        let tie = self.tie(&diagram);
        let Shown::Position(position) = diagram.shown else { return None };
        let id = if diagram.id.is_empty() { self.fresh_id("diagram") } else { diagram.id };
        let mut description = self.speaker.describe(&position, diagram.view, &diagram.marks);
        let is_drawn_on = diagram
            .picture
            .as_ref()
            .and_then(|picture| picture.verdict.as_ref())
            .is_some_and(|verdict| verdict.is_drawn_on());
        description.notes.extend(is_drawn_on.then(|| words.drawn_on.clone()));
        description
            .notes
            .extend(diagram.provenance.is_unchecked().then(|| words.unchecked.clone()));
        description.notes.extend(diagram.is_unreachable.then(|| words.unreachable.clone()));
        if diagram.contradicted.any() {
            description
                .notes
                .push(self.speaker.squares_in(&words.contradicted, diagram.contradicted));
        }
        let link = diagram.link.as_deref().and_then(web_address).map(|address| {
            let text = ScriptInline::Words(words.link.with(host_of(&address)));
            ScriptInline::link(Target::Web(address), text)
        });
        Some(Figure {
            id,
            is_listed: false,
            caption: self.caption(
                self.speak(diagram.title),
                diagram
                    .caption
                    .map(ScriptInline::text)
                    .or(default_caption.map(ScriptInline::words)),
            ),
            fen: self.options.with_fens.then(|| position.to_fen()),
            printed_fen: self.speaker.with_fen.then(|| position.to_fen()),
            tie,
            is_exercise: diagram.is_exercise,
            label: diagram.label,
            board: position.setup.board,
            view: diagram.view,
            marks: diagram.marks,
            picture: diagram.picture.and_then(|picture| picture.asset),
            description,
            link,
            rotn,
        })
    }

    fn tie(&self, diagram: &Diagram) -> Option<FigureTie> {
        let next = self.next_token.get();
        match self.games.verdict(diagram.outline_id?)? {
            DiagramVerdict::Replayed { .. } => Some(FigureTie::Reached(next)),
            DiagramVerdict::Starts(_) => Some(FigureTie::Starts(next)),
            _ => None,
        }
    }

    /// Every caption starts with the word for diagram, which is how a listener finds them.
    fn caption(
        &self,
        mut title: Vec<ScriptInline>,
        written: Option<ScriptInline>,
    ) -> Vec<ScriptInline> {
        let words = &self.speaker.pack.position;
        if title.is_empty() {
            title.extend(written);
        }
        let text = script_text(&title).to_lowercase();
        if text.is_empty() {
            return vec![ScriptInline::words(&words.diagram)];
        }
        if !text.starts_with("diagram") {
            title.insert(0, ScriptInline::Words(words.captioned.with("")));
        }
        title
    }
}
