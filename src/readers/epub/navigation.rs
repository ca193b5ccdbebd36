//! The publisher's contents and list of print pages.

use super::package::Package;
use crate::readers::html::{Dom, NodeRef};
use crate::readers::parts::{named, parse_xml, text_of};
use crate::source::{Excerpt, squeeze};
use crate::span::Span;

#[derive(Debug)]
pub(super) struct NavPoint {
    pub(super) label: String,
    /// As it is written in the entry that [`Navigation::base`] names.
    pub(super) address: String,
    /// From 1.
    pub(super) depth: usize,
}

#[derive(Debug, Default)]
pub(super) struct Navigation {
    pub(super) base: String,
    pub(super) contents: Vec<NavPoint>,
    pub(super) pages: Vec<NavPoint>,
}

impl Navigation {
    /// A book whose navigation is broken still has its headings, so that is no fault.
    pub(super) fn of(package: &Package) -> Self {
        let read = |name: &Option<String>, parse: fn(&str) -> Option<[Vec<NavPoint>; 2]>| {
            let base = name.clone()?;
            let [contents, pages] = parse(&text_of(&package.archive, &base).ok()?)?;
            Some(Self { base, contents, pages })
        };
        read(&package.nav, nav_lists).or_else(|| read(&package.ncx, ncx_lists)).unwrap_or_default()
    }
}

fn nav_lists(html: &str) -> Option<[Vec<NavPoint>; 2]> {
    let dom = Dom::parse(Excerpt::new(html, Span::NOWHERE));
    let point = |link: NodeRef<'_>| {
        let depth = link.ancestors().filter(|node| node.is("li")).count().max(1);
        Some(NavPoint { address: link.attribute("href")?.to_owned(), label: link.text(), depth })
    };
    let list = |kinds: &[&str]| -> Option<Vec<NavPoint>> {
        let is_list =
            |node: &NodeRef<'_>| node.is("nav") && node.tag().is_some_and(|tag| tag.is_any(kinds));
        Some(dom.root().descendants().find(is_list)?.descendants().filter_map(point).collect())
    };
    Some([list(&["toc"])?, list(&["page-list", "pagelist"]).unwrap_or_default()])
}

fn ncx_lists(xml: &str) -> Option<[Vec<NavPoint>; 2]> {
    let ncx = parse_xml(xml, "").ok()?;
    Some(["navPoint", "pageTarget"].map(|name| {
        let point = |node: roxmltree::Node<'_, '_>| {
            Some(NavPoint {
                label: squeeze(named(node, "text").next()?.text()?),
                address: named(node, "content").next()?.attribute("src")?.to_owned(),
                depth: node.ancestors().filter(|outer| outer.tag_name().name() == name).count(),
            })
        };
        named(ncx.root(), name).filter_map(point).collect()
    }))
}
