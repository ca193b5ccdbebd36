//! Has a book's pictures read, all together, and gives each its verdict.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use shakmaty::{Board, Color};

use super::alternative;
use super::positions::{Label, Positions};
use crate::book::{Block, Inline, Picture, Shown, walk_inlines_mut, walk_mut};
use crate::error::Result;
use crate::progress::Progress;
use crate::source::{Asset, MediaType};
use crate::vision::{
    self, Bitmap, BoardImage, BoardSearch, BookPicture, Network, PictureError, Verdict,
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
    let mut candidates: Vec<Candidate> =
        files.par_iter_mut().flat_map_iter(|blocks| candidates(blocks, settings)).collect();
    let mut seen = HashSet::new();
    candidates.retain(|candidate| seen.insert((candidate.key.clone(), candidate.given.clone())));
    if candidates.is_empty() {
        return Ok(());
    }
    let network = Network::load()?;
    settings.progress.expect(candidates.len());
    let sights: Vec<_> = candidates
        .par_iter()
        .map(|candidate| settings.progress.counted(look(&candidate.asset, &network)))
        .collect::<Result<_>>()?;
    let (mut verdicts, mut names, mut boards) = (HashMap::new(), Vec::new(), Vec::new());
    for (Candidate { key, given, view, .. }, sight) in candidates.into_iter().zip(sights) {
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
            picture.verdict = verdicts.get(&name).cloned().map(Box::new);
        });
    }
    Ok(())
}

fn look(asset: &Asset, network: &Network) -> Result<Result<BoardSearch, PictureError>> {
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
        let asset = picture
            .asset
            .clone()
            .filter(|asset| asset.media_type != MediaType::Svg && !picture.has_alternative);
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
