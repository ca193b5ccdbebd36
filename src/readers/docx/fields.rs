//! Word's fields. Their results are in the text already, so only links matter.

/// The address in an instruction such as `HYPERLINK "https://example.org" \l "top"`.
pub(super) fn link_address(instruction: &str) -> Option<String> {
    let (kind, arguments) = instruction.trim().split_once(' ')?;
    match kind {
        "REF" if arguments.contains("\\h") => {
            Some(format!("#{}", arguments.split_whitespace().next()?))
        }
        "HYPERLINK" => {
            let parts: Vec<&str> = arguments.split('"').collect();
            let after = |switch: &str| {
                parts.chunks_exact(2).find(|pair| pair[0].trim() == switch).map(|pair| pair[1])
            };
            address(after(""), after("\\l"))
        }
        _ => None,
    }
}

pub(super) fn address(target: Option<&str>, bookmark: Option<&str>) -> Option<String> {
    match bookmark {
        Some(bookmark) => Some(format!("{}#{bookmark}", target.unwrap_or_default())),
        None => target.map(str::to_owned),
    }
}
