//! Version 1 of `.rotnbook`, which has one path a line and says nothing of books or of content.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::fingerprint::fingerprint;
use crate::readers::Markup;
use crate::slug::book_stem;
use crate::source::Lines;

/// The list is written last. Copying a folder gives its files times that differ by about this much.
const COPYING_TIME: Duration = Duration::from_secs(10);

/// The listed files that are no newer than the list, each with its fingerprint, by the stem of
/// their book.
pub(super) fn files_by_stem(
    folder: &Path,
    list: &str,
    listed_at: SystemTime,
) -> BTreeMap<String, Vec<(String, String)>> {
    let front_page = Lines::head_of(&folder.join("html/index.html"));
    let site_stem = book_stem(&Markup::Html.metadata(&front_page).title.unwrap_or_default());
    let mut books: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for name in list.lines() {
        let path = folder.join(name);
        let modified = path.metadata().and_then(|found| found.modified());
        if modified.is_ok_and(|time| time <= listed_at + COPYING_TIME)
            && let Some(print) = fingerprint(&path)
        {
            let stem = if name.contains('/') { &site_stem } else { stem_of(name, list) };
            books.entry(stem.to_owned()).or_default().push((name.to_owned(), print));
        }
    }
    books
}

/// `games-2.epub` is a volume of `games` only if `games-1.epub` is listed too.
fn stem_of<'a>(name: &'a str, list: &str) -> &'a str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let Some((title, number)) = stem.rsplit_once('-') else { return stem };
    let first_volume = format!("{title}-{:0width$}.epub", 1, width = number.len());
    let is_volume = number.parse::<u32>().is_ok() && list.lines().any(|own| own == first_volume);
    if is_volume { title } else { stem }
}
