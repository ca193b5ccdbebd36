//! Keeps the author's text text, with as few backslashes as Markdown allows.

use crate::chess::is_private_symbol;

/// The signs that have a meaning only in some places.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Hazards {
    /// A bar would end the cell of a table.
    pub(super) is_in_cell: bool,
    /// A square bracket would end the text of a link or a picture.
    pub(super) is_in_brackets: bool,
}

/// Appends `text` to the Markdown in `out`.
pub(super) fn push_escaped(out: &mut String, text: &str, hazards: Hazards) {
    for (at, sign) in text.char_indices() {
        let rest = &text[at + sign.len_utf8()..];
        if sign == '<' && !rest.starts_with([' ', '=', '<', '>', '-']) {
            // A backslash would not keep `<!--` from starting a comment.
            out.push_str("&lt;");
        } else if is_private_symbol(sign) && sign != char::REPLACEMENT_CHARACTER {
            // An editor shows all such glyphs alike, but a code can be searched for.
            out.push_str(&format!("&#x{:X};", u32::from(sign)));
        } else {
            if is_markup(out.chars().next_back(), sign, rest, hazards) {
                out.push('\\');
            }
            out.push(sign);
        }
    }
}

/// Whether `sign` could be taken for markup, in any of the dialects that rotnbook reads.
fn is_markup(before: Option<char>, sign: char, rest: &str, hazards: Hazards) -> bool {
    let after = rest.chars().next();
    let is_between = |test: fn(char) -> bool| before.is_some_and(test) && after.is_some_and(test);
    match sign {
        '\\' | '`' => true,
        '*' | '~' => !is_between(char::is_whitespace),
        '_' => !is_between(char::is_alphanumeric),
        '|' => hazards.is_in_cell,
        '[' => hazards.is_in_brackets || matches!(before, Some('[' | '^' | '!')),
        ']' => hazards.is_in_brackets,
        '^' | '!' => before == Some('['),
        '(' => before == Some(']'),
        '{' => matches!(before, Some(']' | '{' | ')' | '`')),
        '%' => matches!(before, Some('%' | '{')),
        '&' => {
            let name = rest.trim_start_matches(|own: char| own.is_alphanumeric() || own == '#');
            name.len() < rest.len() && name.starts_with(';')
        }
        _ => false,
    }
}

/// Where `line` needs a backslash, if it would otherwise start a list, a heading or the like.
pub(super) fn block_mark_in(line: &str) -> Option<usize> {
    let ends_mark = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']);
    let digits = line.len() - line.trim_start_matches(|own: char| own.is_ascii_digit()).len();
    if digits > 0 {
        return line[digits..].strip_prefix(['.', ')']).is_some_and(ends_mark).then_some(digits);
    }
    if line.starts_with('[') {
        let is_task = ["[ ]", "[x]", "[X]"].iter().any(|task| line.starts_with(task));
        let colon = line.find(']').map(|end| end + 1).filter(|&at| line[at..].starts_with(':'));
        return if is_task { Some(0) } else { colon };
    }
    let is_rule = line.chars().all(|sign| "-=+ ".contains(sign));
    let is_mark = line.starts_with(['>', ':', '|', '%'])
        || line.strip_prefix(['-', '+']).is_some_and(ends_mark)
        || line.starts_with('#') && ends_mark(line.trim_start_matches('#'))
        || is_rule && !line.is_empty();
    is_mark.then_some(0)
}

/// A comment, which nothing in `text` can end early.
pub(super) fn comment(text: &str) -> String {
    format!("<!-- {} -->", text.replace("--", "–").replace(char::is_control, " "))
}

/// The address of a link or a picture, for its place between round brackets.
pub(super) fn destination(address: &str) -> String {
    let mut escaped = String::new();
    for sign in address.chars() {
        match sign {
            '(' | ')' | '\\' | '<' | '>' | '|' => escaped.extend(['\\', sign]),
            ' ' => escaped.push_str("%20"),
            _ if sign.is_control() => {}
            _ => escaped.push(sign),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chess_signs_need_no_backslash() {
        let (text, mut out) = ("12.Nf3! [12.e4?! +- (a) =] Q & A, snake_case #", String::new());
        push_escaped(&mut out, text, Hazards::default());
        assert_eq!((out.as_str(), block_mark_in(text)), (text, None));
    }
}
