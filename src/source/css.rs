//! What a piece of CSS would have a browser fetch.

use cssparser::{ParseError, Parser, Token};

use crate::limits::NESTING;

/// Every address in `css`, however it is spelt: `URL(a)`, `u\72l("a")` or `@import "a"`.
pub(crate) fn addresses_in(css: &str) -> Vec<String> {
    let mut addresses = Vec::new();
    collect(&mut Parser::new(css), false, 0, &mut addresses);
    addresses
}

/// `takes_addresses` is whether the tokens are the arguments of a function such as `url`.
fn collect(parser: &mut Parser<'_>, takes_addresses: bool, depth: usize, found: &mut Vec<String>) {
    let mut rule = String::new();
    while let Ok(token) = parser.next().cloned() {
        let inner_takes_addresses = match token {
            Token::Function(name) => {
                let name = name.to_ascii_lowercase();
                ["url", "src", "image"].contains(&name.as_str()) || name.ends_with("image-set")
            }
            Token::CurlyBracketBlock | Token::ParenthesisBlock | Token::SquareBracketBlock => false,
            other => {
                match other {
                    Token::AtKeyword(name) => rule = name.to_ascii_lowercase(),
                    Token::Semicolon => rule.clear(),
                    // The address of a namespace is only its name.
                    _ if rule == "namespace" => {}
                    Token::UnquotedUrl(address) => found.push(address.to_string()),
                    Token::QuotedString(address) if takes_addresses || rule == "import" => {
                        found.push(address.to_string());
                    }
                    _ => {}
                }
                continue;
            }
        };
        if depth > NESTING {
            // What is too deep to look into may fetch anything.
            found.push(String::new());
        } else if rule != "namespace" || !inner_takes_addresses {
            rule.clear();
            let _ = parser.parse_nested_block(|inner| {
                collect(inner, inner_takes_addresses, depth + 1, found);
                Ok::<(), ParseError<()>>(())
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_an_address_is_found() {
        let css = concat!(
            r#"@namespace e url(x); @IMPORT "a"; "#,
            r#"p { b: URL(b) u\72l("c") image-set("d" 1x); content: "url(x)" }"#,
        );
        assert_eq!(addresses_in(css), ["a", "b", "c", "d"]);
    }
}
