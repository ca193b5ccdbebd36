//! The value of a declaration or the text of a query, as a flat list.

use cssparser::color::{parse_hash_color, parse_named_color};
use cssparser::{ParseError, Parser, Token};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Value {
    /// As it was written, since it may be the name of a font.
    Word(String),
    Quoted(String),
    /// With its unit, which is `%` for a percentage and empty for a plain number.
    Number(f32, String),
    Hash(String),
    Address(String),
    /// With its name in lower case. Plain brackets have an empty one.
    Function(String, Vec<Value>),
    Sign(char),
}

/// All that is left in `parser`.
pub(super) fn values(parser: &mut Parser<'_>) -> Vec<Value> {
    let mut all = Vec::new();
    while let Ok(token) = parser.next().cloned() {
        let mut arguments = || {
            let nested = parser.parse_nested_block(|inner| Ok::<_, ParseError<()>>(values(inner)));
            nested.unwrap_or_default()
        };
        all.push(match token {
            Token::Ident(word) => Value::Word(word.to_string()),
            Token::QuotedString(text) => Value::Quoted(text.to_string()),
            Token::Number { value, .. } => Value::Number(value, String::new()),
            Token::Percentage { unit_value, .. } => Value::Number(100.0 * unit_value, "%".into()),
            Token::Dimension { value, unit, .. } => Value::Number(value, unit.to_lowercase()),
            Token::Hash(digits) | Token::IDHash(digits) => Value::Hash(digits.to_string()),
            Token::UnquotedUrl(address) => Value::Address(address.to_string()),
            Token::Function(name) => match (name.to_lowercase().as_str(), &arguments()[..]) {
                ("url", [Value::Quoted(address)]) => Value::Address(address.clone()),
                (name, inner) => Value::Function(name.to_owned(), inner.to_vec()),
            },
            Token::ParenthesisBlock => Value::Function(String::new(), arguments()),
            Token::Delim(sign) => Value::Sign(sign),
            Token::Comma => Value::Sign(','),
            Token::Colon => Value::Sign(':'),
            _ => continue,
        });
    }
    all
}

impl Value {
    pub(super) fn is_any(&self, words: &[&str]) -> bool {
        matches!(self, Self::Word(own) if words.iter().any(|word| own.eq_ignore_ascii_case(word)))
    }

    pub(super) fn is_zero(&self) -> bool {
        matches!(self, Self::Number(number, _) if *number == 0.0)
    }
}

/// The colour of text or of what lies behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::readers) enum Ink {
    Opaque([u8; 3]),
    Clear,
    /// A picture, a blend or a variable. Text is taken to show against it.
    Unknown,
}

impl Ink {
    /// `None` if the value is no colour at all, as `no-repeat` is none.
    pub(super) fn of(value: &Value) -> Option<Self> {
        let with_alpha = |rgb, alpha: f32| match alpha {
            0.0 => Self::Clear,
            1.0 => Self::Opaque(rgb),
            _ => Self::Unknown,
        };
        match value {
            _ if value.is_any(&["transparent"]) => Some(Self::Clear),
            Value::Word(name) => {
                let (red, green, blue) = parse_named_color(&name.to_lowercase()).ok()?;
                Some(Self::Opaque([red, green, blue]))
            }
            Value::Hash(digits) => {
                let (red, green, blue, alpha) = parse_hash_color(digits.as_bytes()).ok()?;
                Some(with_alpha([red, green, blue], alpha))
            }
            Value::Function(name, arguments) if name.starts_with("rgb") => {
                let plain = |value: &Value| match value {
                    Value::Number(number, unit) if unit.is_empty() => Some(*number),
                    _ => None,
                };
                let parts = arguments.iter().filter(|value| !matches!(value, Value::Sign(_)));
                Some(match parts.map(plain).collect::<Option<Vec<f32>>>().as_deref() {
                    Some(&[red, green, blue, ref alpha @ ..]) => with_alpha(
                        [red as u8, green as u8, blue as u8],
                        alpha.first().copied().unwrap_or(1.0),
                    ),
                    _ => Self::Unknown,
                })
            }
            Value::Function(..) | Value::Address(_) => Some(Self::Unknown),
            _ => None,
        }
    }

    /// The colour in an attribute such as `bgcolor`.
    pub(in crate::readers) fn of_attribute(text: &str) -> Self {
        values(&mut Parser::new(text)).first().and_then(Self::of).unwrap_or(Self::Unknown)
    }
}
