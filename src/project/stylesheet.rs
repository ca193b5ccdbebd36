//! Reads a publisher's stylesheet, and embeds the fonts,
//! pictures and stylesheets that it refers to.

use std::path::Path;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use regex::{Captures, Regex};

use crate::address::has_scheme;
use crate::diagnostic::quoted;
use crate::error::{Error, Result, in_words};
use crate::limits::{MANUSCRIPT_BYTES, MEGABYTE, PICTURE_BYTES, STYLESHEETS};
use crate::pattern::pattern;
use crate::script::Stylesheet;
use crate::source::{Asset, Framing, Lines, Location, Resources, addresses_in};

/// How each kind of font starts, with its media type.
const FONTS: [(&[u8], &str); 5] = [
    (b"wOF2", "font/woff2"),
    (b"wOFF", "font/woff"),
    (b"OTTO", "font/otf"),
    (b"\0\x01\0\0", "font/ttf"),
    (b"true\0", "font/ttf"),
];

/// An `@import` or a `url()`. What only looks like one is matched first, so that it is passed over.
static REFERENCE: LazyLock<Regex> = pattern!(
    r#"(?xs) /\*.*?\*/ | "[^"\n]*" | '[^'\n]*' | @namespace[^;]*;
    | (?i-u:@import) (?<import> [^;]* ) ;
    | (?i-u:url) \( (?<url> \x20*"[^"\n]*"\x20* | \x20*'[^'\n]*'\x20* | [^)]* ) \)"#
);

pub(super) fn read_stylesheet(path: &Path, resources: &Resources) -> Result<Stylesheet> {
    static LEADING_RULE: LazyLock<Regex> = pattern!(r"@(?:charset|namespace)[^;]*;");
    static STRING_OR_COMMENT: LazyLock<Regex> = pattern!(r#"(?s)/\*.*?\*/|"[^"\n]*"|'[^'\n]*'"#);
    let refuse = |cause: &str| {
        Error::settings(format!("the stylesheet {} cannot be used: {cause}", path.display()))
    };
    resources.access.record(path);
    let mut embedder = StyleEmbedder { resources, sheets: 0 };
    let css = embedder.sheet(path).map_err(|cause| refuse(&cause))?;
    if let Some(other) = addresses_in(&css).iter().find(|address| !address.starts_with("data:")) {
        return Err(refuse(&format!(
            "{} is not embedded; write it in a plain url()",
            quoted(other)
        )));
    }
    let bare = STRING_OR_COMMENT.replace_all(&css, "");
    if bare.matches('{').count() != bare.matches('}').count() || bare.contains("/*") {
        return Err(refuse("a brace or comment in it is not closed"));
    }
    // These are valid only at the very start, and our rules come first.
    let namespaces = LEADING_RULE
        .find_iter(&css)
        .map(|rule| rule.as_str())
        .filter(|rule| rule.starts_with("@namespace"))
        .collect();
    Ok(Stylesheet { namespaces, rules: LEADING_RULE.replace_all(&css, "").into_owned() })
}

/// Its errors say why the stylesheet cannot be used.
struct StyleEmbedder<'a> {
    resources: &'a Resources,
    /// How many stylesheets have been read. They may import each other in a circle.
    sheets: usize,
}

impl StyleEmbedder<'_> {
    /// The CSS in `path`, with all that it refers to inside it.
    fn sheet(&mut self, path: &Path) -> Result<String, String> {
        self.sheets += 1;
        if self.sheets > STYLESHEETS {
            return Err(format!("it imports more than {STYLESHEETS} stylesheets"));
        }
        let css = Lines::read_file(path).map_err(|fault| fault.diagnostic("").message)?;
        let (mut embedded, mut copied) = (String::new(), 0);
        for reference in REFERENCE.captures_iter(&css) {
            let Some(new) = self.replacement(&reference, path)? else { continue };
            let range = reference.get_match().range();
            embedded.extend([&css[copied..range.start], &new]);
            copied = range.end;
            if embedded.len() > MANUSCRIPT_BYTES {
                let most = MANUSCRIPT_BYTES / MEGABYTE;
                return Err(format!("with all that it refers to, it is larger than {most} MB"));
            }
        }
        Ok(embedded + &css[copied..])
    }

    fn replacement(
        &mut self,
        reference: &Captures<'_>,
        sheet: &Path,
    ) -> Result<Option<String>, String> {
        let unquoted = |written: &str| written.trim().trim_matches(['"', '\'']).to_owned();
        if let Some(import) = reference.name("import") {
            let written = import.as_str().trim();
            let inner = written.strip_prefix("url(").and_then(|rest| rest.strip_suffix(')'));
            let address = unquoted(inner.unwrap_or(written));
            if address.starts_with("data:") {
                return Ok(None);
            }
            return match self.locate(&address, sheet)? {
                (Location::File(path), _) if address.to_lowercase().ends_with(".css") => {
                    self.sheet(&path).map(Some)
                }
                _ => Err(format!("{} is not a .css file", quoted(&address))),
            };
        }
        let address = reference.name("url").map(|url| unquoted(url.as_str()));
        let Some(address) = address.filter(|own| !own.starts_with("data:")) else {
            return Ok(None);
        };
        let (location, key) = self.locate(&address, sheet)?;
        let (media_type, bytes) = font_or_picture(location, &key).map_err(|cause| {
            format!("{} is neither a font nor a sound picture: {cause}", quoted(&address))
        })?;
        Ok(Some(format!("url(\"data:{media_type};base64,{}\")", BASE64_STANDARD.encode(bytes))))
    }

    /// The file that `sheet` means by `address` and its key, if the book may read it.
    fn locate(&self, address: &str, sheet: &Path) -> Result<(Location, String), String> {
        let refuse = |cause: &str| format!("it refers to {}, but {cause}", quoted(address));
        if has_scheme(address) || address.starts_with("//") {
            return Err(refuse("nothing is fetched from the web; put a copy in the book's folder"));
        }
        let location = self.resources.locate(Some(&Location::File(sheet.to_owned())), address);
        let location = location.ok_or_else(|| refuse("there is no such file"))?;
        let key = self.resources.key_of(&location);
        Ok((location, key.map_err(|refusal| refuse(&format!("{refusal}; {}", refusal.hint())))?))
    }
}

/// The media type and the bytes that go into the book.
/// A picture loses its metadata, like any other.
fn font_or_picture(location: Location, key: &str) -> Result<(&'static str, Vec<u8>), String> {
    let bytes = location.read(PICTURE_BYTES).map_err(|cause| in_words(&cause))?;
    if let Some((_, media_type)) = FONTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Ok((media_type, bytes));
    }
    let picture = Asset::new(location, key, Framing::default())?;
    Ok((picture.media_type.name(), picture.load()?))
}
