//! The package document: what a book says about itself, and the order of its pages.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use roxmltree::Node;

use crate::diagnostic::{Code, Finding, quoted};
use crate::document::DocMetadata;
use crate::language::Direction;
use crate::readers::html::made_by_rotnbook;
use crate::readers::parts::{dublin_core, named, parse_xml, text_of, texts};
use crate::source::zip_file::{ZipFile, damaged, entry_name, leads_outside};
use crate::source::{Location, squeeze};

pub(super) struct Package {
    pub(super) archive: Arc<ZipFile>,
    pub(super) metadata: DocMetadata,
    /// The entries in reading order, and whether each is a picture.
    pub(super) spine: Vec<(String, bool)>,
    /// The entries with the contents of EPUB 3 and of EPUB 2.
    pub(super) nav: Option<String>,
    pub(super) ncx: Option<String>,
}

impl Package {
    pub(super) fn open(path: &Path) -> Result<Self, Finding> {
        const CONTAINER: &str = "META-INF/container.xml";
        let archive = Arc::new(ZipFile::open(path)?);
        refuse_drm(&archive)?;
        let container = text_of(&archive, CONTAINER)?;
        let container = parse_xml(&container, CONTAINER)?;
        let written =
            named(container.root(), "rootfile").find_map(|file| file.attribute("full-path"));
        let written = written.ok_or_else(|| damaged("it names no package document"))?;
        let name = entry_name("", written).ok_or_else(|| leads_outside(written))?;
        let text = text_of(&archive, &name)?;
        Self::read(parse_xml(&text, &name)?.root(), &name, Arc::clone(&archive))
    }

    fn read<'a>(root: Node<'a, 'a>, name: &str, archive: Arc<ZipFile>) -> Result<Self, Finding> {
        let meta = |wanted| {
            named(root, "meta")
                .find(|meta| meta.attribute("name") == Some(wanted))?
                .attribute("content")
        };
        if archive.has("OEBPS/front.title.xhtml") {
            return Err(made_by_rotnbook());
        }
        let items: HashMap<&str, Node<'_, '_>> =
            named(root, "item").filter_map(|item| Some((item.attribute("id")?, item))).collect();
        let entry = |item: Node<'_, '_>| entry_name(name, item.attribute("href")?);
        let with_property = |property| {
            named(root, "item").find(|item| {
                item.attribute("properties")
                    .is_some_and(|all| all.split(' ').any(|own| own == property))
            })
        };
        let (mut spine, mut seen) = (Vec::new(), HashSet::new());
        for id in named(root, "itemref").filter_map(|reference| reference.attribute("idref")) {
            let item = *items.get(id).ok_or_else(|| {
                damaged(&format!("its reading order names the unknown part {}", quoted(id)))
            })?;
            let item = shown_form(item, &items);
            let page =
                entry(item).ok_or_else(|| leads_outside(item.attribute("href").unwrap_or(id)))?;
            let is_picture =
                item.attribute("media-type").is_some_and(|kind| kind.starts_with("image/"));
            if seen.insert(page.clone()) {
                spine.push((page, is_picture));
            }
        }
        if spine.is_empty() {
            return Err(damaged("it has no pages"));
        }
        let spine_attribute =
            |wanted| named(root, "spine").find_map(|spine| spine.attribute(wanted));
        let cover = with_property("cover-image").or_else(|| items.get(meta("cover")?).copied());
        let metadata = DocMetadata {
            direction: spine_attribute("page-progression-direction").and_then(Direction::named),
            cover: cover.and_then(entry).map(|cover| Location::Entry(Arc::clone(&archive), cover)),
            ..named(root, "metadata").next().map(metadata_of).unwrap_or_default()
        };
        let ncx = spine_attribute("toc").and_then(|id| entry(*items.get(id)?));
        Ok(Self { nav: with_property("nav").and_then(entry), ncx, spine, metadata, archive })
    }
}

/// An item of a type that reading systems do not show names another that stands in for it.
fn shown_form<'a>(item: Node<'a, 'a>, items: &HashMap<&str, Node<'a, 'a>>) -> Node<'a, 'a> {
    let fallback = |item: &Node<'a, 'a>| items.get(item.attribute("fallback")?).copied();
    let is_shown = |item: &Node<'_, '_>| {
        let kind = item.attribute("media-type").unwrap_or_default();
        kind.contains("html") || kind.starts_with("image/")
    };
    // Items may fall back on each other in a circle.
    std::iter::successors(Some(item), fallback).take(items.len()).find(is_shown).unwrap_or(item)
}

fn metadata_of(metadata: Node<'_, '_>) -> DocMetadata {
    let page_source = named(metadata, "meta").find(|meta| {
        meta.attribute("property").is_some_and(|own| own.ends_with("pageBreakSource"))
    });
    // Its own ISBN is not that of the new book, but it does name the edition.
    let isbn = || {
        texts(metadata, "identifier").find(|identifier| identifier.to_lowercase().contains("isbn"))
    };
    DocMetadata {
        page_source: page_source
            .and_then(|meta| meta.text().map(squeeze))
            .or_else(|| texts(metadata, "source").next())
            .or_else(isbn),
        ..dublin_core(metadata)
    }
}

/// Fonts are scrambled in many books that anyone may read.
fn refuse_drm(archive: &Arc<ZipFile>) -> Result<(), Finding> {
    const LIST: &str = "META-INF/encryption.xml";
    if !archive.has(LIST) {
        return Ok(());
    }
    let text = text_of(archive, LIST)?;
    let is_font = |data: Node<'_, '_>| {
        let method =
            named(data, "EncryptionMethod").find_map(|method| method.attribute("Algorithm"));
        let name = named(data, "CipherReference")
            .find_map(|part| part.attribute("URI"))
            .unwrap_or_default()
            .to_lowercase();
        method.is_some_and(|method| method.ends_with("/embedding") || method.ends_with("#RC"))
            && !name.contains("htm")
            || [".ttf", ".otf", ".woff", ".woff2"].iter().any(|ending| name.ends_with(ending))
    };
    if named(parse_xml(&text, LIST)?.root(), "EncryptedData").all(is_font) {
        return Ok(());
    }
    let message = "this book is locked by DRM, so its text cannot be read";
    Err(Finding::of_file(Code::UnreadableFile, message, "ask its publisher for a copy without DRM"))
}
