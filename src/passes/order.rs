//! Every pass, in order.

use shakmaty::Color;

use super::manuscript::{Context, Manuscript};
use super::moves::BookView;
use super::references::ReferenceTargets;
use super::{
    captions, diagrams, fonts, languages, layout_tables, links, merge, moves, notes, outline,
    players, references, shortfalls, turns,
};
use crate::book::Block;
use crate::diagnostic::Finding;
use crate::document::Document;
use crate::games::Conventions;

/// The passes that find what a file itself says of its positions. After them, the pictures of the
/// whole book are looked at.
pub(crate) fn read_document(mut document: Document, context: &Context<'_>) -> Manuscript {
    languages::tag_runs(&mut document, context);
    let in_fonts = fonts::decode(&mut document, context.view.unwrap_or(Color::White));
    let mut manuscript = diagrams::recognise(document, in_fonts, context);
    layout_tables::take_apart(&mut manuscript);
    captions::join_loose_captions(&mut manuscript);
    merge::merge_twins(&mut manuscript.blocks, &mut manuscript.findings);
    manuscript
}

/// The other passes that need a whole file.
pub(crate) fn complete_manuscript(manuscript: &mut Manuscript, context: &Context<'_>) {
    if diagrams::place_readings(&mut manuscript.blocks) {
        captions::join_loose_captions(manuscript);
        merge::join_figures(&mut manuscript.blocks);
    }
    turns::take_from_text(&mut manuscript.blocks, &mut manuscript.findings);
    moves::name_diagrams(&mut manuscript.blocks);
    outline::assign_ids(manuscript);
    links::resolve(manuscript, context);
    notes::number(manuscript);
    outline::add_title(
        &mut manuscript.blocks,
        manuscript.title.as_deref().unwrap_or(context.title),
    );
    outline::nest_headings(&mut manuscript.blocks);
}

/// The passes that come after those. They make a text many times larger, so they are given a long
/// manuscript a section at a time.
pub(crate) fn finish_section(
    blocks: &mut Vec<Block>,
    book: BookView<'_>,
    (targets, file): (&ReferenceTargets, usize),
    conventions: Conventions,
    findings: &mut Vec<Finding>,
) {
    moves::follow(blocks, book, conventions, findings);
    shortfalls::report_shortfalls(blocks, findings);
    references::link(blocks, targets, file);
    players::note_players(blocks);
}

/// The one pass that games and positions from a collection need.
pub(crate) fn finish_collection(
    blocks: &mut Vec<Block>,
    conventions: Conventions,
    findings: &mut Vec<Finding>,
) {
    moves::follow_collection(blocks, conventions, findings);
}
