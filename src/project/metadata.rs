//! Settles what a book says about itself, and refuses what would make it invalid.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::file::File;
use super::kind::{Kind, title_of};
use super::open::Project;
use super::stylesheet::read_stylesheet;
use crate::error::{Error, Result};
use crate::language::Direction;
use crate::pattern::pattern;
use crate::readers::Packaging;
use crate::script::Metadata;
use crate::source::{Asset, Framing, Location, squeeze};
use crate::writers::clean;

/// The first second of 2000. EPUB demands a date of modification, and a real one would make the
/// same input give different bytes.
const FIXED_TIME: i64 = 946_684_800;

impl Project {
    pub(crate) fn metadata(&self) -> Result<Metadata> {
        let (options, declared) = (&self.options, &self.declared);
        let language = options.language_tag().to_owned();
        // What a chapter says of itself may not hold for the book.
        let is_whole = self.files.len() == 1 || self.files[0].stem.starts_with("index");
        let direction =
            declared.direction.filter(|_| is_whole).unwrap_or(Direction::of_language(&language));
        let tidy = |text: &String| Some(squeeze(&clean(text))).filter(|text| !text.is_empty());
        let optional = |text: &Option<String>| text.as_ref().and_then(tidy);
        let either = |given, own| optional(given).or_else(|| optional(own).filter(|_| is_whole));
        Ok(Metadata {
            title: optional(&options.title)
                .or_else(|| tidy(&title_of(&self.name)))
                .unwrap_or_else(|| "Chess".into()),
            is_titled: optional(&options.title).is_some(),
            authors: options.authors.iter().filter_map(tidy).collect(),
            is_right_to_left: direction == Direction::RightToLeft,
            language,
            publisher: either(&options.publisher, &declared.publisher),
            isbn: options.isbn.as_deref().map(isbn).transpose()?,
            rights: either(&options.rights, &declared.rights),
            description: either(&options.description, &declared.description),
            page_source: either(&options.page_source, &declared.page_source),
            may_count_pages: self.files.iter().any(is_pdf),
            date: options
                .date
                .as_deref()
                .map(date)
                .transpose()?
                .or_else(|| date(declared.date.as_ref().filter(|_| is_whole)?).ok()),
            certified_by: optional(&options.certified_by),
            cover: options
                .cover
                .as_deref()
                .map(|path| self.cover(path))
                .transpose()?
                .or_else(|| self.declared_cover()),
            stylesheet: options
                .stylesheet
                .as_deref()
                .map(|path| read_stylesheet(path, &self.resources))
                .transpose()?,
            modified: modified()?,
        })
    }

    fn declared_cover(&self) -> Option<Asset> {
        let location = self.declared.cover.clone()?;
        let key = self.resources.key_of(&location).ok()?;
        Asset::new(location, &key, Framing::default()).ok()
    }

    fn cover(&self, path: &Path) -> Result<Asset> {
        let refuse = |cause: &str| {
            Error::settings(format!("the cover {} cannot be used: {cause}", path.display()))
        };
        let file = dunce::canonicalize(path)
            .map(Location::File)
            .map_err(|_| refuse("there is no such file"))?;
        let key = self
            .resources
            .key_of(&file)
            .map_err(|refusal| refuse(&format!("{refusal}; {}", refusal.hint())))?;
        Asset::new(file, &key, Framing::default()).map_err(|cause| refuse(&cause))
    }
}

fn is_pdf(file: &File) -> bool {
    file.path().and_then(Kind::by_name) == Some(Kind::Packaged(Packaging::Pdf))
}

fn isbn(written: &str) -> Result<String> {
    let compact = written.to_ascii_uppercase().trim_start_matches("ISBN").replace(['-', ' '], "");
    let digits: Option<Vec<u32>> = compact
        .char_indices()
        .map(|(at, digit)| if (at, digit) == (9, 'X') { Some(10) } else { digit.to_digit(10) })
        .collect();
    let weighted = |weights: &mut dyn Iterator<Item = u32>| {
        digits.iter().flatten().zip(weights).map(|(digit, weight)| digit * weight).sum::<u32>()
    };
    let is_sound = match digits.as_ref().map(Vec::len) {
        Some(10) => weighted(&mut (1..=10)) % 11 == 0,
        Some(13) => weighted(&mut [1, 3].into_iter().cycle()) % 10 == 0,
        _ => false,
    };
    if is_sound {
        return Ok(compact);
    }
    Err(Error::settings(format!(
        "\"{written}\" is not an ISBN: it needs 10 or 13 digits, and the last must be the \
         right check digit"
    )))
}

fn date(written: &str) -> Result<String> {
    static DATE: LazyLock<Regex> = pattern!(r"^[0-9]{4}(?:-[0-9]{2}){0,2}$");
    let whole = format!("{written}-01-01");
    if DATE.is_match(written) && whole[..10].parse::<chrono::NaiveDate>().is_ok() {
        return Ok(written.to_owned());
    }
    Err(Error::settings(format!("\"{written}\" is not a date such as 2025, 2025-03 or 2025-03-31")))
}

fn modified() -> Result<i64> {
    let Some(given) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|given| !given.is_empty())
    else {
        return Ok(FIXED_TIME);
    };
    /// The last second of the year 9999.
    const LATEST: i64 = 253_402_300_799;
    let seconds = given
        .to_str()
        .and_then(|given| given.parse().ok())
        .filter(|seconds| (0..=LATEST).contains(seconds));
    seconds
        .ok_or_else(|| Error::settings("SOURCE_DATE_EPOCH is not a number of seconds since 1970"))
}
