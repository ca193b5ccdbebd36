//! Learns what each man looks like, letting the labels check one another.

use std::collections::BTreeSet;

use rayon::prelude::*;
use shakmaty::{Color, Piece, Role};

use super::labelled_board::LabelledBoard;
use super::tile::{SAME_MAN, SAME_STYLE, Tile};

/// An example this near a known look, on much the same ground, adds nothing to it.
const SAME_LOOK: f32 = 0.008;
const SAME_GROUND: f32 = 12.0;
/// Bounds the work on a noisy book, where no two squares are alike.
const MAX_LOOKS_OF_A_MAN: usize = 96;
/// More pictures than this with the same mistake suggest that two men really look alike,
const MAX_SLIPS: usize = 2;
/// unless they are outnumbered this many times.
const LANDSLIDE: usize = 20;

/// One way that a man appears.
pub(super) struct Appearance<'a> {
    pub(super) man: Piece,
    pub(super) tile: &'a Tile,
    /// The index of the labelled board, for each square that had this look.
    pub(super) labelled_boards: Vec<usize>,
    /// Whether the labels disagree about it. Nothing that has such a look is read.
    pub(super) disputed: bool,
}

/// The looks of all men, in all of a book's styles.
pub(super) struct Catalogue<'a> {
    /// The labelled boards that no majority contradicts.
    pub(super) labelled_boards: Vec<LabelledBoard<'a>>,
    pub(super) looks: Vec<Appearance<'a>>,
}

impl<'a> Catalogue<'a> {
    pub(super) fn learn(mut labelled_boards: Vec<LabelledBoard<'a>>) -> Self {
        let mut looks = gather(&labelled_boards);
        // A label that is wrong on one square is not trusted on the others.
        let outvoted: Vec<&Appearance> =
            looks.par_iter().filter(|look| is_outvoted(look, &looks)).collect();
        let wrong = lessons_of(outvoted);
        if !wrong.is_empty() {
            let kept =
                labelled_boards.into_iter().enumerate().filter(|(index, _)| !wrong.contains(index));
            labelled_boards = kept.map(|(_, labelled)| labelled).collect();
            looks = gather(&labelled_boards);
        }
        let strays: Vec<bool> = looks.par_iter().map(|look| is_stray(look, &looks)).collect();
        let kept = looks.into_iter().zip(strays).filter(|(_, stray)| !stray);
        let mut looks: Vec<Appearance> = kept.map(|(look, _)| look).collect();
        let disputes: Vec<bool> = looks
            .par_iter()
            .map(|look| near(look, &looks, SAME_MAN).any(|other| other.man != look.man))
            .collect();
        for (look, disputed) in looks.iter_mut().zip(disputes) {
            look.disputed = disputed;
        }
        Self { labelled_boards, looks }
    }
}

pub(super) fn all_men() -> [Piece; 12] {
    std::array::from_fn(|n| Role::ALL[n / 2].of(Color::ALL[n % 2]))
}

pub(super) fn lessons_of<'a>(
    looks: impl IntoIterator<Item = &'a Appearance<'a>>,
) -> BTreeSet<usize> {
    looks.into_iter().flat_map(|look| &look.labelled_boards).copied().collect()
}

fn gather<'a>(labelled_boards: &[LabelledBoard<'a>]) -> Vec<Appearance<'a>> {
    all_men().par_iter().flat_map_iter(|&man| looks_of(man, labelled_boards)).collect()
}

fn looks_of<'a>(man: Piece, labelled_boards: &[LabelledBoard<'a>]) -> Vec<Appearance<'a>> {
    let mut looks: Vec<Appearance> = Vec::new();
    for (index, labelled) in labelled_boards.iter().enumerate() {
        for (_, tile) in labelled.men().filter(|(named, _)| *named == man) {
            // Past half the limit, the room that is left is saved for new styles.
            let limit = if looks.len() < MAX_LOOKS_OF_A_MAN / 2 { SAME_LOOK } else { SAME_MAN };
            let known = looks.iter().position(|look| {
                (look.tile.ground() - tile.ground()).abs() < SAME_GROUND
                    && look.tile.distance(tile) < limit
            });
            match known {
                Some(known) => looks[known].labelled_boards.push(index),
                None if looks.len() < MAX_LOOKS_OF_A_MAN => {
                    looks.push(Appearance {
                        man,
                        tile,
                        labelled_boards: vec![index],
                        disputed: false,
                    });
                }
                None => {}
            }
        }
    }
    looks
}

fn near<'a>(
    look: &Appearance,
    looks: &'a [Appearance<'a>],
    limit: f32,
) -> impl Iterator<Item = &'a Appearance<'a>> {
    looks.iter().filter(move |other| look.tile.distance(other.tile) < limit)
}

/// Whether more pictures give this look another name.
fn is_outvoted(look: &Appearance, looks: &[Appearance]) -> bool {
    let alike: Vec<&Appearance> = near(look, looks, SAME_MAN).collect();
    let votes = |man| lessons_of(alike.iter().copied().filter(|other| other.man == man)).len();
    let own = votes(look.man);
    let needed = if own <= MAX_SLIPS { own + 1 } else { LANDSLIDE * own };
    all_men().into_iter().any(|man| votes(man) >= needed)
}

/// Whether only one picture has this look, while the same man looks different elsewhere in its style.
fn is_stray(look: &Appearance, looks: &[Appearance]) -> bool {
    let (kin, others): (Vec<&Appearance>, Vec<&Appearance>) = looks
        .iter()
        .filter(|other| other.man == look.man)
        .partition(|other| look.tile.distance(other.tile) < SAME_STYLE);
    let squares: Vec<usize> = kin.iter().flat_map(|look| &look.labelled_boards).copied().collect();
    let Some(labelled) =
        squares.first().filter(|&first| squares.iter().all(|other| other == first))
    else {
        return false;
    };
    let companions = looks.iter().filter(|other| other.labelled_boards.contains(labelled));
    let style = lessons_of(companions.flat_map(|companion| {
        near(companion, looks, SAME_MAN).filter(|other| other.man == companion.man)
    }));
    let rivals = others.iter().flat_map(|look| &look.labelled_boards);
    rivals.filter(|labelled| style.contains(labelled)).count() >= squares.len()
}
