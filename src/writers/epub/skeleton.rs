//! The package and navigation documents. epub-builder makes them from empty pages, since it
//! would compress real ones on one thread and in memory.

use std::io::{Cursor, Read};

use askama::Template;
use epub_builder::{EpubBuilder, EpubContent, EpubVersion, ReferenceType, ZipLibrary};
use uuid::Uuid;

use super::claims;
use super::contents::{COVER_PAGE, Contents, TITLE_PAGE};
use super::mend::{self, Additions, Skeleton};
use crate::error::{Error, Result};
use crate::script::Metadata;
use crate::writers::edition::Edition;

/// What the EPUB Accessibility Techniques give as the source of pages that no edition has.
const NO_PRINTED_SOURCE: &str = "none";

#[derive(Template)]
#[template(path = "epub/metadata.xml")]
struct MoreMetadata<'a> {
    metadata: &'a Metadata,
    page_source: Option<&'a str>,
    properties: Vec<(&'static str, String)>,
}

/// Each document with its path in the archive. `volume` is `None` for a book of one.
pub(super) fn documents(
    edition: Edition<'_>,
    title: &str,
    volume: Option<usize>,
    contents: &Contents,
) -> Result<Vec<(&'static str, String)>> {
    let metadata = edition.metadata;
    let identity = format!("{title}\n{}\n{}", metadata.authors.join("\n"), metadata.language);
    // A titled book keeps its identifier when it is edited. The name of a file tells too few apart.
    let namespace = if metadata.is_titled { Uuid::NAMESPACE_OID } else { contents.digest };
    let uuid = Uuid::new_v5(&namespace, identity.as_bytes());
    let skeleton = build(edition, title, uuid, contents).map_err(Error::internal)?;
    let mut skeleton = zip::ZipArchive::new(Cursor::new(skeleton)).map_err(Error::internal)?;
    let mut take = |name: &'static str| {
        let mut text = String::new();
        skeleton
            .by_name(name)
            .map_err(Error::internal)?
            .read_to_string(&mut text)
            .map_err(Error::internal)?;
        Ok::<_, Error>((name, Skeleton(text)))
    };
    let [container, mut package, mut nav, mut ncx] = [
        take("META-INF/container.xml")?,
        take("OEBPS/content.opf")?,
        take("OEBPS/nav.xhtml")?,
        take("OEBPS/toc.ncx")?,
    ];

    let has_pictures =
        contents.resources.iter().any(|(_, media_type)| media_type.starts_with("image/"));
    let has_print_pages = !contents.print_pages.is_empty();
    let more = MoreMetadata {
        metadata,
        page_source: has_print_pages.then(|| page_source(metadata, contents)),
        properties: claims::properties(edition, &contents.tally, has_pictures, has_print_pages),
    };
    // One ISBN cannot identify several volumes.
    let identifier = metadata
        .isbn
        .as_ref()
        .filter(|_| volume.is_none())
        .map(|isbn| (uuid.urn().to_string(), format!("urn:isbn:{isbn}")));
    let additions = Additions {
        language: &metadata.language,
        is_right_to_left: metadata.is_right_to_left,
        identifier,
        metadata: &more.render().map_err(Error::internal)?,
        resources: &contents.resources,
        first_page: contents.pages.first().map(String::as_str),
    };
    mend::package(&mut package.1, &additions)?;
    mend::navigation(&mut nav.1, edition, contents)?;
    mend::legacy_navigation(&mut ncx.1, &contents.entries)?;
    Ok([container, package, nav, ncx].map(|(name, document)| (name, document.0)).into())
}

/// The printed edition that the page numbers are those of, or [`NO_PRINTED_SOURCE`].
fn page_source<'a>(metadata: &'a Metadata, contents: &Contents) -> &'a str {
    let mut numbered = contents.print_pages.iter().zip(1_usize..);
    let is_counted =
        metadata.may_count_pages && numbered.all(|(page, count)| page.title.parse() == Ok(count));
    match &metadata.page_source {
        Some(stated) => stated,
        None if is_counted => NO_PRINTED_SOURCE,
        None => &metadata.title,
    }
}

fn build(
    edition: Edition<'_>,
    title: &str,
    uuid: Uuid,
    contents: &Contents,
) -> epub_builder::Result<Vec<u8>> {
    let (metadata, words) = (edition.metadata, &edition.speaker.pack.book);
    let mut builder = EpubBuilder::new(ZipLibrary::new()?)?;
    builder.epub_version(EpubVersion::V30);
    builder.set_title(title);

    builder.set_authors(metadata.authors.clone());
    builder.set_languages(vec![metadata.language.clone()]);
    builder.set_toc_name(&words.contents);
    builder.set_generator(env!("CARGO_PKG_NAME"));
    builder.set_uuid(uuid);
    builder.set_modified_date(
        chrono::DateTime::from_timestamp(metadata.modified, 0).unwrap_or_default(),
    );
    let page = |name: &str| EpubContent::new(name, std::io::empty());
    if let Some(cover) = &metadata.cover {
        builder.add_cover_image(&cover.name, std::io::empty(), cover.media_type.name())?;
        builder.add_content(page(COVER_PAGE).title(&words.cover).reftype(ReferenceType::Cover))?;
    }
    builder
        .add_content(page(TITLE_PAGE).title(&words.title_page).reftype(ReferenceType::TitlePage))?;
    for name in &contents.pages {
        builder.add_content(page(name))?;
    }
    let mut bytes = Vec::new();
    builder.generate(&mut bytes)?;
    Ok(bytes)
}
