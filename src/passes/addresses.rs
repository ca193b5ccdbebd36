//! Positions in the addresses of pictures and analysis boards.

use percent_encoding::percent_decode_str;

use super::attributes::Attributes;
use crate::book::Diagram;
use crate::chess::{GivenPosition, fen_length, placement_length};

/// The diagram that an address shows, or why its FEN cannot be read. `None` if it holds no FEN.
pub(super) fn in_url(url: &str) -> Option<Result<Diagram, String>> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let address = url.split('#').next().unwrap_or(url);
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let mut attributes = Attributes::default();
    let mut fen = None;
    for (key, value) in query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, ""))) {
        let value = decode(value);
        if placement_length(&value).is_some() {
            fen = Some(value);
        } else if ["moves", "pgn"].contains(&key) && !value.is_empty() {
            // The board shown is some way past the FEN, and only the site knows how far.
            return None;
        } else {
            attributes.set(key, &value.replace('+', " "));
        }
    }
    let fen = fen.or_else(|| in_path(&decode(path)))?.replace(['_', '+'], " ");
    Some(
        GivenPosition::from_fen(&fen[..fen_length(&fen)?])
            .map(|position| attributes.applied(Diagram::new(position))),
    )
}

/// The end of `path` from its placement on. Only a sound one counts, as paths have many slashes.
fn in_path(path: &str) -> Option<String> {
    let starts = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).take(32);
    let is_sound = |rest: &&str| {
        placement_length(rest)
            .is_some_and(|length| GivenPosition::from_fen(&rest[..length]).is_ok())
    };
    starts.filter(is_sound).map(str::to_owned).next()
}
