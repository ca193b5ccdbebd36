//! Books that come as EPUB.

use crate::common::{Folder, ROOK_ENDING, book_of, picture};

const PACKAGE: &str = r#"<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Rooks</dc:title>
<dc:creator>Ada Wren</dc:creator><dc:language>en-GB</dc:language>
<dc:publisher>Harbour</dc:publisher>
<dc:source>urn:isbn:9780306406157</dc:source><meta name="cover" content="art"/></metadata>
<manifest><item id="b" href="text/b%202.xhtml"/><item id="a" href="text/a.xhtml"/>
<item id="front" href="cover.xhtml"/><item id="art" href="cover.png"/>
<item id="ncx" href="toc.ncx"/><item id="nav" href="nav.xhtml" properties="nav"/></manifest>
<spine toc="ncx"><itemref idref="front"/><itemref idref="a"/><itemref idref="b"/></spine>
</package>"#;

const NAV: &str = r#"<nav epub:type="toc"><ol><li><a href="text/a.xhtml">First steps</a>
<ol><li><a href="text/b%202.xhtml#x">Later on</a></li></ol></li></ol></nav>
<nav epub:type="page-list"><ol><li><a href="text/a.xhtml#x">vii</a></li></ol></nav>"#;

const NCX: &str = r#"<ncx><navMap>
<navPoint><navLabel><text>First steps</text></navLabel><content src="text/a.xhtml"/>
<navPoint><navLabel><text>Later on</text></navLabel><content src="text/b%202.xhtml#x"/>
</navPoint></navPoint></navMap><pageList>
<pageTarget><navLabel><text>vii</text></navLabel><content src="text/a.xhtml#x"/></pageTarget>
</pageList></ncx>"#;

/// A small book with these entries added or replaced.
fn epub(changes: &[(&str, &str)]) -> Vec<u8> {
    let first = r#"<html><head><title/></head><body><p class="title">FIRST STEPS</p>
<p><b>1. e4 <a id="x"/>e5</b> <a href="b%202.xhtml#x">See below</a><a
epub:type="noteref" href="b%202.xhtml#n">*</a></p></body></html>"#;
    let second = r#"<p><b>2. Nf3</b></p><p id="x">An ending.</p>
<p><img src="../board.png" alt=""/></p>
<aside epub:type="footnote" id="n"><p>Much later.</p></aside>"#;
    let texts = [
        (
            "META-INF/container.xml",
            r#"<container><rootfile full-path="OPS/book.opf"/></container>"#,
        ),
        ("mimetype", "application/epub+zip"),
        ("OPS/book.opf", PACKAGE),
        (
            "OPS/cover.xhtml",
            concat!(
                r#"<svg xmlns:xlink="http://www.w3.org/1999/xlink">"#,
                r#"<image xlink:href="cover.png"/></svg>"#,
            ),
        ),
        ("OPS/text/a.xhtml", first),
        ("OPS/text/b 2.xhtml", second),
    ];
    let kept = texts.iter().filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    let texts = kept.chain(changes).map(|(name, text)| (*name, text.as_bytes().to_vec()));
    let pictures = ["OPS/cover.png", "OPS/board.png"].map(|name| (name, picture(8, 8, name)));
    crate::common::zipped(&texts.chain(pictures).collect::<Vec<_>>())
}

#[test]
fn epub_2_and_3_keep_all_that_they_say() {
    for navigation in [("OPS/nav.xhtml", NAV), ("OPS/toc.ncx", NCX)] {
        let book = book_of("a.epub", epub(&[navigation]));
        book.says(&[
            "Rooks",
            "By Ada Wren",
            "Harbour",
            "See below",
            "Note 1",
            "An ending.",
            "Much later.",
        ])
        .plays("e2e4 e7e5 g1f3")
        .has(&[
            "FIRST STEPS</h1>",
            "Later on</h2>",
            "aria-label=\"vii\"",
            "\">See below</a>",
            "doc-cover",
        ]);
        assert!(
            book.package.contains("urn:isbn:9780306406157</dc:source>")
                && book.package.contains("en-GB")
        );
        assert!(
            book.run
                .stderr
                .starts_with("a.epub/OPS/text/b 2.xhtml:2:4: warning[picture-without-position]"),
            "{}",
            book.run.stderr
        );
        assert_eq!(book.run.diagnostics().len(), 1);
    }
}

#[test]
fn a_picture_inside_it_can_be_given_a_position() {
    let positions = format!("[\"a.epub/OPS/board.png\"]\nfen = \"{ROOK_ENDING}\"");
    let folder = Folder::new().with("a.epub", epub(&[])).with("positions.toml", positions);
    assert_eq!(folder.run(&["convert", "--to", "fen", "a.epub"]).stdout.trim(), ROOK_ENDING);
}

#[test]
fn a_book_that_cannot_be_read_gets_one_message_and_changes_nothing() {
    let encryption = |uri| {
        format!(
            "<encryption><EncryptedData><CipherReference URI=\"{uri}\"/></EncryptedData>\
             </encryption>"
        )
    };
    let folder =
        Folder::new().with("good.epub", epub(&[("META-INF/encryption.xml", &encryption("a.otf"))]));
    folder.build(&["good.epub"]);
    let before = folder.snapshot("out");
    for (name, bytes, cause) in [
        ("a.epub", epub(&[])[..600].to_vec(), "not a whole zip archive"),
        ("a.epub", epub(&[("META-INF/encryption.xml", &encryption("OPS/text/a.xhtml"))]), "DRM"),
        ("a.epub", epub(&[("../evil", "")]), "lies outside it"),
        (
            "a.epub",
            epub(&[("OPS/book.opf", &PACKAGE.replace("text/a", "../../a"))]),
            "lies outside it",
        ),
        ("a.epub", epub(&[("OPS/book.opf", &PACKAGE.replace("text/a", "gone"))]), "is missing"),
        ("a.epub", epub(&[("OPS/book.opf", "<package")]), "not sound XML"),
        ("a.epub", epub(&[("OPS/text/a.xhtml", &" ".repeat(33 << 20))]), "larger than 32 MB"),
        (
            "a.epub",
            std::fs::read(folder.path("out/rooks.epub")).unwrap(),
            "rotnbook made this book",
        ),
        ("a.azw3", vec![0; 99], "Calibre"),
        ("a.rtf", b"{\\rtf1 Text}".to_vec(), "LibreOffice"),
        ("a.cbv", vec![8; 99], "PGN"),
    ] {
        folder.write(name, bytes);
        let run = folder.run(&["build", name, "-o", "out"]);
        assert!(
            run.code == 1 && run.diagnostics().len() == 1 && run.stderr.contains(cause),
            "{cause}: {}",
            run.stderr
        );
        assert_eq!(folder.snapshot("out"), before, "{cause}");
    }
}

#[test]
fn print_pages_name_their_source_unless_they_have_none() {
    let package = book_of("a.epub", epub(&[("OPS/nav.xhtml", NAV)])).package;
    assert!(package.contains("\"pageBreakSource\">urn:isbn:9780306406157<"));
    let counted =
        PACKAGE.replace("</metadata>", "<meta property=\"pageBreakSource\">none</meta></metadata>");
    let package =
        book_of("a.epub", epub(&[("OPS/nav.xhtml", NAV), ("OPS/book.opf", &counted)])).package;
    assert!(package.contains("\"pageBreakSource\">none<") && !package.contains("dc:source"));
    assert!(!book_of("a.md", "Text.").package.contains("pageBreakSource"));
}
