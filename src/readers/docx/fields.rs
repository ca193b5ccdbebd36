//! Word's fields. Their results are in the text already, but for those of links and symbols.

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

/// The character and the font of `SYMBOL 164 \f "FigurineCB AriesSP"`.
pub(super) fn symbol(instruction: &str) -> Option<(char, Option<&str>)> {
    /// Where Word keeps the characters of a symbol font.
    const SYMBOL_BASE: u32 = 0xF000;
    let arguments = instruction.trim().strip_prefix("SYMBOL ")?;
    let code = arguments.split_whitespace().next()?;
    let code = match code.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?,
        None => code.parse().ok()?,
    };
    let font = arguments.split_once("\\f").and_then(|(_, rest)| match rest.trim_start() {
        quoted if quoted.starts_with('"') => quoted.split('"').nth(1),
        bare => bare.split_whitespace().next(),
    });
    let is_in_font = font.is_some() && code <= 0xFF && !arguments.contains("\\u");
    Some((char::from_u32(if is_in_font { SYMBOL_BASE + code } else { code })?, font))
}
