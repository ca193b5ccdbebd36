//! The comments around what `migrate` adds to a page of HTML or of an EPUB.
//!
//! ```html
//! <!-- rotnbook:added rotn=en sums=1c291ca3,1c291ca3 -->
//! <div class="diagram"><pre class="rotn">T:White to move ...</pre></div>
//! <!-- /rotnbook:added -->
//! ```
//!
//! They let `build` tell an addition from the book's own text, and `migrate` find it again.
//! Comments are the only marks that every version of EPUB allows.

use std::ops::Range;

use memchr::memmem;

use super::Dialect;
use crate::chess::GivenPosition;

const START: &str = "<!-- rotnbook:added ";
const END: &str = "<!-- /rotnbook:added -->";

/// How the words after the ROTN start.
pub(crate) const DESCRIPTION_TAG: &str = "<div class=\"description\"";

/// What the first comment says.
#[derive(Debug, Clone, Default)]
pub(crate) struct AdditionMark {
    pub(crate) dialect: Option<Dialect>,
    pub(crate) is_described: bool,
    /// For a picture whose position is nowhere else in the file, a digest of its address and that
    /// position. ROTN alone could not say that the castling rights are unknown.
    pub(crate) picture: Option<(String, GivenPosition)>,
}

/// An addition in a page.
#[derive(Debug)]
pub(crate) struct Addition {
    pub(crate) mark: AdditionMark,
    /// All of it, with its comments and the line end before them.
    pub(crate) range: Range<usize>,
    /// Where its ROTN ends and its words start.
    pub(crate) description_start: usize,
    /// Whether a person has changed its ROTN, and whether anything in it.
    pub(crate) is_rotn_changed: bool,
    pub(crate) is_changed: bool,
}

impl AdditionMark {
    /// `markup` between the comments, after a line end.
    pub(crate) fn around(&self, markup: &str) -> String {
        let mut words = Vec::from_iter(self.dialect.map(|dialect| format!("rotn={dialect}")));
        if self.is_described {
            words.push("described".into());
        }
        if let Some((digest, position)) = &self.picture {
            words.push(format!("picture={digest},{}", position.to_fen().replace(' ', "_")));
        }
        words.push(format!("sums={},{}", checksum(rotn_part(markup)), checksum(markup)));
        format!("\n{START}{} -->\n{markup}\n{END}", words.join(" "))
    }
}

/// Every addition in `page`, in order.
pub(crate) fn additions_in(page: &str) -> Vec<Addition> {
    memmem::find_iter(page.as_bytes(), START).filter_map(|start| addition_at(page, start)).collect()
}

fn addition_at(page: &str, start: usize) -> Option<Addition> {
    // It ends at the next comment, so that one whose end is lost hides none of the book.
    let words_start = start + START.len();
    let end = words_start + page[words_start..].find("<!--")?;
    let (words, markup) = page[words_start..end].split_once("-->")?;
    if !page[end..].starts_with(END) {
        return None;
    }
    let value = |key: &str| words.split_whitespace().find_map(|word| word.strip_prefix(key));
    let picture = || {
        let (digest, fen) = value("picture=")?.split_once(',')?;
        Some((digest.to_owned(), GivenPosition::from_fen(&fen.replace('_', " ")).ok()?))
    };
    let (rotn_sum, whole_sum) = value("sums=")?.split_once(',')?;
    Some(Addition {
        mark: AdditionMark {
            dialect: value("rotn=").and_then(|name| name.parse().ok()),
            is_described: value("described").is_some(),
            picture: picture(),
        },
        range: start - usize::from(page[..start].ends_with('\n'))..end + END.len(),
        description_start: end - markup.len() + rotn_part(markup).len(),
        is_rotn_changed: checksum(rotn_part(markup)) != rotn_sum,
        is_changed: checksum(markup) != whole_sum,
    })
}

fn rotn_part(markup: &str) -> &str {
    markup.split_once(DESCRIPTION_TAG).map_or(markup, |(rotn, _)| rotn)
}

/// Only plain letters and digits count, since editors rewrite spaces, tags and entities unasked.
fn checksum(markup: &str) -> String {
    let (mut sum, mut awaited) = (crc32fast::Hasher::new(), None);
    for byte in markup.bytes() {
        match (awaited, byte) {
            (Some(end), _) if byte == end => awaited = None,
            (None, b'<') => awaited = Some(b'>'),
            (None, b'&') => awaited = Some(b';'),
            (None, _) if byte.is_ascii_alphanumeric() => sum.update(&[byte]),
            _ => {}
        }
    }
    format!("{:08x}", sum.finalize())
}
