//! Word's equations as text on one line. Run together, ten to the power of 43 would be 1043.

use super::xml::{Element, child, children, name, value};
use crate::limits::NESTING;

/// `None` if it has a part that cannot be written on a line, such as a matrix.
pub(super) fn linear(equation: Element<'_>) -> Option<String> {
    spell(equation, 0)
}

fn spell(element: Element<'_>, depth: usize) -> Option<String> {
    if depth > NESTING {
        return None;
    }
    let part =
        |wanted| child(element, wanted).map_or(Some(String::new()), |own| spell(own, depth + 1));
    let operand = |wanted| part(wanted).map(bracketed);
    Some(match name(element) {
        "t" => element.text().unwrap_or_default().to_owned(),
        "f" => fraction(&operand("num")?, &operand("den")?),
        "sSup" => format!("{}^{}", operand("e")?, operand("sup")?),
        "sSub" => format!("{}_{}", operand("e")?, operand("sub")?),
        "sSubSup" => format!("{}_{}^{}", operand("e")?, operand("sub")?, operand("sup")?),
        "rad" if part("deg")?.is_empty() => format!("√{}", operand("e")?),
        "d" => {
            let sign = |property| child(element, "dPr").and_then(|own| value(own, property));
            let inner = children(element, "e").map(|own| spell(own, depth + 1));
            let inner = inner.collect::<Option<Vec<_>>>()?.join(sign("sepChr").unwrap_or("|"));
            format!("{}{inner}{}", sign("begChr").unwrap_or("("), sign("endChr").unwrap_or(")"))
        }
        "del" | "moveFrom" | "rPr" | "ctrlPr" | "argPr" | "oMathParaPr" | "funcPr" => String::new(),
        "oMathPara" | "oMath" | "r" | "ins" | "e" | "num" | "den" | "sup" | "sub" | "deg"
        | "func" | "fName" => {
            let parts = element.children().filter(Element::is_element);
            parts.map(|own| spell(own, depth + 1)).collect::<Option<_>>()?
        }
        _ => return None,
    })
}

fn bracketed(text: String) -> String {
    if text.chars().all(char::is_alphanumeric) { text } else { format!("({text})") }
}

fn fraction(above: &str, below: &str) -> String {
    match (above, below) {
        ("1", "2") => "½".to_owned(),
        // The space keeps six and two thirds from becoming 62/3.
        _ => format!(" {above}/{below}"),
    }
}
