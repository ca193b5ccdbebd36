//! The order of the index of players.

/// What may follow a surname.
const SUFFIXES: [&str; 6] = ["jr", "sr", "jun", "sen", "ii", "iii"];

/// What a player is sorted by: the surname and then the rest, in small ASCII letters.
pub(super) fn sorting_name(name: &str) -> String {
    let name = deunicode::deunicode(name).to_lowercase();
    let own = name.split('(').next().unwrap_or_default().trim();
    // "Tal, Mikhail" and "Tal M." have the surname first already.
    let words: Vec<&str> = own.split(' ').collect();
    let surname = words.iter().rposition(|word| is_surname(word));
    match surname.filter(|_| !own.contains(',')) {
        Some(at) => format!("{}, {}", words[at..].join(" "), words[..at].join(" ")),
        None => name,
    }
}

fn is_surname(word: &str) -> bool {
    let letters = word.trim_end_matches('.');
    let is_initials = letters.split(['.', '-']).all(|part| part.len() <= 1);
    word.starts_with(char::is_alphabetic) && !is_initials && !SUFFIXES.contains(&letters)
}

#[cfg(test)]
mod tests {
    use super::sorting_name;

    #[test]
    fn the_surname_comes_first_however_the_name_is_written() {
        for (name, surname) in [
            ("Dr. E. Lasker", "lasker"),
            ("Réti, Richard", "reti"),
            ("Tal M.N.", "tal"),
            ("Ann Lee Jr. (Wales)", "lee"),
            ("Deep Fritz 10", "fritz"),
        ] {
            assert!(sorting_name(name).starts_with(surname), "{name}");
        }
    }
}
