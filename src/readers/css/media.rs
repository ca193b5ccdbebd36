//! Media queries. A page is read as a browser shows it in a window of an ordinary size.

use cssparser::Parser;

use super::values::{Value, values};

/// In pixels.
const WINDOW_WIDTH: f32 = 1024.0;
const PIXELS_PER_EM: f32 = 16.0;

/// Whether the `media` attribute of a stylesheet lets it count.
pub(in crate::readers) fn applies_to_screen(queries: &str) -> bool {
    any_query_holds(&values(&mut Parser::new(queries)))
}

/// An empty list holds everywhere.
pub(super) fn any_query_holds(queries: &[Value]) -> bool {
    queries.split(|value| *value == Value::Sign(',')).any(|query| match query {
        [first, rest @ ..] if first.is_any(&["not"]) => !rest.iter().all(term_holds),
        _ => query.iter().all(term_holds),
    })
}

fn term_holds(term: &Value) -> bool {
    let Value::Function(_, feature) = term else {
        return term.is_any(&["screen", "all", "only", "and"]);
    };
    let [name, _colon, Value::Number(length, unit)] = &feature[..] else { return false };
    let pixels = if unit.ends_with("em") { length * PIXELS_PER_EM } else { *length };
    name.is_any(&["min-width"]) && pixels <= WINDOW_WIDTH
        || name.is_any(&["max-width"]) && pixels >= WINDOW_WIDTH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_holds_on_a_wide_screen_counts() {
        for query in ["", "screen", "print, screen", "not print", "all and (min-width: 40em)"] {
            assert!(applies_to_screen(query), "{query}");
        }
        for query in ["print", "amzn-mobi", "screen and (max-width: 600px)", "not screen"] {
            assert!(!applies_to_screen(query), "{query}");
        }
    }
}
