//! Two pages on one sheet, as in a magazine's spreads or a booklet that is to be folded.

use kurbo::Rect;

use super::sheet::Sheet;
use super::word::PlacedWord;

/// The share of a sheet's height, at either end, in which a page has its number.
const MARGIN: f64 = 0.12;

/// Cuts every sheet in two, if most have a page number on each half. The pages of a booklet are
/// then put in the order of their numbers.
pub(super) fn part_spreads(sheets: Vec<Sheet>) -> Vec<Sheet> {
    let is_numbered =
        |sheet: &&Sheet| is_spread(sheet) && numbers(sheet).iter().all(Option::is_some);
    if sheets.iter().filter(is_numbered).count() * 2 < sheets.len() {
        return sheets;
    }
    let mut pages: Vec<(Option<u32>, Sheet)> = Vec::new();
    for sheet in sheets {
        if is_spread(&sheet) {
            pages.extend(numbers(&sheet).into_iter().zip(halves(sheet)));
        } else {
            pages.push((None, sheet));
        }
    }
    if let Some(numbers) = booklet_numbers(&pages) {
        for ((own, _), number) in pages.iter_mut().zip(numbers) {
            *own = Some(number);
        }
        pages.sort_by_key(|(number, _)| *number);
    }
    pages.into_iter().map(|(_, page)| page).collect()
}

/// In a booklet, the two numbers on every sheet have the same sum: 8 and 1, 2 and 7, 6 and 3.
fn booklet_numbers(pages: &[(Option<u32>, Sheet)]) -> Option<Vec<u32>> {
    let pairs = || pages.chunks(2).map(|pair| (pair[0].0, pair.get(1).and_then(|page| page.0)));
    let mut sums = pairs().filter_map(|(left, right)| Some(left? + right?));
    let sum = sums
        .next()
        .filter(|first| pages.len().is_multiple_of(2) && sums.all(|sum| sum == *first))?;
    let of_pair = |(index, pair): (usize, (Option<u32>, Option<u32>))| match pair {
        (Some(left), _) => Some([left, sum.checked_sub(left)?]),
        (_, Some(right)) => Some([sum.checked_sub(right)?, right]),
        // The covers have no numbers.
        _ => (index == 0).then_some([sum, 0]),
    };
    Some(pairs().enumerate().map(of_pair).collect::<Option<Vec<_>>>()?.concat())
}

/// Whether it is wider than high, with nothing across its fold.
fn is_spread(sheet: &Sheet) -> bool {
    let fold = sheet.bounds.center().x;
    let figures = sheet.figures.iter().map(|figure| figure.bounds);
    let mut all = sheet.words.iter().map(PlacedWord::bounds).chain(figures);
    sheet.bounds.width() > sheet.bounds.height() && all.all(|own| own.x1 <= fold || own.x0 >= fold)
}

/// The number at the foot, or else at the head, of the left half and of the right.
fn numbers(sheet: &Sheet) -> [Option<u32>; 2] {
    let (fold, height) = (sheet.bounds.center().x, sheet.bounds.height());
    [true, false].map(|is_left| {
        let in_margin = sheet.words.iter().filter(|word| {
            (word.left < fold) == is_left
                && !(MARGIN..1.0 - MARGIN).contains(&(word.baseline / height))
        });
        let numbered =
            in_margin.filter_map(|word| Some((word.baseline, word.text.parse::<u16>().ok()?)));
        numbered.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, number)| number.into())
    })
}

fn halves(mut left: Sheet) -> [Sheet; 2] {
    let fold = left.bounds.center().x;
    left.bounds = Rect { x1: fold, ..left.bounds };
    left.label = None;
    let mut right = Sheet {
        bounds: left.bounds,
        words: left.words.extract_if(.., |word| word.left >= fold).collect(),
        figures: left.figures.extract_if(.., |figure| figure.bounds.x0 >= fold).collect(),
        ..Sheet::default()
    };
    right.move_across(|x| x - fold);
    left.rules.clear();
    [left, right]
}
