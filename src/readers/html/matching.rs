//! Lets CSS selectors be matched against the elements of a page.

use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{ElementSelectorFlags, MatchingContext};
use selectors::{Element, OpaqueElement};

use super::tree::{NodeData, NodeRef};
use crate::readers::css::{Grammar, Name, Part, PseudoClass};

fn is_element(node: &NodeRef<'_>) -> bool {
    node.tag().is_some()
}

impl Element for NodeRef<'_> {
    type Impl = Grammar;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.data())
    }

    fn parent_element(&self) -> Option<Self> {
        self.ancestors().next().filter(is_element)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.earlier_siblings().find(is_element)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.later_siblings().find(is_element)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.children().find(is_element)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.is(name)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        other.tag().is_some_and(|tag| self.is(&tag.name))
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&Name>,
        name: &Name,
        test: &AttrSelectorOperation<&Name>,
    ) -> bool {
        let value = match namespace {
            NamespaceConstraint::Specific(prefix) if !prefix.as_ref().is_empty() => {
                self.attribute(&format!("{}:{}", prefix.as_ref(), name.as_ref()))
            }
            _ => self.attribute(name.as_ref()),
        };
        value.is_some_and(|value| test.eval_str(value))
    }

    fn match_non_ts_pseudo_class(
        &self,
        state: &PseudoClass,
        _: &mut MatchingContext<'_, Grammar>,
    ) -> bool {
        *state == PseudoClass::Link && self.is_link()
    }

    fn is_link(&self) -> bool {
        self.is("a") && self.attribute("href").is_some()
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.attribute("id") == Some(id.as_ref())
    }

    fn has_class(&self, class: &Name, _: CaseSensitivity) -> bool {
        self.tag().is_some_and(|tag| tag.classes().any(|own| own == class.as_ref()))
    }

    fn is_empty(&self) -> bool {
        self.children().all(|child| matches!(child.data(), NodeData::Comment(..)))
    }

    fn is_root(&self) -> bool {
        self.is("html")
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    fn has_namespace(&self, _: &str) -> bool {
        true
    }

    // The rest is about shadow trees and restyling, which a page that is read once does not have.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Part, _: &mut MatchingContext<'_, Grammar>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
