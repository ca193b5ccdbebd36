//! Has a book's pictures read, all together, and gives each its verdict.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use shakmaty::{Board, Color};

use super::alternative;
use super::positions::{Label, Positions};
use crate::book::{Block, Inline, Picture, walk_inlines_mut, walk_mut};
use crate::error::Result;
use crate::progress::Progress;
use crate::source::{Asset, MediaType};
use crate::vision::{
    self, Bitmap, BoardImage, BoardSearch, BookPicture, Network, PictureError, Verdict,
};

/// So many pictures with a position teach all that more would.
const ENOUGH_EXAMPLES: usize = 40;

#[derive(Debug, Clone, Copy)]
pub(crate) struct ScanSettings<'a> {
    pub(crate) positions: &'a Positions,
    /// The side from which the book's boards are seen, where nothing else says.
    pub(crate) view: Option<Color>,
    /// Whether every picture that has a position is compared with it. Those that have theirs from
    /// `positions.toml` are always looked at, for what is marked on them.
    pub(crate) proofreads: bool,
    pub(crate) progress: &'a Progress,
}

struct Candidate {
    key: String,
    asset: Asset,
    given: Option<Board>,
    view: Option<Color>,
}

/// Sets the verdict of each picture that has neither a position nor a description.
pub(crate) fn look_at_pictures(
    files: &mut [&mut Vec<Block>],
    settings: ScanSettings<'_>,
) -> Result<()> {
    let of_files: Vec<Vec<Candidate>> =
        files.par_iter_mut().map(|blocks| candidates(blocks, settings)).collect();
    let is_wanted = |candidate: &Candidate| {
        candidate.given.is_none()
            || settings.proofreads
            || matches!(settings.positions.get(&candidate.key), Some(Label::Diagram(_)))
    };
    let (mut wanted, mut examples): (Vec<_>, Vec<_>) =
        of_files.into_iter().flatten().partition(is_wanted);
    for candidates in [&mut wanted, &mut examples] {
        let mut keys = HashSet::new();
        candidates
            .retain(|candidate| keys.insert((candidate.key.clone(), candidate.given.is_some())));
    }
    examples.truncate(ENOUGH_EXAMPLES);
    let only_taught: Vec<_> = examples.iter().map(|example| (example.key.clone(), true)).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let network = Network::load()?;
    let (mut verdicts, mut boards) = (HashMap::new(), Vec::new());
    for candidates in [wanted, examples] {
        settings.progress.expect(candidates.len());
        let sights: Vec<_> = candidates
            .par_iter()
            .map(|candidate| settings.progress.counted(look(&candidate.asset, &network)))
            .collect::<Result<_>>()?;
        for (Candidate { key, given, view, .. }, sight) in candidates.into_iter().zip(sights) {
            let name = (key, given.is_some());
            match sight {
                Ok(BoardSearch::NoBoard) => {}
                Ok(BoardSearch::NotOneBoard) => drop(verdicts.insert(name, Verdict::NotOneBoard)),
                Ok(BoardSearch::Board(image)) => {
                    boards.push((name, BookPicture { image, given, view }))
                }
                Err(error) => drop(verdicts.insert(name, Verdict::Undecodable(error))),
            }
        }
        if boards.is_empty() {
            break;
        }
    }
    let (names, boards): (Vec<_>, Vec<_>) = boards.into_iter().unzip();
    verdicts.extend(names.into_iter().zip(vision::read_book(&boards, settings.view)));
    only_taught.iter().for_each(|name| drop(verdicts.remove(name)));
    verdicts.retain(|_, verdict| {
        settings.proofreads || !matches!(verdict, Verdict::Compared(_, squares) if squares.any())
    });
    for blocks in files {
        each_picture(blocks, settings, &mut |picture, given| {
            picture.verdict =
                verdicts.get(&(picture.key.clone(), given.is_some())).cloned().map(Box::new);
        });
    }
    Ok(())
}

fn look(asset: &Asset, network: &Network) -> Result<Result<BoardSearch, PictureError>> {
    match asset.original().map_err(PictureError::Corrupt).and_then(|bytes| Bitmap::decode(&bytes)) {
        Ok(bitmap) => BoardImage::find(bitmap, network).map(Ok),
        Err(error) => Ok(Err(error)),
    }
}

fn candidates(blocks: &mut [Block], settings: ScanSettings<'_>) -> Vec<Candidate> {
    let mut found = Vec::new();
    each_picture(blocks, settings, &mut |picture, given| {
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
/// each that has no alternative. To proofread, those whose position the moves will give are read too.
fn each_picture(
    blocks: &mut [Block],
    settings: ScanSettings<'_>,
    visit: &mut impl FnMut(&mut Picture, Option<(&Board, Color)>),
) {
    walk_mut(blocks, &mut |block| {
        if let Block::Diagram(diagram) = block
            && (!diagram.is_pending || settings.proofreads)
            && let Some(picture) = &mut diagram.picture
        {
            visit(picture, (!diagram.is_pending).then(|| (diagram.position.board(), diagram.view)));
        }
    });
    walk_inlines_mut(blocks, &mut |inline| match inline {
        Inline::Picture(picture) if !picture.has_alternative => visit(picture, None),
        _ => {}
    });
}
