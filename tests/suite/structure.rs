//! The rules of `docs/architecture.md` that a compiler does not enforce.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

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
        // Such a file repeats the names of the one that it replaces when a feature is off.
        if file.contains("/without_") {
            continue;
        }
        for name in declaration.captures_iter(&code) {
            assert_eq!(seen.insert(name[1].to_owned(), file.clone()), None, "{file}: {}", &name[1]);
        }
    }
    assert!(seen.contains_key("Document"));
}

/// The first name of each path that `code` takes from `folder`, in any form of import.
fn names_taken_from(folder: &str, code: &str) -> Vec<String> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\bsuper::(\{[^;]*\}|\w+)").unwrap());
    static FIRST: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:^\{?|,)\s*(\w+)").unwrap());
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let from_root = format!("crate::{}::", folder.replace('/', "::"));
    let code = Vec::from_iter(lines).join("\n").replace(&from_root, "super::");
    let mut names = Vec::new();
    for path in PATH.captures_iter(&code) {
        names.extend(FIRST.captures_iter(&path[1]).map(|name| name[1].to_owned()));
    }
    names
}

/// The modules that are in a circle of imports, or import one that is.
fn in_circles(sources: Vec<(String, String)>) -> Vec<String> {
    let mut left = BTreeMap::new();
    for (name, code) in sources {
        let module = name.trim_end_matches(".rs").trim_end_matches("/mod");
        let folder = module.rsplit_once('/').map_or("", |(folder, _)| folder);
        let names = names_taken_from(folder, &code);
        let siblings = Vec::from_iter(names.iter().map(|name| format!("{folder}/{name}")));
        left.insert(module.to_owned(), siblings);
    }
    // Take away the modules that import none of the rest, until only circles remain.
    loop {
        let before: Vec<String> = left.keys().cloned().collect();
        left.retain(|_, imports| imports.iter().any(|other| before.contains(other)));
        if left.len() == before.len() {
            return before;
        }
    }
}

#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    assert_eq!(in_circles(sources()), [""; 0]);
}

#[test]
fn a_circle_is_found_in_every_form_of_import() {
    let forms = [
        "use super::b::B;",
        "use super::{c, b};",
        "pub(super) use super::b;",
        "use crate::top::b::B;",
        "fn f() { super::b::g() }",
    ];
    for import in forms {
        let files = [("top/a.rs", import), ("top/b.rs", "use super::a::A;"), ("top/c.rs", "")];
        let sources = files.map(|(name, code)| (name.to_owned(), code.to_owned()));
        assert_eq!(in_circles(sources.to_vec()), ["top/a", "top/b"], "{import}");
    }
}
