//! The rules of `docs/architecture.md` that a compiler does not enforce.

use std::collections::HashMap;

use regex::Regex;

/// The path from `folder` and the text of each Rust file in it.
fn rust_files(folder: &str) -> Vec<(String, String)> {
    let root = crate::common::repository().join(folder);
    let mut files = Vec::new();
    // The published crate lacks some of the repository's folders.
    for entry in walkdir::WalkDir::new(&root).into_iter().flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|own| own == "rs") {
            let name = path.strip_prefix(&root).unwrap().display().to_string().replace('\\', "/");
            files.push((name, std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")));
        }
    }
    files
}

/// The path from `src` and the code of each source file, without its unit tests.
fn sources() -> Vec<(String, String)> {
    let mut files = rust_files("src");
    assert!(!files.is_empty());
    for (_, code) in &mut files {
        code.truncate(code.find("#[cfg(test)]\nmod tests").unwrap_or(code.len()));
    }
    files
}

#[test]
fn no_line_is_too_long_for_rustfmt() {
    // rustfmt silently leaves a whole expression as it is if one of its lines cannot fit.
    const COLUMNS: usize = 100;
    let mut too_long = Vec::new();
    for folder in ["src", "tests", "benches", "fuzz/fuzz_targets"] {
        for (name, code) in rust_files(folder) {
            for (number, line) in (1..).zip(code.lines()) {
                if line.chars().count() > COLUMNS {
                    too_long.push(format!("{folder}/{name}:{number}"));
                }
            }
        }
    }
    assert!(too_long.is_empty(), "{too_long:#?}");
}

#[test]
fn imports_point_down_the_layers_in_the_crate_root() {
    let (_, layers) = include_str!("../../src/lib.rs").split_once("//! # Layers").unwrap();
    let (layers, _) = layers.split_once("//! # ").unwrap();
    let order: Vec<&str> = layers.split('`').skip(1).step_by(2).collect();
    let import = Regex::new(r"(?m)^[^/]*\bcrate::([a-z_]+)::").unwrap();
    for (name, code) in sources() {
        let module = name.split(['/', '.']).next().unwrap();
        if ["lib", "main", "cli"].contains(&module) {
            continue;
        }
        let place = |module: &str| order.iter().position(|own| *own == module).expect(module);
        for imported in import.captures_iter(&code) {
            assert!(place(&imported[1]) >= place(module), "{name} imports {}", &imported[1]);
        }
    }
}

#[test]
fn no_two_types_have_one_name() {
    let declaration =
        Regex::new(r"(?m)^\s*(?:pub\S* (?:\S+\) )?)?(?:struct|enum|trait) (\w+)").unwrap();
    let mut seen = HashMap::new();
    for (file, code) in sources() {
        for name in declaration.captures_iter(&code) {
            assert_eq!(seen.insert(name[1].to_owned(), file.clone()), None, "{file}: {}", &name[1]);
        }
    }
    assert!(seen.contains_key("Document"));
}

#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    let import = Regex::new(r"(?m)^use super::([a-z_]+)::").unwrap();
    let imports_of = |(name, code): (String, String)| {
        let path = name.replace('\\', "/");
        let module = path.trim_end_matches(".rs").trim_end_matches("/mod").to_owned();
        let folder = module.rsplit_once('/').map_or("", |(folder, _)| folder);
        let siblings = import.captures_iter(&code).map(|found| format!("{folder}/{}", &found[1]));
        let siblings = Vec::from_iter(siblings);
        (module, siblings)
    };
    let mut left: HashMap<String, Vec<String>> = sources().into_iter().map(imports_of).collect();
    while let Some(lowest) =
        left.iter().find(|(_, imports)| imports.iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&lowest.0.clone());
    }
    assert!(left.is_empty(), "these are in a circle, or import one: {:?}", left.keys());
}
