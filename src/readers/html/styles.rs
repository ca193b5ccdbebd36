//! The little of CSS that changes what a text says: weight, slant, font and whether it shows.

use simplecss::{
    AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, Rule, StyleSheet,
};

use super::tags::StartTag;

/// Each element is tried against each rule. No book has this many that matter.
const MOST_RULES: usize = 2000;

#[derive(Debug, Default)]
pub(in crate::readers) struct Styles<'a>(Vec<Rule<'a>>);

/// What the styles say of one element.
#[derive(Debug, Default)]
pub(super) struct Look {
    pub(super) is_bold: Option<bool>,
    pub(super) is_italic: bool,
    pub(super) is_hidden: bool,
    pub(super) font: Option<String>,
}

impl Look {
    /// Returns whether the declaration is one that matters.
    fn apply(&mut self, Declaration { name, value, .. }: &Declaration<'_>) -> bool {
        match name.to_ascii_lowercase().as_str() {
            "font-weight" => {
                self.is_bold = Some(
                    value.starts_with("bold")
                        || value.parse().is_ok_and(|weight: u32| weight >= 600),
                )
            }
            "font-style" => self.is_italic = ["italic", "oblique"].contains(value),
            "display" => self.is_hidden = value.eq_ignore_ascii_case("none"),
            "visibility" => self.is_hidden |= value.eq_ignore_ascii_case("hidden"),
            "font-family" => self.font = first_family(value),
            _ => return false,
        }
        true
    }
}

fn first_family(families: &str) -> Option<String> {
    families.split(',').next().map(|family| family.trim_matches([' ', '"', '\'']).to_owned())
}

impl<'a> Styles<'a> {
    pub(in crate::readers) fn parse(sheets: &'a [String]) -> Self {
        let mut all = StyleSheet::new();
        sheets.iter().for_each(|sheet| all.parse_more(sheet));
        all.rules.retain(|rule| rule.declarations.iter().any(|own| Look::default().apply(own)));
        all.rules.truncate(MOST_RULES);
        Self(all.rules)
    }

    pub(super) fn look(&self, tag: &StartTag) -> Look {
        let mut look = Look {
            is_hidden: tag.attribute("hidden").is_some(),
            font: tag.attribute("face").and_then(first_family),
            ..Look::default()
        };
        // The rules are sorted by how specific they are.
        let matching = self.0.iter().filter(|rule| rule.selector.matches(&tag));
        let own = tag.attribute("style").into_iter().flat_map(DeclarationTokenizer::from);
        for declaration in matching.flat_map(|rule| rule.declarations.iter().copied()).chain(own) {
            look.apply(&declaration);
        }
        look
    }
}

/// An element by itself, so that only simple selectors match.
impl simplecss::Element for &StartTag {
    fn parent_element(&self) -> Option<Self> {
        None
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        None
    }

    fn has_local_name(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(&self.name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, _: PseudoClass<'_>) -> bool {
        false
    }
}
