//! Every pass, in order. The pipeline calls these functions from the top down.
//!
//! `migrate` edits a file as it was typed. It therefore skips `read_pictures`, and what the two
//! functions whose names end in `_for_book` add.

use std::sync::Arc;

use rayon::prelude::*;
use shakmaty::{Color, Role};

use super::manuscript::{Context, Manuscript};
use super::pictures::ScanSettings;
use super::references::ReferenceTargets;
use super::{
    answer_tables, board_labels, brackets, captions, chapter_titles, diagrams, exercises,
    figurine_pictures, fonts, headings, icons, imported, introductions, labels, languages,
    layout_tables, links, merge, names, notation, notes, pictures, references, separators,
    shortfalls, title_page, titles, turns,
};
use crate::book::{Block, each_list_with_diagrams};
use crate::diagnostic::Finding;
use crate::document::Document;
use crate::error::Result;
use crate::follow::{Follower, GamesView};
use crate::games::Conventions;
use crate::words;

/// Passes that look at each block by itself take so many at a time, which then stay in the
/// processor's cache from the first of those passes to the last.
const BLOCKS_AT_ONCE: usize = 64;

/// Reads the tables of words and fonts ahead of the passes, which would otherwise wait for that.
pub(crate) fn load_tables() {
    fonts::load_families();
    words::load_lists();
}

/// [`read_document`], after `positions.toml` has overruled the fences that nobody has checked.
pub(crate) fn read_for_book(mut document: Document, context: &Context<'_>) -> Manuscript {
    context.positions.overrule_fences(&mut document, context.resources);
    read_document(document, context)
}

/// The passes that find what a file itself says of its positions. After them, the pictures of the
/// whole book are looked at.
pub(crate) fn read_document(mut document: Document, context: &Context<'_>) -> Manuscript {
    languages::tag_runs(&mut document, context);
    let in_fonts = fonts::decode(&mut document, context.view.unwrap_or(Color::White));
    pictures::join_tiled_boards(&mut document, context.resources);
    figurine_pictures::replace_with_symbols(&mut document, context.resources);
    let mut manuscript = diagrams::recognise(document, in_fonts, context);
    layout_tables::take_apart(&mut manuscript);
    undo_print_layout(&mut manuscript);
    merge::merge_twins(&mut manuscript.blocks, &mut manuscript.findings);
    icons::silence_repeated(&mut manuscript.blocks);
    separators::make_rules(&mut manuscript.blocks);
    manuscript
}

/// The passes that tell which of the lines around a board are its own. Introductions come first,
/// since "Exercise 4" under the board of exercise 3 must not become its caption.
fn undo_print_layout(manuscript: &mut Manuscript) {
    if manuscript.has_print_layout {
        introductions::mark_introduced_diagrams(&mut manuscript.blocks);
        captions::join_loose_captions(manuscript);
    }
}

/// Reads the pictures of all `files` together, since one book draws its boards in one way.
pub(crate) fn read_pictures(
    files: &mut [&mut Vec<Block>],
    settings: ScanSettings<'_>,
) -> Result<()> {
    let positions = settings.positions;
    let withheld: Vec<_> =
        files.par_iter_mut().map(|own| imported::withhold_readings(own, positions)).collect();
    pictures::look_at_pictures(files, settings)?;
    for (own, withheld) in files.iter_mut().zip(withheld) {
        imported::restore_readings(own, positions, withheld);
    }
    Ok(())
}

/// [`complete_manuscript`], with the marks of `positions.toml` and the levels that `import` noted.
pub(crate) fn complete_for_book(manuscript: &mut Manuscript, context: &Context<'_>) {
    context.positions.overrule_marks(&mut manuscript.blocks);
    complete_manuscript(manuscript, context);
    imported::lower_subchapter(manuscript);
}

/// The other passes that need a whole file. After them, each section of the book is outlined, and
/// the whole is followed.
pub(crate) fn complete_manuscript(manuscript: &mut Manuscript, context: &Context<'_>) {
    if diagrams::place_readings(&mut manuscript.blocks) {
        undo_print_layout(manuscript);
        merge::join_figures(&mut manuscript.blocks);
        pictures::withdraw_fairy_boards(&mut manuscript.blocks);
    }
    each_list_with_diagrams(&mut manuscript.blocks, &mut |blocks| {
        turns::take_from_text(blocks, &mut manuscript.findings);
        introductions::mark_introduced_diagrams(blocks);
        names::name_diagrams(blocks);
    });
    board_labels::remove(&mut manuscript.blocks);
    each_list_with_diagrams(&mut manuscript.blocks, &mut labels::label_diagrams);
    // In Markdown, a heading is one because its author has said so.
    if !manuscript.is_typed || manuscript.has_print_layout {
        chapter_titles::join(&mut manuscript.blocks);
        if manuscript.has_print_layout && !manuscript.is_typed {
            chapter_titles::join_first_lines(&mut manuscript.blocks);
        }
        let title = manuscript.title.as_deref().unwrap_or(context.title);
        title_page::demote_headings(&mut manuscript.blocks, title);
    }
    answer_tables::make_lists(&mut manuscript.blocks);
    titles::mark_games(&mut manuscript.blocks);
    headings::assign_ids(manuscript);
    links::resolve(manuscript, context);
    notes::number(manuscript);
    headings::add_title(
        &mut manuscript.blocks,
        manuscript.title.as_deref().unwrap_or(context.title),
    );
    headings::nest_headings(&mut manuscript.blocks);
}

/// The passes that need the games of the whole book.
pub(crate) fn finish_section(
    blocks: &mut Vec<Block>,
    games: &GamesView,
    (targets, file): (&ReferenceTargets, usize),
    findings: &mut Vec<Finding>,
) {
    let mut unread = notation::UnreadSymbols::default();
    for some in blocks.chunks_mut(BLOCKS_AT_ONCE) {
        notation::apply_verdicts(some, games, findings);
        unread.note(some, games);
        shortfalls::report_shortfalls(some, findings);
        references::link(some, targets, file);
    }
    unread.report(findings);
    exercises::group(blocks, targets.exercises(), file);
    brackets::group(blocks);
}

/// Games and positions from a collection are followed a few at a time, for the moves in their
/// comments. `men` are the piece symbols that the user has stated.
pub(crate) fn finish_collection(
    blocks: &mut [Block],
    conventions: Conventions,
    men: &[(char, Role)],
    findings: &mut Vec<Finding>,
) -> GamesView {
    if matches!(blocks, [Block::Game(game)] if !game.is_record && !game.has_comments()) {
        return GamesView::default();
    }
    let outline =
        notation::outline(blocks, conventions, notation::NotationStyle::default(), findings);
    if outline.moves.is_empty() {
        return GamesView::default();
    }
    let diagrams = notation::outline_diagrams(blocks);
    let mut follower = Follower::new(&diagrams, men);
    let offsets = follower.add(outline);
    let games = GamesView { games: Arc::new(follower.finish()), offsets };
    notation::apply_verdicts(blocks, &games, findings);
    games
}

/// The last passes, for sections and collections alike. `title` is for the first blocks of a
/// collection, and `findings` are those that the user has not allowed.
pub(crate) fn finish_blocks(blocks: &mut Vec<Block>, title: Option<&str>, findings: &[Finding]) {
    if let Some(title) = title {
        headings::add_title(blocks, title);
    }
    shortfalls::mark_unreachable(blocks, findings);
}
