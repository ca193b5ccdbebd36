//! Accessibility metadata, computed from what a volume really holds.

use crate::book::Tally;
use crate::writers::edition::Edition;

/// Each property of the package with its value.
pub(super) fn properties(
    edition: Edition<'_>,
    tally: &Tally,
    has_pictures: bool,
    has_print_pages: bool,
) -> Vec<(&'static str, String)> {
    let is_visual = has_pictures || tally.undescribed > 0;
    let is_whole = tally.unreadable + tally.gaps + tally.losses == 0;
    // A voice garbles notation: it says Be7 just as it says b7.
    let is_audible = edition.is_narrated && !edition.speaker.keeps_notation() && tally.raw == 0;
    let may_move = has_pictures && tally.animations > 0
        || edition.metadata.cover.as_ref().is_some_and(|cover| cover.may_move);
    let claims = [
        ("schema:accessMode", "textual", true),
        ("schema:accessMode", "visual", is_visual),
        ("schema:accessModeSufficient", "textual", tally.is_text_complete()),
        ("schema:accessModeSufficient", "textual,visual", is_visual && is_whole),
        ("schema:accessModeSufficient", "auditory", is_audible && tally.is_text_complete()),
        ("schema:accessibilityFeature", "structuralNavigation", true),
        ("schema:accessibilityFeature", "tableOfContents", true),
        ("schema:accessibilityFeature", "readingOrder", true),
        ("schema:accessibilityFeature", "displayTransformability", true),
        ("schema:accessibilityFeature", "alternativeText", has_pictures && tally.undescribed == 0),
        ("schema:accessibilityFeature", "longDescription", has_pictures && tally.diagrams > 0),
        ("schema:accessibilityFeature", "pageBreakMarkers", has_print_pages),
        ("schema:accessibilityFeature", "pageNavigation", has_print_pages),
        ("schema:accessibilityFeature", "synchronizedAudioText", edition.is_narrated),
        // An animated picture may flash, and nothing here has looked.
        ("schema:accessibilityHazard", if may_move { "unknown" } else { "none" }, true),
    ];
    let mut properties: Vec<_> = claims
        .into_iter()
        .filter(|(.., holds)| *holds)
        .map(|(property, value, _)| (property, value.to_owned()))
        .collect();

    properties.push(("schema:accessibilitySummary", summary(edition, tally)));
    properties
}

fn summary(edition: Edition<'_>, tally: &Tally) -> String {
    let words = &edition.speaker.pack.accessibility;
    let moves =
        if edition.speaker.keeps_notation() { &words.written_moves } else { &words.spoken_moves };
    let shortfalls = [
        (&words.undescribed, tally.undescribed),
        (&words.unreadable, tally.unreadable),
        (&words.unchecked, tally.unchecked),
        (&words.gaps, tally.gaps),
        (&words.losses, tally.losses),
        (&words.raw, tally.raw),
    ];
    let named = shortfalls
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .map(|(sentence, count)| sentence.numbered(count));
    let narrated = edition.is_narrated.then(|| words.narrated.clone());
    let positions = if edition.with_rotn { &words.summary } else { &words.summary_without_rotn };
    let describes_all = tally.diagrams > 0 && tally.unreadable + tally.losses == 0;
    let claims = describes_all.then_some(positions).into_iter().chain([moves]).cloned();
    let recognised = edition.is_recognised.then(|| edition.speaker.pack.book.recognised.clone());
    claims.chain(recognised).chain(narrated).chain(named).collect::<Vec<_>>().join(" ")
}
