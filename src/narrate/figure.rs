//! A diagram becomes a caption, a picture, a description and a ROTN block.

use super::ids::FreshIds;
use super::inline::TextNarrator;
use super::notation::NotationNarrator;
use crate::address::{host_of, web_address};
use crate::book::{Diagram, Shown};
use crate::follow::DiagramVerdict;
use crate::script::{Figure, FigureTie, ScriptInline, script_text};
use crate::speech::Speaker;
use crate::structure::Target;

/// `default_caption` is for a diagram that has none of the author's.
pub(super) fn figure(
    notation: &NotationNarrator<'_>,
    ids: &mut FreshIds,
    diagram: Diagram,
    default_caption: Option<&str>,
) -> Option<Figure> {
    let options = notation.options();
    let speaker = &options.speaker;
    let words = &speaker.pack.position;
    let rotn = options.dialect.zip(diagram.rotn()).map(|(dialect, block)| block.to_text(dialect));
    let rotn = rotn.map(|text| notation.without_symbols(text.into()).into());
    let tie = tie(notation, &diagram);
    let Shown::Position(position) = diagram.shown else { return None };
    let id = if diagram.id.is_empty() { ids.next("diagram") } else { diagram.id };
    let mut description = speaker.describe(&position, diagram.view, &diagram.marks);
    let is_drawn_on = diagram
        .picture
        .as_ref()
        .and_then(|picture| picture.verdict.as_ref())
        .is_some_and(|verdict| verdict.is_drawn_on());
    if is_drawn_on || diagram.is_drawn_on {
        description.notes.push(words.drawn_on.clone());
    }
    if diagram.provenance.is_unchecked() {
        description.notes.push(words.unchecked.clone());
    }
    if diagram.is_unreachable {
        description.notes.push(words.unreachable.clone());
    }
    if diagram.contradicted.any() {
        description.notes.push(speaker.squares_in(&words.contradicted, diagram.contradicted));
    }
    let link = diagram.link.as_deref().and_then(web_address).map(|address| {
        let text = ScriptInline::words(words.link.with(host_of(&address)));
        ScriptInline::link(Target::Web(address), text)
    });
    Some(Figure {
        id,
        is_listed: false,
        caption: caption(
            speaker,
            TextNarrator::new(notation).speak(diagram.title),
            diagram.caption.map(ScriptInline::text).or(default_caption.map(ScriptInline::words)),
        ),
        fen: options.with_fens.then(|| position.to_fen()),
        printed_fen: speaker.with_fen.then(|| position.to_fen()),
        tie,
        is_exercise: diagram.is_exercise,
        label: diagram.label,
        board: position.setup.board,
        view: diagram.view,
        marks: diagram.marks,
        picture: diagram.picture.and_then(|picture| picture.asset),
        description,
        link,
        rotn,
    })
}

/// Where the diagram stands among the moves in prose, for the site's board.
fn tie(notation: &NotationNarrator<'_>, diagram: &Diagram) -> Option<FigureTie> {
    let next = notation.next_token();
    match notation.games().verdict(diagram.outline_id?)? {
        DiagramVerdict::Replayed { .. } => Some(FigureTie::Reached(next)),
        DiagramVerdict::Starts(_) => Some(FigureTie::Starts(next)),
        _ => None,
    }
}

/// Every caption starts with the word for diagram, which is how a listener finds them.
fn caption(
    speaker: &Speaker,
    mut title: Vec<ScriptInline>,
    written: Option<ScriptInline>,
) -> Vec<ScriptInline> {
    let words = &speaker.pack.position;
    if title.is_empty() {
        title.extend(written);
    }
    let text = script_text(&title).to_lowercase();
    if text.is_empty() {
        return vec![ScriptInline::words(&words.diagram)];
    }
    if !text.starts_with("diagram") {
        title.insert(0, ScriptInline::words(words.captioned.with("")));
    }
    title
}
