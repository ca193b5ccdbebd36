//! Word's elements and attributes by their local names, which its two dialects share.

use roxmltree::Node;

pub(super) type Element<'a> = Node<'a, 'a>;

pub(super) fn name<'a>(element: Element<'a>) -> &'a str {
    element.tag_name().name()
}

pub(super) fn children<'a>(
    parent: Element<'a>,
    wanted: &'static str,
) -> impl Iterator<Item = Element<'a>> {
    parent.children().filter(move |child| name(*child) == wanted)
}

pub(super) fn child<'a>(parent: Element<'a>, wanted: &'static str) -> Option<Element<'a>> {
    children(parent, wanted).next()
}

pub(super) fn attribute<'a>(element: Element<'a>, wanted: &str) -> Option<&'a str> {
    element.attributes().find(|own| own.name() == wanted).map(|own| own.value())
}

/// The `val` of a child, which is how Word states nearly every property.
pub(super) fn value<'a>(parent: Element<'a>, property: &'static str) -> Option<&'a str> {
    attribute(child(parent, property)?, "val")
}

pub(super) fn number(parent: Element<'_>, property: &'static str) -> Option<u32> {
    value(parent, property)?.parse().ok()
}

/// A switch is on unless its value says otherwise.
pub(super) fn is_on(switch: Element<'_>) -> bool {
    !matches!(attribute(switch, "val"), Some("0" | "false" | "off" | "none"))
}

/// The one form that counts among those of an `AlternateContent`: the first choice that needs only
/// what is read here, or else the fallback.
pub(super) fn chosen_form(forms: Element<'_>) -> Option<Element<'_>> {
    const UNDERSTOOD: [&str; 7] = ["wps", "wpg", "wpc", "wp14", "w14", "a14", "v"];
    let is_understood = |choice: &Element<'_>| {
        let needs = attribute(*choice, "Requires").unwrap_or_default();
        needs.split_whitespace().all(|prefix| UNDERSTOOD.contains(&prefix))
    };
    children(forms, "Choice").find(is_understood).or_else(|| child(forms, "Fallback"))
}
