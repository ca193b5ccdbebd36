//! The rules of `docs/architecture.md` that a compiler does not enforce.

use std::collections::HashMap;

use regex::Regex;

/// The path from `src` and the code of each source file, without its unit tests.
fn sources() -> Vec<(String, String)> {
    let root = crate::common::repository().join("src");
    let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let source = |entry: walkdir::DirEntry| {
        let code = std::fs::read_to_string(entry.path()).unwrap();
        let name = entry.path().strip_prefix(&root).unwrap().display().to_string();
        (name, code.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned())
    };
    entries
        .filter(|entry| entry.path().extension().is_some_and(|own| own == "rs"))
        .map(source)
        .collect()
}

#[test]
fn imports_point_down_the_table_in_the_crate_root() {
    let root = include_str!("../../src/lib.rs");
    let column = root.lines().filter_map(|line| line.strip_prefix("//! | ")?.split('|').nth(1));
    let order: Vec<&str> = column.flat_map(|names| names.split('`').skip(1).step_by(2)).collect();
    let import = Regex::new(r"(?m)^[^/]*\bcrate::([a-z_]+)::").unwrap();
    for (name, code) in sources() {
        let module = name.split(['/', '\\', '.']).next().unwrap();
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
