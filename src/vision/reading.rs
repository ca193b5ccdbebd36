//! Reads all the pictures of a book together.

use rayon::prelude::*;
use shakmaty::Color;

use super::board_image::BoardImage;
use super::catalogue::Catalogue;
use super::labelled_board::LabelledBoard;
use super::sighting::{Seen, SeenSquares};
use super::suggest::suggest;
use super::verdict::{BookPicture, Doubt, KnownPosition, Reading, Verdict};
use super::viewpoint::{Compass, by_coordinates, is_upside_down};

/// How many other pictures' coordinates it takes to say that a label is upside down.
const QUORUM_AGAINST_LABEL: usize = 2;

/// Learns the men from the labelled diagrams, reads the others and proofreads the labels.
pub(crate) fn read_book(diagrams: &[BookPicture]) -> Reading {
    let images: Vec<&BoardImage> = diagrams.iter().map(|diagram| &diagram.image).collect();
    let mut catalogue = Catalogue::learn(labelled_lessons(diagrams));
    let starts = starting_lessons(diagrams, &images, &catalogue);
    if !starts.is_empty() {
        catalogue = Catalogue::learn([catalogue.labelled_boards, starts].concat());
    }
    let sightings: Vec<SeenSquares> =
        images.par_iter().map(|image| SeenSquares::new(image, &catalogue)).collect();
    let compass = Compass::new(&catalogue.labelled_boards, &images, &sightings);
    let verdicts: Vec<Verdict> = (diagrams, &sightings)
        .into_par_iter()
        .enumerate()
        .map(|(picture, (BookPicture { image, label }, sighting))| match label {
            None if !image.whole => Verdict::Doubtful(Doubt::NotOneBoard),
            None => read(picture, image, sighting, &compass),
            Some(_) if !image.whole => Verdict::Unconfirmed(Doubt::NotOneBoard),
            Some(label) => proofread(picture, image, sighting, label, &catalogue.labelled_boards),
        })
        .collect();
    let suggestions = suggest(&images, &sightings, &verdicts, &compass);
    Reading { verdicts, suggestions }
}

fn labelled_lessons(diagrams: &[BookPicture]) -> Vec<LabelledBoard<'_>> {
    let labelled_boards: Vec<LabelledBoard> = diagrams
        .iter()
        .enumerate()
        .filter_map(|(picture, BookPicture { image, label })| {
            let label = label.as_ref().filter(|label| !is_upside_down(&label.board))?;
            LabelledBoard::from_label(picture, image, &label.board, label.viewpoint)
        })
        .collect();
    let right_way_up = |labelled: &&LabelledBoard| {
        by_coordinates(labelled.picture, labelled.image, &labelled_boards, QUORUM_AGAINST_LABEL)
            != Some(!labelled.viewpoint)
    };
    labelled_boards.par_iter().filter(right_way_up).cloned().collect()
}

/// The unlabelled starting positions, but for any that the labels show to be something else.
fn starting_lessons<'a>(
    diagrams: &'a [BookPicture],
    images: &[&BoardImage],
    catalogue: &Catalogue,
) -> Vec<LabelledBoard<'a>> {
    diagrams
        .par_iter()
        .enumerate()
        .filter(|(_, diagram)| diagram.label.is_none())
        .filter_map(|(picture, diagram)| LabelledBoard::from_start(picture, &diagram.image, images))
        .filter(|labelled| {
            let sighting = SeenSquares::new(labelled.image, catalogue);
            sighting.contradictions(&labelled.board, labelled.viewpoint).is_empty()
        })
        .collect()
}

fn read(picture: usize, image: &BoardImage, sighting: &SeenSquares, compass: &Compass) -> Verdict {
    let viewpoint = compass.viewpoint(picture, image, sighting);
    match (doubt(sighting, viewpoint.map(|(side, _)| side)), viewpoint) {
        (Some(doubt), _) => Verdict::Doubtful(doubt),
        (None, None) => Verdict::Doubtful(Doubt::Orientation),
        (None, Some((viewpoint, evidence))) => {
            Verdict::Read { board: sighting.board(viewpoint), viewpoint, evidence }
        }
    }
}

fn proofread(
    picture: usize,
    image: &BoardImage,
    sighting: &SeenSquares,
    label: &KnownPosition,
    labelled_boards: &[LabelledBoard],
) -> Verdict {
    let faults = |side| sighting.contradictions(&label.board, side);
    let known = label
        .viewpoint
        .or_else(|| by_coordinates(picture, image, labelled_boards, QUORUM_AGAINST_LABEL));
    let best_fit =
        || Color::from_white(faults(Color::White).count() <= faults(Color::Black).count());
    let viewpoint = known.unwrap_or_else(best_fit);
    let squares = faults(viewpoint);
    // The squares of a board that lies on its side cannot be named.
    let sideways =
        !image.upright && known.is_none() && squares.count() > label.board.occupied().count() / 2;
    if sideways {
        Verdict::Unconfirmed(Doubt::Orientation)
    } else if squares.any() {
        Verdict::Contradicted { squares, seen: sighting.board(viewpoint), viewpoint }
    } else {
        doubt(sighting, Some(viewpoint))
            .map_or(Verdict::Confirmed { viewpoint }, Verdict::Unconfirmed)
    }
}

fn doubt(sighting: &SeenSquares, viewpoint: Option<Color>) -> Option<Doubt> {
    // An empty board counts too: any chequered pattern would pass for one.
    if sighting.style.is_empty() {
        return Some(Doubt::NoExamples);
    }
    let squares = sighting.unknown(viewpoint.unwrap_or(Color::White));
    sighting.places.contains(&Seen::Unknown).then_some(Doubt::Squares { squares, viewpoint })
}
