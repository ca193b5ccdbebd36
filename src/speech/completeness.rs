//! Proves that every language pack has all that the English one has, and nothing else.
//!
//! Loading a pack checks its fixed keys, but neither its slots nor its NAGs, ideas and tags.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use super::pack::{Pack, SOURCES};

const PARTIES: [&str; 4] = ["white", "black", "you", "me"];

/// Every phrase of a pack with its path, such as `moves.brief.man[2]`, leaving out the eras.
/// The four forms of a phrase share one path, as a single value may stand for them.
fn phrases(source: &str) -> Vec<(String, String)> {
    let mut pack: Table = toml::from_str(source).unwrap();
    pack.remove("eras");
    let mut found = Vec::new();
    for (key, value) in &pack {
        collect(key, value, &mut found);
    }
    found
}

fn collect(path: &str, value: &Value, found: &mut Vec<(String, String)>) {
    match value {
        Value::String(text) => found.push((path.to_owned(), text.clone())),
        Value::Array(list) => {
            for (index, item) in list.iter().enumerate() {
                collect(&format!("{path}[{index}]"), item, found);
            }
        }
        Value::Table(table) if is_by_party(table) => {
            for form in table.values() {
                collect(path, form, found);
            }
        }
        Value::Table(table) => {
            for (key, item) in table {
                collect(&format!("{path}.{key}"), item, found);
            }
        }
        _ => panic!("{path} is not text"),
    }
}

fn is_by_party(table: &Table) -> bool {
    table.len() == PARTIES.len() && PARTIES.iter().all(|&party| table.contains_key(party))
}

/// The path of the English phrase to compare with. The optional `victim` is shaped like `man`.
fn counterpart(path: &str) -> String {
    path.replace(".victim[", ".man[")
}

/// The slots of a phrase in alphabetical order, as a language may put them in any.
fn slots(phrase: &str) -> Vec<&str> {
    let mut names: Vec<&str> = phrase
        .split('{')
        .skip(1)
        .map(|rest| rest.split_once('}').expect("a slot is closed").0)
        .collect();
    names.sort_unstable();
    names
}

/// Calls `check` with the language, the path, the phrase and the English for it.
fn for_each_phrase(check: impl Fn(&str, &str, &str, &str)) {
    let english: BTreeMap<String, String> = phrases(SOURCES[0].1).into_iter().collect();
    for (language, source) in SOURCES {
        for (path, phrase) in phrases(source) {
            if let Some(original) = english.get(&counterpart(&path)) {
                check(language, &path, &phrase, original);
            }
        }
    }
}

#[test]
fn every_pack_loads() {
    for (index, (language, _)) in SOURCES.iter().enumerate() {
        if let Err(error) = Pack::load(index) {
            panic!("{language}: {error}");
        }
    }
}

#[test]
fn every_pack_has_the_keys_and_list_lengths_of_english() {
    let paths = |source: &str| -> BTreeSet<String> {
        phrases(source).iter().map(|(path, _)| counterpart(path)).collect()
    };
    let english = paths(SOURCES[0].1);
    for (language, source) in SOURCES {
        let own = paths(source);
        let missing = Vec::from_iter(english.difference(&own));
        let spare = Vec::from_iter(own.difference(&english));
        assert!(missing.is_empty(), "{language} lacks {missing:?}");
        assert!(spare.is_empty(), "{language} has {spare:?}, which English lacks");
    }
}

#[test]
fn every_phrase_has_the_slots_of_english() {
    for_each_phrase(|language, path, phrase, english| {
        assert_eq!(slots(phrase), slots(english), "{language}: {path}");
    });
}

#[test]
fn no_phrase_is_empty_where_english_has_one() {
    for_each_phrase(|language, path, phrase, english| {
        assert!(!phrase.trim().is_empty() || english.is_empty(), "{language}: {path} is empty");
    });
}
