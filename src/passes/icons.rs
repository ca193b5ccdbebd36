//! A web page may put the same small picture beside the words of every link. The words say where
//! the link leads, so the picture is decoration.

use foldhash::HashMap;

use crate::book::{Block, Inline, Picture, walk_inlines_mut};

/// A picture that is in this many links is an icon.
const FEWEST_REPEATS: usize = 3;

pub(super) fn silence_repeated(blocks: &mut [Block]) {
    let mut counts: HashMap<String, usize> = HashMap::default();
    each_picture_in_a_worded_link(blocks, &mut |picture| {
        *counts.entry(picture.key.clone()).or_default() += 1;
    });
    counts.retain(|key, count| *count >= FEWEST_REPEATS && !key.is_empty());
    if counts.is_empty() {
        return;
    }
    each_picture_in_a_worded_link(blocks, &mut |picture| {
        if counts.contains_key(&picture.key) {
            picture.is_decorative = true;
            picture.has_alternative = true;
            picture.alt.clear();
        }
    });
}

fn each_picture_in_a_worded_link(blocks: &mut [Block], visit: &mut impl FnMut(&mut Picture)) {
    walk_inlines_mut(blocks, &mut |link| {
        if !matches!(link, Inline::Link(_)) {
            return;
        }
        let mut has_words = false;
        link.walk(&mut |inline| {
            let is_text = matches!(inline, Inline::Text(_) | Inline::Literal(_));
            has_words |= is_text && inline.own_text().contains(char::is_alphanumeric);
        });
        link.walk_mut(&mut |inline| {
            if has_words && let Inline::Picture(picture) = inline {
                visit(picture);
            }
        });
    });
}
