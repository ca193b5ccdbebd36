//! The types that the selectors crate asks its user for.

use std::borrow::Borrow;
use std::fmt;

use cssparser::{ParseError, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{NonTSPseudoClass, PseudoElement, SelectorParseErrorKind};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::readers) struct Grammar;

impl selectors::SelectorImpl for Grammar {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = str;
    type BorrowedLocalName = str;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = Part;
}

impl selectors::Parser<'_> for Grammar {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(
        &self,
        name: &str,
    ) -> Result<PseudoClass, ParseError<Self::Error>> {
        let is_link = ["link", "any-link"].iter().any(|own| name.eq_ignore_ascii_case(own));
        Ok(if is_link { PseudoClass::Link } else { PseudoClass::Interactive })
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Part, ParseError<Self::Error>> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "before" => Part::Before,
            "after" => Part::After,
            _ => Part::Other,
        })
    }

    /// HTML keeps the prefix in the name of an attribute, so `epub|type` matches `epub:type`.
    fn namespace_for_prefix(&self, prefix: &Name) -> Option<Name> {
        Some(prefix.clone())
    }
}

/// Any word in a selector.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(in crate::readers) struct Name(String);

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        crc32fast::hash(self.0.as_bytes())
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// A pseudo-class that does not follow from the tree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::readers) enum PseudoClass {
    Link,
    /// `:hover`, `:checked` and the like, which no element of a page at rest has.
    Interactive,
}

impl NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        *self == Self::Interactive
    }

    fn is_user_action_state(&self) -> bool {
        *self == Self::Interactive
    }
}

impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(if *self == Self::Link { ":link" } else { ":hover" })
    }
}

/// A pseudo-element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::readers) enum Part {
    Before,
    After,
    /// `::first-letter` and the like, which add no text.
    Other,
}

impl PseudoElement for Part {}

impl ToCss for Part {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(match self {
            Self::Before => "::before",
            Self::After => "::after",
            Self::Other => "::first-line",
        })
    }
}
