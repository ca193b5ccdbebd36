//! The site's script, which is the same for every book, and the book's words.

use serde_json::json;
use shakmaty::{Color, Square};

use crate::writers::edition::Edition;
use crate::writers::pages::ContentsEntry;
use crate::writers::svg;

/// The parts share one scope, and only the last runs anything.
pub(super) const SCRIPT: &str = concat!(
    include_str!("../../../templates/site/explorer/position.js"),
    include_str!("../../../templates/site/elements.js"),
    include_str!("../../../templates/site/explorer/rotn.js"),
    include_str!("../../../templates/site/explorer/speech.js"),
    include_str!("../../../templates/site/explorer/moves.js"),
    include_str!("../../../templates/site/explorer/games.js"),
    include_str!("../../../templates/site/explorer/entering.js"),
    include_str!("../../../templates/site/explorer/share.js"),
    include_str!("../../../templates/site/explorer/commands.js"),
    include_str!("../../../templates/site/explorer/view.js"),
    include_str!("../../../templates/site/explorer/explorer.js"),
    include_str!("../../../templates/site/explorer/page.js"),
    include_str!("../../../templates/site/memory.js"),
    include_str!("../../../templates/site/folding.js"),
    include_str!("../../../templates/site/search.js"),
    include_str!("../../../templates/site/start.js"),
);

pub(super) const CSS: &str = include_str!("../../../templates/site/explorer/explorer.css");

/// A script that defines `BOOK`, as `book.d.ts` declares it. A page that is opened from a folder
/// may load a script, but not JSON.
pub(super) fn words(
    Edition { speaker, dialect, .. }: Edition<'_>,
    search_files: usize,
    lists: &[ContentsEntry],
) -> String {
    let pack = speaker.pack;
    let players = lists.iter().find(|list| list.title == pack.book.players);
    let book = json!({
        "language": speaker.language,
        "dialect": dialect.name(),
        "parties": { "white": speaker.party(Color::White), "black": speaker.party(Color::Black) },
        "squares": Vec::from(Square::ALL.map(|square| speaker.square(square))),
        "files": speaker.squares.file_names(),
        "drawings": svg::drawings(),
        "moveNumber": pack.numbers.restated,
        "variationEnds": pack.game.variation_ends,
        "position": pack.position,
        "explorer": pack.explorer,
        "site": pack.site,
        "search": pack.book.search,
        "searchFiles": search_files,
        "players": players.map(|list| [&list.href, &list.title]),
    });
    format!("const BOOK = {book};\n")
}
