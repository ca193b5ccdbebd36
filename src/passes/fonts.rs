//! Text in a chess font, whose letters are drawn as men.

use std::collections::HashSet;

use crate::diagnostic::{Code, Finding, quoted};
use crate::document::{DocInline, Document, each_content_mut};

/// Parts of the names of such fonts, in lower case.
const NAMES: [&str; 8] =
    ["chess", "merida", "merifont", "figurine", "skak", "diagramtt", "diagramhabsburg", "jnfigs"];

/// Reports each such font once, since a listener hears only the letters.
pub(super) fn report_chess_fonts(document: &mut Document) {
    let mut seen = HashSet::new();
    each_content_mut(&mut document.blocks, &mut |content| {
        for inline in content {
            if let DocInline::Text(run) = inline
                && let Some(font) = run.format.as_ref().and_then(|format| format.font.as_ref())
                && !seen.contains(font)
                && seen.insert(font.clone())
                && NAMES.iter().any(|name| font.to_lowercase().contains(name))
            {
                let message = format!(
                    "text in the chess font {} is kept as its letters, without the men that it draws",
                    quoted(font)
                );
                let hint =
                    "give its diagrams as FEN, and its men as letters or as Unicode figurines";
                document.findings.push(Finding::new(
                    run.text.span(),
                    Code::DroppedContent,
                    message,
                    hint,
                ));
            }
        }
    });
}
