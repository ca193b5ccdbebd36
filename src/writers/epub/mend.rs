//! Mends what epub-builder 0.8.3 writes. Its package is invalid once it has an author and a
//! language, and it has no way to set an ISBN, languages or roles.

use super::contents::Contents;
use crate::error::{Error, Result};
use crate::writers::edition::Edition;
use crate::writers::escape::{escape, escaped};
use crate::writers::pages::{ContentsEntry, nested_list};

/// A document that fails loudly when what is to be mended is not in it.
pub(super) struct Skeleton(pub(super) String);

impl Skeleton {
    fn replace(&mut self, old: &str, new: &str) -> Result<()> {
        let at = self
            .0
            .find(old)
            .ok_or_else(|| Error::internal(format!("the EPUB skeleton lacks {old}")))?;
        self.0 = [&self.0[..at], new, &self.0[at + old.len()..]].concat();
        Ok(())
    }

    fn insert_before(&mut self, mark: &str, new: &str) -> Result<()> {
        self.replace(mark, &format!("{new}{mark}"))
    }
}

/// What the package needs that the builder cannot write.
pub(super) struct Additions<'a> {
    pub(super) language: &'a str,
    pub(super) is_right_to_left: bool,
    /// The identifier that the builder wrote, and the one that takes its place.
    pub(super) identifier: Option<(String, String)>,
    pub(super) metadata: &'a str,
    /// Each resource with its media type. The builder would spend a compressor on every one.
    pub(super) resources: &'a [(String, &'static str)],
    /// The page before which the contents go in reading order.
    pub(super) first_page: Option<&'a str>,
}

pub(super) fn package(package: &mut Skeleton, additions: &Additions<'_>) -> Result<()> {
    package.replace(
        "<package version=\"3.0\"",
        &format!("<package version=\"3.0\" xml:lang=\"{}\"", additions.language),
    )?;
    package.replace("<dc:language id=\"epub-creator-0\">", "<dc:language>")?;
    if additions.is_right_to_left {
        package
            .replace("page-progression-direction=\"ltr\"", "page-progression-direction=\"rtl\"")?;
    }
    if let Some((old, new)) = &additions.identifier {
        package.replace(old, new)?;
    }
    package.insert_before("</metadata>", additions.metadata)?;
    let item = |(index, (name, media_type)): (usize, &(String, &str))| {
        format!("<item media-type=\"{media_type}\" id=\"resource-{index}\" href=\"{name}\"/>\n")
    };
    package.insert_before(
        "</manifest>",
        &additions.resources.iter().enumerate().map(item).collect::<String>(),
    )?;
    let first = additions
        .first_page
        .map_or("</spine>".to_owned(), |page| format!("<itemref idref=\"id_{page}\""));
    package.insert_before(&first, "<itemref idref=\"nav\"/>\n")
}

/// The builder can list only one heading of a page at the top level, and a page has many games.
pub(super) fn navigation(
    nav: &mut Skeleton,
    edition: Edition<'_>,
    contents: &Contents,
) -> Result<()> {
    let (language, words) = (&edition.metadata.language, &edition.speaker.pack.book);
    nav.replace(
        "<html ",
        &format!("<html lang=\"{language}\" xml:lang=\"{language}\"{} ", edition.direction()),
    )?;
    nav.replace(
        "<nav epub:type = \"toc\"",
        "<nav role=\"doc-toc\" aria-labelledby=\"toc-title\" epub:type=\"toc\"",
    )?;
    let landmarks = format!(
        "<nav epub:type=\"landmarks\" aria-label=\"{}\" hidden=\"hidden\">",
        escaped(&words.landmarks)
    );
    nav.replace("<nav epub:type = \"landmarks\">", &landmarks)?;
    let list = nested_list(&contents.entries);
    nav.insert_before(
        "</ol>",
        list.trim_start_matches("<ol>").strip_suffix("</ol>\n").unwrap_or_default(),
    )?;
    let places = [
        ("toc", Some("nav.xhtml#toc"), &words.contents),
        ("bodymatter", contents.pages.first().map(String::as_str), &words.start),
    ];
    let landmark = |(kind, href, text): (&str, Option<&str>, &String)| {
        Some(format!("<li><a epub:type=\"{kind}\" href=\"{}\">{}</a></li>\n", href?, escaped(text)))
    };
    nav.insert_before(
        "</ol>\n  </nav>\n</body>",
        &places.into_iter().filter_map(landmark).collect::<String>(),
    )?;
    if contents.print_pages.is_empty() {
        return Ok(());
    }
    let page_list = format!(
        "<nav role=\"doc-pagelist\" epub:type=\"page-list\" aria-label=\"{}\" hidden=\"hidden\">\n\
         {}</nav>\n",
        escaped(&words.print_pages),
        nested_list(&contents.print_pages)
    );
    nav.insert_before("</body>", &page_list)
}

/// The same entries for reading systems that know only EPUB 2.
pub(super) fn legacy_navigation(ncx: &mut Skeleton, entries: &[ContentsEntry]) -> Result<()> {
    let mut points = String::new();
    for (entry, order) in entries.iter().zip(ncx.0.matches("<navPoint ").count() + 1..) {
        let mut digits = itoa::Buffer::new();
        let order = digits.format(order);
        points.extend([
            "<navPoint playOrder=\"",
            order,
            "\" id=\"navPoint-",
            order,
            "\"><navLabel><text>",
        ]);
        escape(&mut points, &entry.title);
        points.extend(["</text></navLabel><content src=\"", &entry.href, "\"/></navPoint>\n"]);
    }
    ncx.insert_before("</navMap>", &points)
}
