//! Learns what each man looks like, letting the labels check one another.

use std::collections::BTreeSet;

use rayon::prelude::*;
use shakmaty::{Color, Piece, Role};

use super::lesson::Lesson;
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
pub(super) struct Look<'a> {
    pub(super) man: Piece,
    pub(super) tile: &'a Tile,
    /// The index of the lesson, for each square that had this look.
    pub(super) lessons: Vec<usize>,
    /// Whether the labels disagree about it. Nothing that has such a look is read.
    pub(super) disputed: bool,
}

/// The looks of all men, in all of a book's styles.
pub(super) struct Catalogue<'a> {
    /// The lessons that no majority contradicts.
    pub(super) lessons: Vec<Lesson<'a>>,
    pub(super) looks: Vec<Look<'a>>,
}

impl<'a> Catalogue<'a> {
    pub(super) fn learn(mut lessons: Vec<Lesson<'a>>) -> Self {
        let mut looks = gather(&lessons);
        // A label that is wrong on one square is not trusted on the others.
        let outvoted: Vec<&Look> =
            looks.par_iter().filter(|look| is_outvoted(look, &looks)).collect();
        let wrong = lessons_of(outvoted);
        if !wrong.is_empty() {
            let kept = lessons.into_iter().enumerate().filter(|(index, _)| !wrong.contains(index));
            lessons = kept.map(|(_, lesson)| lesson).collect();
            looks = gather(&lessons);
        }
        let strays: Vec<bool> = looks.par_iter().map(|look| is_stray(look, &looks)).collect();
        let kept = looks.into_iter().zip(strays).filter(|(_, stray)| !stray);
        let mut looks: Vec<Look> = kept.map(|(look, _)| look).collect();
        let disputes: Vec<bool> = looks
            .par_iter()
            .map(|look| near(look, &looks, SAME_MAN).any(|other| other.man != look.man))
            .collect();
        for (look, disputed) in looks.iter_mut().zip(disputes) {
            look.disputed = disputed;
        }
        Self { lessons, looks }
    }
}

pub(super) fn all_men() -> [Piece; 12] {
    std::array::from_fn(|n| Role::ALL[n / 2].of(Color::ALL[n % 2]))
}

pub(super) fn lessons_of<'a>(looks: impl IntoIterator<Item = &'a Look<'a>>) -> BTreeSet<usize> {
    looks.into_iter().flat_map(|look| &look.lessons).copied().collect()
}

fn gather<'a>(lessons: &[Lesson<'a>]) -> Vec<Look<'a>> {
    all_men().par_iter().flat_map_iter(|&man| looks_of(man, lessons)).collect()
}

fn looks_of<'a>(man: Piece, lessons: &[Lesson<'a>]) -> Vec<Look<'a>> {
    let mut looks: Vec<Look> = Vec::new();
    for (index, lesson) in lessons.iter().enumerate() {
        for (_, tile) in lesson.men().filter(|(named, _)| *named == man) {
            // Past half the limit, the room that is left is saved for new styles.
            let limit = if looks.len() < MAX_LOOKS_OF_A_MAN / 2 { SAME_LOOK } else { SAME_MAN };
            let known = looks.iter().position(|look| {
                (look.tile.ground() - tile.ground()).abs() < SAME_GROUND
                    && look.tile.distance(tile) < limit
            });
            match known {
                Some(known) => looks[known].lessons.push(index),
                None if looks.len() < MAX_LOOKS_OF_A_MAN => {
                    looks.push(Look { man, tile, lessons: vec![index], disputed: false });
                }
                None => {}
            }
        }
    }
    looks
}

fn near<'a>(look: &Look, looks: &'a [Look<'a>], limit: f32) -> impl Iterator<Item = &'a Look<'a>> {
    looks.iter().filter(move |other| look.tile.distance(other.tile) < limit)
}

/// Whether more pictures give this look another name.
fn is_outvoted(look: &Look, looks: &[Look]) -> bool {
    let alike: Vec<&Look> = near(look, looks, SAME_MAN).collect();
    let votes = |man| lessons_of(alike.iter().copied().filter(|other| other.man == man)).len();
    let own = votes(look.man);
    let needed = if own <= MAX_SLIPS { own + 1 } else { LANDSLIDE * own };
    all_men().into_iter().any(|man| votes(man) >= needed)
}

/// Whether only one picture has this look, while the same man looks different elsewhere in its style.
fn is_stray(look: &Look, looks: &[Look]) -> bool {
    let (kin, others): (Vec<&Look>, Vec<&Look>) = looks
        .iter()
        .filter(|other| other.man == look.man)
        .partition(|other| look.tile.distance(other.tile) < SAME_STYLE);
    let squares: Vec<usize> = kin.iter().flat_map(|look| &look.lessons).copied().collect();
    let Some(lesson) = squares.first().filter(|&first| squares.iter().all(|other| other == first))
    else {
        return false;
    };
    let companions = looks.iter().filter(|other| other.lessons.contains(lesson));
    let style = lessons_of(companions.flat_map(|companion| {
        near(companion, looks, SAME_MAN).filter(|other| other.man == companion.man)
    }));
    let rivals = others.iter().flat_map(|look| &look.lessons);
    rivals.filter(|lesson| style.contains(lesson)).count() >= squares.len()
}
