//! Has a book's pictures read, all together, and gives each its verdict.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use shakmaty::{Board, Color};

use super::alternative;
use super::parting::part_boards;
use super::positions::{Label, Positions};
use crate::book::{Block, Inline, Picture, Shown, walk_inlines_mut, walk_mut};
use crate::error::Result;
use crate::progress::Progress;
use crate::source::Asset;
use crate::vision::{
    self, Bitmap, BoardImage, BoardSearch, BookPicture, Network, PictureError, Verdict,
    one_on_each_thread,
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct ScanSettings<'a> {
    pub(crate) positions: &'a Positions,
    /// The side from which the book's boards are seen, where nothing else says.
    pub(crate) view: Option<Color>,
    pub(crate) progress: &'a Progress,
}

struct Candidate {
    key: String,
    asset: Asset,
    given: Option<Board>,
    view: Option<Color>,
}

/// Reads each picture that has neither a position nor a description, and compares each that has a
/// position with that.
pub(crate) fn look_at_pictures(
    files: &mut [&mut Vec<Block>],
    settings: ScanSettings<'_>,
) -> Result<()> {
    let candidates = distinct_candidates(files, settings);
    if candidates.is_empty() {
        return Ok(());
    }
    let network = Network::load()?;
    let mut sights = look_at_all(candidates, &network, settings.progress)?;
    let may_hold_several = |(candidate, sight): &&(Candidate, BoardSight)| {
        candidate.given.is_none() && matches!(sight, Ok(BoardSearch::NotOneBoard))
    };
    let crowded: HashSet<String> =
        sights.iter().filter(may_hold_several).map(|(own, _)| own.key.clone()).collect();
    if !crowded.is_empty() {
        files.par_iter_mut().for_each(|blocks| part_boards(blocks, &crowded));
        let known: HashSet<&String> = sights.iter().map(|(own, _)| &own.key).collect();
        let mut parts = distinct_candidates(files, settings);
        parts.retain(|part| !known.contains(&part.key));
        sights.append(&mut look_at_all(parts, &network, settings.progress)?);
    }
    let (mut verdicts, mut names, mut boards) = (HashMap::new(), Vec::new(), Vec::new());
    for (Candidate { key, given, view, .. }, sight) in sights {
        let name = (key, given.clone());
        match sight {
            Ok(BoardSearch::NoBoard) => {}
            Ok(BoardSearch::NotOneBoard) => {
                verdicts.insert(name, Verdict::NotOneBoard);
            }
            Ok(BoardSearch::Board(image)) => {
                names.push(name);
                boards.push(BookPicture { image, given, view });
            }
            Err(error) => {
                verdicts.insert(name, Verdict::Undecodable(error));
            }
        }
    }
    verdicts.extend(names.into_iter().zip(vision::read_book(&boards, settings.view)));
    for blocks in files {
        each_picture(blocks, &mut |picture, given| {
            let name = (picture.key.clone(), given.map(|(board, _)| board.clone()));
            picture.verdict = picture.verdict.take().or(verdicts.get(&name).cloned().map(Box::new));
        });
    }
    Ok(())
}

type BoardSight = Result<BoardSearch, PictureError>;

fn distinct_candidates(
    files: &mut [&mut Vec<Block>],
    settings: ScanSettings<'_>,
) -> Vec<Candidate> {
    let mut all: Vec<Candidate> =
        files.par_iter_mut().flat_map_iter(|blocks| candidates(blocks, settings)).collect();
    let mut seen = HashSet::new();
    all.retain(|candidate| seen.insert((candidate.key.clone(), candidate.given.clone())));
    all
}

fn look_at_all(
    candidates: Vec<Candidate>,
    network: &Network,
    progress: &Progress,
) -> Result<Vec<(Candidate, BoardSight)>> {
    progress.expect(candidates.len());
    let with_sight = |candidate: Candidate| {
        let sight = progress.counted(look(&candidate.asset, network))?;
        Ok((candidate, sight))
    };
    one_on_each_thread(candidates.into_iter(), with_sight).into_iter().collect()
}

fn look(asset: &Asset, network: &Network) -> Result<BoardSight> {
    match asset.as_seen().map_err(PictureError::Corrupt).and_then(|bytes| Bitmap::decode(&bytes)) {
        Ok(bitmap) => BoardImage::find(bitmap, network).map(Ok),
        Err(error) => Ok(Err(error)),
    }
}

fn candidates(blocks: &mut [Block], settings: ScanSettings<'_>) -> Vec<Candidate> {
    let mut found = Vec::new();
    each_picture(blocks, &mut |picture, given| {
        picture.has_alternative = given.is_none() && alternative::is_real(picture);
        let view = match (settings.positions.get(&picture.key), given) {
            // Only Black's viewpoint is ever stated beside a position; White's is just the default.
            (_, Some((_, view))) => Some(view).filter(|view| view.is_black()),
            (Some(Label::View(view)), _) => Some(*view),
            (Some(Label::Faulty), _) => return,
            _ => None,
        };
        let asset = picture.asset.clone().filter(|asset| {
            !picture.has_alternative && picture.verdict.is_none() && asset.can_be_seen()
        });
        found.extend(asset.map(|asset| Candidate {
            key: picture.key.clone(),
            asset,
            given: given.map(|(board, _)| board.clone()),
            view,
        }));
    });
    found
}

/// Visits each picture that the author has given a position, with that and its viewpoint, and
/// each that has no alternative. Those whose position the moves will give are read too.
fn each_picture(
    blocks: &mut [Block],
    visit: &mut impl FnMut(&mut Picture, Option<(&Board, Color)>),
) {
    walk_mut(blocks, &mut |block| {
        if let Block::Diagram(diagram) = block
            && let Some(picture) = &mut diagram.picture
        {
            let position = if let Shown::Position(own) = &diagram.shown { Some(own) } else { None };
            visit(picture, position.map(|own| (own.board(), diagram.view)));
        }
    });
    walk_inlines_mut(blocks, &mut |inline| match inline {
        Inline::Picture(picture) if !picture.has_alternative => visit(picture, None),
        _ => {}
    });
}
