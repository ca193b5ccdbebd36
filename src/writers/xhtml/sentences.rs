//! Where sentences start. A wrong guess costs only a pause or a longer highlight, never a word.

/// An engine's memory grows with the length of what it is given at once.
const LONGEST_BYTES: usize = 500;

/// These end no sentence, though a capital or a number tends to follow them. They are from the
/// languages that have a pack.
const ABBREVIATIONS: &[&str] = &[
    "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "vs", "cf", "Cf", "e.g", "i.e", "p", "pp", "Vol", "Fig",
    "Sig", "Dott", "pag", "Nr", "bzw", "vgl", "z.B", "Sr", "Sra", "Mme",
];

/// The offset of every sentence but the first.
pub(super) fn starts(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let (mut start, mut clause, mut offset) = (0, 0, 0);
    let mut previous = "";
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim();
        if !word.is_empty() {
            let so_far = text[start..offset].trim();
            if is_boundary(previous, word, so_far == previous) {
                start = offset;
                starts.push(start);
            } else if offset + piece.len() - start > LONGEST_BYTES && !so_far.is_empty() {
                start = if clause > start { clause } else { offset };
                starts.push(start);
            }
            if word.ends_with([',', ';', ':']) {
                clause = offset + piece.len();
            }
            previous = word;
        }
        offset += piece.len();
    }
    starts
}

const IDEOGRAPHIC_STOPS: [char; 3] = ['。', '！', '？'];

fn is_gap(symbol: char) -> bool {
    symbol.is_ascii_whitespace() || IDEOGRAPHIC_STOPS.contains(&symbol)
}

fn is_boundary(word: &str, next: &str, is_first_word: bool) -> bool {
    let word = word.trim_end_matches(['"', '\'', '”', '“', '’', '»', '«', ')', ']']);
    let goes_on =
        next.chars().find(|symbol| symbol.is_alphanumeric()).is_none_or(char::is_lowercase);
    if word.ends_with(IDEOGRAPHIC_STOPS) {
        return true;
    }
    if goes_on || !word.ends_with(['.', '!', '?', '…']) {
        return false;
    }
    let stem = word.trim_end_matches(['.', '…']).trim_start_matches(['(', '[', '"', '“']);
    let is_number = stem.chars().all(|symbol| symbol.is_ascii_digit());
    let is_move_number =
        is_number && (is_first_word || word.ends_with("..") || word.ends_with('…'));
    let is_initial = |part: &str| part.chars().count() == 1 && part.starts_with(char::is_uppercase);
    !(is_move_number || stem.split('.').all(is_initial) || ABBREVIATIONS.contains(&stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> Vec<&str> {
        let edges: Vec<usize> = [vec![0], starts(text), vec![text.len()]].concat();
        edges.windows(2).map(|pair| text[pair[0]..pair[1]].trim()).collect()
    }

    #[test]
    fn sentences_end_at_their_marks() {
        assert_eq!(
            cut("Move 2. King to e4.\nWhy? “È così!” It was 1858. 好。是"),
            ["Move 2.", "King to e4.", "Why?", "“È così!”", "It was 1858.", "好。", "是"]
        );
    }

    #[test]
    fn other_full_stops_end_nothing() {
        for text in [
            "Dr. Lasker vs. J. R. Capablanca and H.N. Pillsbury, see p. 12.",
            "12. Nf3 wins, but 12... Nc6 holds.",
            "He scored 3.5 points, etc. and won.",
            "« Échec ! » dit-il.",
            "",
        ] {
            assert_eq!(cut(text), [text]);
        }
    }

    #[test]
    fn an_endless_sentence_is_cut_after_a_clause_or_else_a_word() {
        let clauses = "one two three, ".repeat(100);
        assert!(cut(&clauses).iter().all(|part| part.len() <= 500 && part.ends_with(',')));
        assert!(cut(&"word ".repeat(300)).iter().all(|part| (1..=500).contains(&part.len())));
    }
}
