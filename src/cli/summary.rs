//! The words with which a command ends.

use rotnbook::{Coverage, Report};

/// `1 game` or `2 games`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The paths that a command has written, for its summary.
pub(super) fn outputs(report: &Report) -> String {
    let here = dunce::canonicalize(".").unwrap_or_default();
    let name = |path: &std::path::PathBuf| {
        let name = path.strip_prefix(&here).unwrap_or(path).display().to_string();
        // Windows starts a canonical path with signs that mean nothing to a listener.
        match name.strip_prefix(r"\\?\") {
            Some(plain) => {
                plain.strip_prefix("UNC").map_or(plain.to_owned(), |share| format!(r"\{share}"))
            }
            None => name,
        }
    };
    let names: Vec<String> = report.outputs.iter().map(name).collect();
    match &names[..] {
        [first, others @ .., last] if others.len() > 1 => {
            format!("{first}, {} more and {last}", others.len())
        }
        names => listed(names),
    }
}

fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// How good a book is, unless it has neither diagrams nor moves.
pub(super) fn coverage_sentence(coverage: &Coverage) -> Option<String> {
    let clause = |noun, parts: &[(usize, &str)]| {
        let total: usize = parts.iter().map(|(count, _)| count).sum();
        let parts: Vec<String> = parts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, fate)| format!("{count} {fate}"))
            .collect();
        (total > 0).then(|| format!("of {}, {}", counted(total, noun), listed(&parts)))
    };
    let diagrams = [
        (coverage.diagrams_given, "given"),
        (coverage.diagrams_confirmed, "confirmed by the moves"),
        (coverage.diagrams_read, "read but not confirmed"),
        (coverage.diagrams_missing, "missing"),
    ];
    let moves = [
        (coverage.moves_played, "played"),
        (coverage.moves_spoken, "spoken as notation"),
        (coverage.moves_raw, "left raw"),
    ];
    let clauses: Vec<String> =
        [clause("diagram", &diagrams), clause("move", &moves)].into_iter().flatten().collect();
    (!clauses.is_empty()).then(|| format!("Coverage: {}.", clauses.join("; ")))
}

/// What a book holds, for the end of a sentence. Games in prose are not counted.
pub(super) fn contents(report: &Report) -> String {
    let games = (report.games > 0).then(|| counted(report.games, "game"));
    listed(&games.into_iter().chain([counted(report.diagrams, "diagram")]).collect::<Vec<_>>())
}
