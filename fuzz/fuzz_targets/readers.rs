//! Any bytes, as any kind of file, give a well-formed book and can be migrated.

#![no_main]

use std::fs::{self, File};
use std::io::read_to_string;
use std::num::NonZeroUsize;

use rotnbook::{ErrorKind, Format, Migration, Options};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((kind, content)) = data.split_first() else { return };
    let folder = tempfile::tempdir().unwrap();
    let names = ["a.md", "a.pgn", "a.txt", "a.rotn", "a.html", "a.epub", "a.docx", "a.pdf"];
    let name = names[usize::from(*kind) % names.len()];
    let paths = [folder.path().join(name)];
    fs::write(&paths[0], content).unwrap();
    let options = Options::new().jobs(NonZeroUsize::MIN).output(folder.path().join("out"));

    let options = options.formats([Format::Epub]).describe(true);
    let report = match rotnbook::build(&paths, &options, &mut ()) {
        Err(error) if error.kind() == ErrorKind::Input => return,
        result => result.unwrap(),
    };
    let Some(output) = report.outputs.first() else { return };
    let mut epub = zip::ZipArchive::new(File::open(output).unwrap()).unwrap();
    for index in 0..epub.len() {
        let file = epub.by_index(index).unwrap();
        if file.name().is_ok_and(|name| name.ends_with(".xhtml") || name.ends_with(".opf")) {
            let text = read_to_string(file).unwrap().replacen("<!DOCTYPE html>", "", 1);
            roxmltree::Document::parse(&text).unwrap();
        }
    }
    rotnbook::migrate(&paths, Migration::Check, &options, &mut ()).unwrap();
});
