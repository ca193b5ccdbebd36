//! A built site in memory. Nothing else can be served, and no request sees half a build.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::Path;

use rotnbook::{Fault, PrintedPage, Proofs};
use serde_json::json;
use walkdir::WalkDir;

pub(super) struct BuiltSite {
    /// By their paths from the site's root, each with a slash before it.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    pub(super) proofs: Proofs,
    /// As JSON, the faults with the page that each is on, and where the sheets of a PDF start.
    pub(super) faults: String,
    /// A digest of all that is shown, so that a change which alters nothing reloads nothing.
    pub(super) version: String,
}

impl BuiltSite {
    pub(super) fn load(folder: &Path, proofs: Proofs) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            if let Ok(path) = entry.path().strip_prefix(folder)
                && entry.file_type().is_file()
            {
                files.insert(
                    path.iter().map(|part| format!("/{}", part.display())).collect(),
                    std::fs::read(entry.path())?,
                );
            }
        }
        let pages = pages_of_anchors(&files);
        let faults: Vec<_> = proofs.faults.iter().map(|fault| fault_data(fault, &pages)).collect();
        let sheets = proofs.printed_pages.iter().map(|(anchor, page)| (anchor, sheet_data(*page)));
        let faults = json!({ "faults": faults, "sheets": Vec::from_iter(sheets) }).to_string();
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one((&files, &faults));
        Ok(Self { files, proofs, faults, version: digest.to_string() })
    }
}

/// The path of the page that has each id of a fault.
fn pages_of_anchors(files: &BTreeMap<String, Vec<u8>>) -> HashMap<&str, &str> {
    let mut pages = HashMap::new();
    for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with(".html")) {
        for after in str::from_utf8(bytes).unwrap_or_default().split(" id=\"").skip(1) {
            if let Some((id, _)) = after.split_once('"')
                && id.starts_with("fault.")
            {
                pages.insert(id, path.as_str());
            }
        }
    }
    pages
}

fn fault_data(fault: &Fault, pages: &HashMap<&str, &str>) -> serde_json::Value {
    json!({
        "severity": fault.code.map_or("unplayed", |code| code.severity().name()),
        "code": fault.code.map(|code| code.name()),
        "message": fault.message,
        "hint": fault.hint,
        "place": format!("{}:{}:{}", fault.file, fault.line, fault.column),
        "source": fault.source,
        "cost": fault.cost,
        "anchor": fault.anchor,
        "page": fault.anchor.as_deref().and_then(|anchor| pages.get(anchor)),
        "picture": fault.picture,
        "printed": fault.printed.map(sheet_data),
    })
}

fn sheet_data(page: PrintedPage) -> serde_json::Value {
    json!({ "input": page.input, "sheet": page.sheet })
}
