//! The parts of a Word file.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::body::{BodyReader, text_in};
use super::numbering::Numbering;
use super::relationships::Relationships;
use super::styles::WordStyles;
use super::theme::ThemeFonts;
use super::xml::Element;
use crate::diagnostic::{Code, Finding};
use crate::document::{DocInline, DocMetadata, Document, each_content_mut};
use crate::readers::parts::{dublin_core, parse_xml, text_of};
use crate::readers::runs::running_heads_left_out;
use crate::source::zip_file::{ZipFile, damaged};
use crate::source::{Extracted, Location};

/// `name` is that of the file in diagnostics. Fails if the file is refused as a whole.
pub(crate) fn read_docx(path: &Path, name: &str) -> Result<Document, Finding> {
    let archive =
        Arc::new(ZipFile::open(path).map_err(|fault| why_no_archive(path).unwrap_or(fault))?);
    let of_package = Relationships::of(&archive, "")?;
    let main =
        of_package.entry("officeDocument").ok_or_else(|| damaged("it is not a Word file"))?;
    let of_main = Relationships::of(&archive, main)?;
    let load = |entry: Option<&str>| match entry.filter(|entry| archive.has(entry)) {
        Some(entry) => Ok((text_of(&archive, entry)?, entry.to_owned())),
        None => Ok(("<none/>".to_owned(), String::new())),
    };
    let (styles, numbering, core) = (
        load(of_main.entry("styles"))?,
        load(of_main.entry("numbering"))?,
        load(of_package.entry("core-properties"))?,
    );
    let (styles, numbering) =
        (parse_xml(&styles.0, &styles.1)?, parse_xml(&numbering.0, &numbering.1)?);
    let theme = load(of_main.entry("theme"))?;
    let theme = parse_xml(&theme.0, &theme.1)?;
    let mut parts = vec![(text_of(&archive, main)?, main.to_owned())];
    for kind in ["footnotes", "endnotes"] {
        parts.push(load(of_main.entry(kind))?);
    }
    let trees: Vec<_> =
        parts.iter().map(|(text, entry)| parse_xml(text, entry)).collect::<Result<_, _>>()?;
    let mut reader = BodyReader::new(
        WordStyles::new(styles.root_element(), ThemeFonts::new(theme.root_element())),
        Numbering::new(numbering.root_element()),
    );
    for (tree, (_, entry)) in trees.iter().zip(&parts) {
        reader.read_part(tree.root_element(), Relationships::of(&archive, entry)?);
    }
    let (out, title) = reader.finish();
    let mut document = out.finish(
        name,
        Some(Location::Entry(Arc::clone(&archive), main.to_owned())),
        Extracted::Paragraphs,
    );
    let mut running_heads = Vec::new();
    for entry in of_main.entries("header").chain(of_main.entries("footer")) {
        let (text, entry) = load(Some(entry))?;
        running_heads.push(text_in(parse_xml(&text, &entry)?.root_element()));
    }
    document.findings.extend(running_heads_left_out(running_heads));
    let stated = metadata(parse_xml(&core.0, &core.1)?.root_element());
    let language = take_main_language(&mut document).or(stated.language.clone());
    document.metadata = DocMetadata { title: title.or(stated.title.clone()), language, ..stated };
    Ok(document)
}

fn metadata(core: Element<'_>) -> DocMetadata {
    let stated = dublin_core(core);
    DocMetadata {
        authors: stated
            .authors
            .iter()
            .flat_map(|all| all.split(';'))
            .map(|author| author.trim().to_owned())
            .collect(),
        ..stated
    }
}

/// Word keeps a file with a password in the container of its older format.
fn why_no_archive(path: &Path) -> Option<Finding> {
    let mut start = [0; 4];
    File::open(path).ok()?.read_exact(&mut start).ok()?;
    let message = "this file is locked by a password, or is in Word's older format";
    let hint = "open it in Word, and save it as .docx with no password";
    (start == [0xD0, 0xCF, 0x11, 0xE0])
        .then(|| Finding::of_file(Code::UnreadableFile, message, hint))
}

/// The language of most of the text, which its runs then no longer state. The default of a file
/// is often only that of the computer on which it was begun.
fn take_main_language(document: &mut Document) -> Option<String> {
    let mut lengths: HashMap<String, usize> = HashMap::new();
    each_content_mut(&mut document.blocks, &mut |content| {
        for inline in content {
            if let DocInline::Text(run) = inline
                && let Some(language) =
                    run.format.as_ref().and_then(|format| format.language.clone())
            {
                *lengths.entry(language).or_default() += run.text.as_str().len();
            }
        }
    });
    let (_, main) = lengths.into_iter().map(|(language, length)| (length, language)).max()?;
    let is_main = |language: &mut String| language.split('-').next() == main.split('-').next();
    each_content_mut(&mut document.blocks, &mut |content| {
        for inline in content {
            if let DocInline::Text(run) = inline
                && let Some(format) = &mut run.format
            {
                Arc::make_mut(format).language.take_if(is_main);
            }
        }
    });
    Some(main)
}
