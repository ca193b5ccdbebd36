//! What one unit of a book gives to its manuscript.

use std::collections::HashMap;

use shakmaty::Role;

use super::remarks::with_remarks;
use crate::book::{Block, Diagram, DiagramId, Inline, Provenance, Shown, diagrams, walk_mut};
use crate::chess::{GivenPosition, Letters};
use crate::commands::totals::Checked;
use crate::follow::GamesView;
use crate::pipeline::{Unit, UnitBody};
use crate::project::Project;
use crate::source::Extracted;
use crate::writers::{RemarkedBlock, Speller};

pub(super) struct Draft {
    /// The index of its file among the inputs.
    pub(super) input: usize,
    pub(super) body: DraftBody,
}

pub(super) enum DraftBody {
    Prose(DraftProse),
    /// PGN or a list of positions, which a person can correct as it is.
    Collection(String),
}

pub(super) struct DraftProse {
    pub(super) blocks: Vec<RemarkedBlock>,
    pub(super) letters: Letters,
    /// What the piece symbols of the book have turned out to mean.
    pub(super) men: Vec<(char, Role)>,
    /// How many more of its moves are in descriptive notation than in any other.
    pub(super) descriptive_lead: isize,
    pub(super) has_printed_pages: bool,
}

impl Draft {
    pub(super) fn of(unit: Unit, project: &Project) -> (Checked, Self) {
        let (input, sources, letters) = (unit.file, unit.sources.clone(), unit.conventions.letters);
        let UnitBody::Section(section) = &unit.body else {
            let body = DraftBody::Collection(sources.first().text.clone());
            return (Checked::read(unit, project, |_, _| {}), Self { input, body });
        };
        // The last passes fill in what the moves show. The manuscript says only what the source
        // does, so that a corrected move can still change the rest.
        let (mut blocks, allowances) = (section.blocks.clone(), section.allowances.clone());
        let findings = unit.findings.clone();
        let (mut games, mut finished) = (GamesView::default(), HashMap::new());
        let checked = Checked::read(unit, project, |blocks, own_games| {
            for diagram in diagrams(&blocks) {
                finished.extend(diagram.outline_id.map(|id| (id, diagram.clone())));
            }
            games = own_games;
        });
        settle_readings(&mut blocks, &finished);
        let descriptive_lead = descriptive_lead(&blocks, &games);
        Speller { games: &games, letters }.respell(&mut blocks);
        let prose = DraftProse {
            blocks: with_remarks(blocks, &sources, &findings, &allowances),
            letters,
            men: games.games.men().to_vec(),
            descriptive_lead,
            has_printed_pages: sources.first().extracted == Some(Extracted::Pages),
        };
        (checked, Self { input, body: DraftBody::Prose(prose) })
    }
}

/// Notes which readings of pictures the moves confirm.
/// One that they contradict is not written down.
fn settle_readings(blocks: &mut [Block], finished: &HashMap<DiagramId, Diagram>) {
    walk_mut(blocks, &mut |block| {
        let Block::Diagram(diagram) = block else { return };
        match diagram.outline_id.and_then(|id| finished.get(&id)) {
            Some(confirmed) if confirmed.provenance == Provenance::Confirmed => {
                if let (None, Some(position)) = (diagram.position(), confirmed.position()) {
                    let men = GivenPosition::from_placement(position.board().clone());
                    diagram.shown = Shown::Position(men);
                    diagram.view = confirmed.view;
                    diagram.marks.clone_from(&confirmed.marks);
                }
                diagram.provenance = Provenance::Confirmed;
            }
            None if diagram.provenance == Provenance::Read => diagram.shown = Shown::Guesses,
            _ => {}
        }
    });
}

fn descriptive_lead(blocks: &[Block], games: &GamesView) -> isize {
    let mut lead = 0;
    for block in blocks {
        block.walk(&mut |block| {
            let [Inline::Notated(notated)] = block.inlines() else { return };
            let ids = notated.lexemes.iter().filter_map(|lexeme| lexeme.move_id());
            for written in ids.filter_map(|id| games.written(id)) {
                lead += if written.is_old_style() { 1 } else { -1 };
            }
        });
    }
    lead
}
