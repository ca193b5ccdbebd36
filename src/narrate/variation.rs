//! What variations have in common, whether they come from PGN or stand in brackets.

use super::ids::FreshIds;
use super::labels::VariationLabels;
use crate::book::MoveId;
use crate::script::{ScriptBlock, ScriptInline};
use crate::speech::{Slot, Speaker, sentence};
use crate::structure::{ParagraphRole, Target};

/// Where the narration stands among variations. A comment in PGN may have some in brackets, so
/// both kinds count together.
#[derive(Debug, Default)]
pub(super) struct VariationState {
    pub(super) labels: VariationLabels,
    /// How many variations the text is in.
    pub(super) nesting: u32,
    /// The last move in prose that stood in no variation.
    pub(super) last_outer_move: Option<MoveId>,
}

/// The words at both ends of a variation.
pub(super) struct VariationFrame<'a> {
    pub(super) label: Option<&'a str>,
    /// The label of the variation that it is in.
    pub(super) outer_label: Option<&'a str>,
    /// The words for the move that it replaces, if that is known.
    pub(super) replaced: Option<String>,
    /// Whether the outer line goes on straight after it.
    pub(super) resumes: bool,
}

impl VariationFrame<'_> {
    /// The paragraphs that lead into a variation and out of it.
    pub(super) fn signposts(self, speaker: &Speaker, ids: &mut FreshIds) -> [ScriptBlock; 2] {
        let Self { label, outer_label, replaced, resumes } = self;
        let words = &speaker.pack.game;
        let opening = match (label, &replaced) {
            (Some(label), Some(replaced)) => {
                words.labelled.fill(&[(Slot::Title, label), (Slot::Move, replaced)])
            }
            (None, Some(replaced)) => words.variation.with(replaced),
            (_, None) => {
                let word = words.tags.get("Variation").map_or("", String::as_str);
                sentence(format!("{word} {}", label.unwrap_or_default()).trim_end())
            }
        };
        let mut closing = label
            .map_or_else(|| words.variation_ends.clone(), |label| words.labelled_ends.with(label));
        if resumes && let Some(replaced) = replaced {
            closing.push(' ');
            closing.push_str(&match outer_label {
                Some(outer) => {
                    words.variation_resumes.fill(&[(Slot::Title, outer), (Slot::Move, &replaced)])
                }
                None => words.game_resumes.with(&replaced),
            });
        }
        let id = ids.next("variation-end");
        let skip = ScriptInline::link(Target::Here(id.clone()), ScriptInline::words(&words.skip));
        [
            vec![ScriptInline::words(opening), ScriptInline::Space, skip],
            vec![ScriptInline::Anchor(id), ScriptInline::words(closing)],
        ]
        .map(|content| ScriptBlock::Paragraph(ParagraphRole::Signpost, content))
    }
}
