//! A variation, with the words that lead into it and back out.

use super::line::{Cursor, LastMove};
use super::narrator::Narrator;
use crate::book::{Line, Step};
use crate::script::{Aside, ScriptBlock, ScriptInline};
use crate::speech::{Register, Slot, sentence};
use crate::structure::{ParagraphRole, Target};

impl Narrator<'_> {
    /// `resumes` is whether the outer line has more moves straight after it.
    pub(super) fn variation(&mut self, line: Line, outer: &Cursor, resumes: bool) -> ScriptBlock {
        let words = &self.speaker.pack.game;
        let is_labelled =
            outer.label.is_some() || line.iter().any(|step| matches!(step, Step::Variation(_)));
        let label = is_labelled.then(|| self.labels.next(outer.label.is_some()));
        let replaced = self.last_move(outer);
        let opening = match (&label, &replaced) {
            (Some(label), Some(replaced)) => {
                words.labelled.fill(&[(Slot::Title, label), (Slot::Move, replaced)])
            }
            (None, Some(replaced)) => words.variation.with(replaced),
            (_, None) => sentence(
                Vec::from_iter(words.tags.get("Variation").into_iter().chain(&label).cloned())
                    .join(" "),
            ),
        };
        let mut closing = label
            .as_ref()
            .map_or_else(|| words.variation_ends.clone(), |label| words.labelled_ends.with(label));
        if let Some(replaced) = replaced.filter(|_| resumes) {
            closing.push(' ');
            closing.push_str(&match &outer.label {
                Some(outer) => {
                    words.variation_resumes.fill(&[(Slot::Title, outer), (Slot::Move, &replaced)])
                }
                None => words.game_resumes.with(&replaced),
            });
        }
        let id = self.fresh_id("variation-end");
        let skip = ScriptInline::link(Target::Here(id.clone()), ScriptInline::words(&words.skip));
        let mut blocks = vec![ScriptBlock::Paragraph(
            ParagraphRole::Signpost,
            vec![ScriptInline::Words(opening), ScriptInline::Space, skip],
        )];
        let board = if outer.last.is_some() { &outer.before } else { &outer.board };
        self.line(
            line,
            &mut Cursor { board: board.clone(), label, ..Cursor::default() },
            &mut blocks,
        );
        blocks.push(ScriptBlock::Paragraph(
            ParagraphRole::Signpost,
            vec![ScriptInline::Anchor(id), ScriptInline::Words(closing)],
        ));
        ScriptBlock::Aside(Aside::Variation, blocks)
    }

    fn last_move(&self, line: &Cursor) -> Option<String> {
        let (ply, last) = line.last.as_ref()?;
        let phrase = match last {
            LastMove::Played(chosen) => {
                self.speaker.played(line.before.as_ref()?, *chosen, Register::Phrase)
            }
            LastMove::Named(phrase) => phrase.clone(),
        };
        Some(format!("{}, {phrase}", self.speaker.number_phrase(*ply, true)))
    }
}
