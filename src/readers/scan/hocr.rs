//! The words that Tesseract has found, with their places.

use roxmltree::Node;

use super::ink::Blot;

#[derive(Debug)]
pub(super) struct SeenWord {
    /// Each with the place of its middle, which is only roughly right.
    pub(super) letters: Vec<(char, f64)>,
    pub(super) area: Blot,
    /// These two are in pixels.
    pub(super) baseline: f64,
    pub(super) size: f64,
    /// From 0 to 100.
    pub(super) confidence: f64,
    pub(super) is_upright: bool,
}

impl SeenWord {
    /// A word that is known for certain, and whose letters share its area evenly.
    pub(super) fn new(text: &str, area: Blot, size: f64) -> Self {
        let step = f64::from(area.width()) / text.chars().count() as f64;
        let middles = (0..).map(|index| f64::from(area.left) + step * (f64::from(index) + 0.5));
        Self {
            letters: text.chars().zip(middles).collect(),
            area,
            baseline: area.bottom.into(),
            size,
            confidence: 100.0,
            is_upright: true,
        }
    }

    /// Adds it to `words` beside the nearest word of its line, whose baseline and size it takes.
    pub(super) fn insert_into(self, words: &mut Vec<Self>) {
        let is_on_line = |(_, word): &(usize, &Self)| {
            word.is_upright && (word.baseline - self.baseline).abs() < self.size / 3.0
        };
        let gap = |(_, word): &(usize, &Self)| {
            word.area.left.max(self.area.left).saturating_sub(word.area.right.min(self.area.right))
        };
        match words.iter().enumerate().filter(is_on_line).min_by_key(gap) {
            Some((index, nearest)) => {
                let place = index + usize::from(nearest.area.left < self.area.left);
                let word = Self { baseline: nearest.baseline, size: nearest.size, ..self };
                words.insert(place, word);
            }
            None => words.push(self),
        }
    }
}

/// In the order in which Tesseract would read them. `None` if the report is not sound.
pub(super) fn words_in(report: &str) -> Option<Vec<SeenWord>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let tree = roxmltree::Document::parse_with_options(report, options).ok()?;
    let words = tree.descendants().filter(|node| node.attribute("class") == Some("ocrx_word"));
    Some(words.filter_map(word).collect())
}

fn word(node: Node<'_, '_>) -> Option<SeenWord> {
    let line = node.parent()?;
    let [left, top, right, bottom] = numbers(node, "bbox")?.map(|edge| edge as u32);
    let [line_left, _, _, line_bottom] = numbers(line, "bbox")?;
    let [slope, offset] = numbers(line, "baseline").unwrap_or_default();
    let letter = |node: Node<'_, '_>| {
        let [left, _, right, _] = numbers(node, "x_bboxes")?;
        // A speck under a word is read as an underscore.
        Some((node.text()?.chars().next().filter(|own| *own != '_')?, left.midpoint(right)))
    };
    let mut letters: Vec<(char, f64)> = node.descendants().filter_map(letter).collect();
    // One long dash is often read twice.
    letters.dedup_by(|next, one| {
        next.0 != one.0 && [next.0, one.0].iter().all(|own| "-—".contains(*own))
    });
    let word = SeenWord {
        letters,
        area: Blot { left, top, right, bottom },
        baseline: line_bottom + offset + slope * (f64::from(left) - line_left),
        size: numbers::<1>(line, "x_size")?[0],
        confidence: numbers::<1>(node, "x_wconf")?[0],
        is_upright: numbers::<1>(line, "textangle").is_none(),
    };
    (!word.letters.is_empty() && left < right && top < bottom).then_some(word)
}

/// A property in a title such as `bbox 10 20 30 40; x_wconf 96`.
fn numbers<const COUNT: usize>(node: Node<'_, '_>, name: &str) -> Option<[f64; COUNT]> {
    let values =
        node.attribute("title")?.split(';').find_map(|own| own.trim().strip_prefix(name))?;
    let parsed: Option<Vec<f64>> =
        values.split_whitespace().map(|value| value.parse().ok()).collect();
    parsed?.try_into().ok()
}
