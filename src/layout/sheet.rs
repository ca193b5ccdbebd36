//! One page as words and figures, as far as that needs no other page.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Rect;

use super::fault::SheetFault;
use super::figures::find_figures;
use super::grids::{GlyphGrid, find_grids};
use super::line::{PageLine, lines_of};
use super::marks::{Letter, Marks};
use super::visibility::{Visibility, mark_struck, sights};
use super::word::{PlacedWord, words};
use crate::document::DocPicture;
use crate::structure::RunLook;

/// In points. Anything thicker is no rule.
const THICKEST_RULE: f64 = 2.5;

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) bounds: Rect,
    pub(crate) words: Vec<PlacedWord>,
    /// Those that are not upright, for each angle.
    pub(crate) turned: Vec<Vec<PlacedWord>>,
    pub(crate) figures: Vec<PlacedFigure>,
    /// Lines across the page, which part what is above them from what is below.
    pub(crate) rules: Vec<Rect>,
    pub(crate) faults: Vec<SheetFault>,
    /// Its number as printed.
    pub(crate) label: Option<String>,
    /// Whether its text runs from right to left, so that all on it has been mirrored.
    pub(crate) is_mirrored: bool,
    /// Whether its text was recognised in a picture.
    pub(crate) is_recognised: bool,
}

#[derive(Debug)]
pub(crate) struct PlacedFigure {
    pub(crate) bounds: Rect,
    pub(crate) order: usize,
    pub(crate) picture: DocPicture,
    pub(crate) grid: Option<(GlyphGrid, Arc<RunLook>)>,
    pub(crate) caption: Vec<PlacedWord>,
}

impl Sheet {
    pub(crate) fn faulty(fault: SheetFault) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// `picture_of` is given the number of a figure on the page, its area, and any file that shows
    /// just that.
    pub(crate) fn new(
        mut marks: Marks,
        picture_of: impl Fn(usize, Rect, Option<Arc<[u8]>>) -> DocPicture,
    ) -> Self {
        let mut sheet = Self { bounds: marks.bounds, ..Self::default() };
        let mut sights = sights(&marks);
        let (grids, is_in_grid) =
            find_grids(&marks.letters, |index| sights[index] != Visibility::Hidden);
        for (sight, _) in sights.iter_mut().zip(&is_in_grid).filter(|(_, is_in)| **is_in) {
            *sight = Visibility::Shown;
        }
        mark_struck(&mut marks, &sights);
        sheet.add_words(&marks, &sights, &is_in_grid);

        for mut grid in grids {
            grid.take_graphics(&mut marks.graphics);
            grid.take_labels(&mut sheet.words);
            grid.take_signs_on_squares(&mut sheet.words);
            let (order, look) = (grid.order, Arc::clone(&marks.looks[grid.look]));
            let picture = picture_of(sheet.figures.len() + 1, grid.bounds, None);
            let bounds = grid.bounds_clear_of(&sheet.words);
            let grid = Some((grid, look));
            sheet.figures.push(PlacedFigure { bounds, order, picture, grid, caption: Vec::new() });
        }
        for group in find_figures(&marks.graphics, &mut sheet.words, &mut sheet.faults) {
            let (bounds, order) = (group.bounds, group.order);
            let picture = picture_of(sheet.figures.len() + 1, bounds, group.file);
            sheet.figures.push(PlacedFigure {
                bounds,
                order,
                picture,
                grid: None,
                caption: Vec::new(),
            });
        }
        let is_rule = |rule: &Rect| {
            rule.height() < THICKEST_RULE
                && rule.width() > sheet.bounds.width() / 2.0
                && !sheet.figures.iter().any(|figure| figure.bounds.overlaps(*rule))
        };
        sheet.rules = marks.graphics.iter().map(|graphic| graphic.bounds).filter(is_rule).collect();
        for word in &mut sheet.words {
            let link = marks.links.iter().find(|(area, _)| area.contains(word.bounds().center()));
            word.link = link.map(|(_, address)| Arc::clone(address));
            word.order = marks.reading_rank(word.order);
        }
        for figure in &mut sheet.figures {
            figure.order = marks.reading_rank(figure.order);
        }
        sheet
    }

    fn add_words(&mut self, marks: &Marks, sights: &[Visibility], is_in_grid: &[bool]) {
        let mut by_angle: BTreeMap<i16, Vec<(usize, Letter)>> = BTreeMap::new();
        let mut has_hidden = false;
        for (index, letter) in
            marks.letters.iter().enumerate().filter(|(index, _)| !is_in_grid[*index])
        {
            if matches!(sights[index], Visibility::Shown | Visibility::Struck)
                || letter.symbol.is_whitespace()
            {
                by_angle.entry(letter.degrees).or_default().push((index, *letter));
            } else {
                has_hidden |= letter.symbol.is_alphanumeric();
            }
        }
        self.faults.extend(has_hidden.then_some(SheetFault::HiddenText));
        self.words = words(by_angle.remove(&0).unwrap_or_default(), &marks.looks);
        self.turned = by_angle.into_values().map(|letters| words(letters, &marks.looks)).collect();
    }

    /// The text of each line right across the page, from the top.
    pub(crate) fn lines(&self) -> Vec<String> {
        lines_of(self.words.clone()).iter().map(PageLine::text).collect()
    }

    /// Gives each thing on the page the left and right edge that `place` makes of its own.
    pub(super) fn move_across(&mut self, place: impl Fn(f64) -> f64) {
        let moved = |area: Rect| Rect::new(place(area.x0), area.y0, place(area.x1), area.y1).abs();
        for word in &mut self.words {
            let bounds = moved(word.bounds());
            word.left = bounds.x0;
            word.right = bounds.x1;
        }
        for figure in &mut self.figures {
            figure.bounds = moved(figure.bounds);
        }
        for rule in &mut self.rules {
            *rule = moved(*rule);
        }
    }
}
