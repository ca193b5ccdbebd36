//! Picks the few pictures whose labels would make the most others readable.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::board_image::BoardImage;
use super::sighting::{Seen, SeenSquares};
use super::tile::{SAME_MAN, Tile};
use super::verdict::{Suggestion, Verdict};
use super::viewpoint::{Compass, Habit};

/// More than this would no longer be a few.
const MAX_SUGGESTIONS: usize = 5;
/// Bounds the work on a noisy book, where no two squares are alike.
const MAX_GROUPS: usize = 256;

/// With more squares occupied, some hold hatching or marks, and no label would fit the picture.
const MAX_MEN: usize = 32;

/// Something that a picture lacks, and that a label for it would supply.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// The name of a group of like tiles.
    Man(usize),
    /// The viewpoint of a group of like coordinates.
    Coordinates(usize),
    /// The viewpoint of pictures without coordinates.
    Habit,
    /// A label for this very picture.
    Own(usize),
}

type Unread = (usize, BTreeSet<Need>);

pub(super) fn suggest(
    images: &[&BoardImage],
    sightings: &[SeenSquares],
    verdicts: &[Verdict],
    compass: &Compass,
) -> Vec<Suggestion> {
    let mut unread = needs(images, sightings, verdicts, compass);
    let mut suggestions = Vec::new();
    while suggestions.len() < MAX_SUGGESTIONS {
        let best =
            unread.iter().max_by_key(|candidate| (worth(candidate, &unread), Reverse(candidate.0)));
        let Some((picture, supplied)) = best.cloned() else {
            break;
        };
        let before = unread.len();
        unread.retain_mut(|(_, needs)| {
            needs.retain(|need| !supplied.contains(need));
            !needs.is_empty()
        });
        suggestions.push(Suggestion { picture, unlocks: before - unread.len() - 1 });
    }
    // A label that unlocks nothing is worth asking for only as a step towards a later one.
    while suggestions.pop_if(|last| last.unlocks == 0).is_some() {}
    suggestions
}

/// How many pictures a label would unlock, and then how many needs it would meet.
fn worth((_, supplied): &Unread, unread: &[Unread]) -> (usize, usize) {
    unread.iter().fold((0, 0), |(unlocked, met), (_, needs)| {
        let shared = needs.intersection(supplied).count();
        (unlocked + usize::from(shared == needs.len()), met + shared)
    })
}

fn needs(
    images: &[&BoardImage],
    sightings: &[SeenSquares],
    verdicts: &[Verdict],
    compass: &Compass,
) -> Vec<Unread> {
    let mut men: Vec<&Tile> = Vec::new();
    let mut lettered: Vec<&BoardImage> = Vec::new();
    let mut unread = Vec::new();
    for (picture, (&image, verdict)) in images.iter().zip(verdicts).enumerate() {
        let teachable = image.whole && (1..=MAX_MEN).contains(&image.tiles().count());
        if !teachable || !matches!(verdict, Verdict::Doubtful(_)) {
            continue;
        }
        let oriented = compass.viewpoint(picture, image, &sightings[picture]).is_some();
        let own = Need::Own(picture);
        let unknown = (0..64).filter(|&place| sightings[picture].places[place] == Seen::Unknown);
        let mut needs: BTreeSet<Need> = unknown
            .map(|place| group(&mut men, image.tile(place)?, |a, b| a.distance(b) < SAME_MAN))
            .map(|group| group.map_or(own, Need::Man))
            .collect();
        if !oriented {
            needs.insert(if image.coordinates.present() {
                let group = group(&mut lettered, image, |a, b| a.same_side(b).is_some());
                group.map_or(own, Need::Coordinates)
            } else if compass.habit == Habit::Unknown {
                Need::Habit
            } else {
                own
            });
        }
        // A label cannot teach from a board that may be lying on its side.
        if !needs.is_empty() && (image.upright || oriented) {
            unread.push((picture, needs));
        }
    }
    unread
}

/// The index of the first leader that is like `item`, which becomes a leader if there is none.
fn group<'a, T>(
    leaders: &mut Vec<&'a T>,
    item: &'a T,
    alike: impl Fn(&T, &T) -> bool,
) -> Option<usize> {
    leaders.iter().position(|leader| alike(leader, item)).or_else(|| {
        (leaders.len() < MAX_GROUPS).then(|| {
            leaders.push(item);
            leaders.len() - 1
        })
    })
}
