//! The stylesheets of one page, and what they make of an element together.

use std::collections::HashMap;
use std::sync::Arc;

use cssparser::Parser;
use selectors::Element;
use selectors::matching::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches, matches_selector,
};

use super::look::Look;
use super::selector::{Grammar, Part};
use super::sheet::{Declarations, StyleRule, Stylesheet};
use crate::limits::{MANUSCRIPT_BYTES, STYLESHEETS};
use crate::source::{Location, Resources};

/// The sheets that the pages of one book have linked to so far, each parsed once.
pub(in crate::readers) struct SheetStore<'a> {
    resources: &'a Resources,
    by_key: HashMap<String, Arc<Stylesheet>>,
}

impl<'a> SheetStore<'a> {
    pub(in crate::readers) fn new(resources: &'a Resources) -> Self {
        Self { resources, by_key: HashMap::new() }
    }

    /// The sheet that the source at `base` means by `address`, if the book may read it.
    fn load(
        &mut self,
        base: Option<&Location>,
        address: &str,
    ) -> Option<(Arc<Stylesheet>, Location)> {
        let location = self.resources.locate(base, address)?;
        let key = self.resources.key_of(&location).ok()?;
        if !self.by_key.contains_key(&key) {
            let bytes = location.read(MANUSCRIPT_BYTES).ok()?;
            let sheet = Stylesheet::parse(&encoding_rs::UTF_8.decode(&bytes).0);
            self.by_key.insert(key.clone(), Arc::new(sheet));
        }
        Some((Arc::clone(&self.by_key[&key]), location))
    }
}

#[derive(Default)]
pub(in crate::readers) struct Cascade {
    sheets: Vec<Arc<Stylesheet>>,
    /// How many sheets have been asked for. Sheets may import each other in a circle.
    links: usize,
    /// Makes `:nth-child` cost the same for the last of many siblings as for the first.
    caches: SelectorCaches,
}

impl Cascade {
    /// Adds a sheet without those that it imports.
    pub(in crate::readers) fn push(&mut self, sheet: Stylesheet) {
        self.sheets.push(Arc::new(sheet));
    }

    /// Adds a sheet that stands in the source at `base`, after those that it imports.
    pub(in crate::readers) fn add(
        &mut self,
        sheet: Arc<Stylesheet>,
        base: Option<&Location>,
        store: &mut SheetStore<'_>,
    ) {
        for address in &sheet.imports {
            self.link(address, base, store);
        }
        self.sheets.push(sheet);
    }

    pub(in crate::readers) fn link(
        &mut self,
        address: &str,
        base: Option<&Location>,
        store: &mut SheetStore<'_>,
    ) {
        self.links += 1;
        if self.links <= STYLESHEETS
            && let Some((sheet, location)) = store.load(base, address)
        {
            self.add(sheet, Some(&location), store);
        }
    }

    pub(in crate::readers) fn is_empty(&self) -> bool {
        self.sheets.is_empty()
    }

    /// The looks of `element`, of its `::before` and of its `::after`. `names` are its tag, id and
    /// classes, `hints` is what its other attributes say, and `style` is that attribute.
    pub(in crate::readers) fn looks<'n>(
        &mut self,
        element: Option<impl Element<Impl = Grammar>>,
        names: impl Iterator<Item = &'n str> + Clone,
        hints: Look,
        style: Option<&str>,
    ) -> [Look; 3] {
        let mut matched: Vec<((u32, usize, usize), &StyleRule)> = Vec::new();
        for (sheet_index, sheet) in self.sheets.iter().enumerate() {
            for &index in names.clone().chain([""]).flat_map(|name| sheet.rules_for(name)) {
                let rule = &sheet.rules[index];
                if element.is_some_and(|element| applies(rule, element, &mut self.caches)) {
                    matched.push(((rule.selector.specificity(), sheet_index, index), rule));
                }
            }
        }
        matched.sort_by_key(|(rank, _)| *rank);
        let own = style.map(|style| Declarations::parse(&mut Parser::new(style)));
        let look_of = |part: Option<Part>, mut look: Look| {
            let rules = matched.iter().map(|(_, rule)| rule);
            let rules = rules.filter(|rule| rule.selector.pseudo_element().copied() == part);
            let all = rules.map(|rule| &rule.declarations);
            let all = all.chain(own.iter().filter(|_| part.is_none()));
            let normal = all.clone().map(|declarations| &declarations.normal);
            for stated in normal.chain(all.map(|declarations| &declarations.important)) {
                look.override_with(stated);
            }
            look.font = look.font.take().map(|family| self.with_file_name(family));
            look
        };
        let [before, after] =
            [Part::Before, Part::After].map(|part| look_of(Some(part), Look::default()));
        [look_of(None, hints), before, after]
    }

    /// A sheet may call the font in `FigurineCB.ttf` anything, so both names are passed on.
    fn with_file_name(&self, family: String) -> String {
        match self.sheets.iter().find_map(|sheet| sheet.font_files.get(&family)) {
            Some(file) => format!("{family},{file}"),
            None => family,
        }
    }
}

fn applies(
    rule: &StyleRule,
    element: impl Element<Impl = Grammar>,
    caches: &mut SelectorCaches,
) -> bool {
    let mode = match rule.selector.pseudo_element() {
        None => MatchingMode::Normal,
        Some(Part::Other) => return false,
        Some(Part::Before | Part::After) => MatchingMode::ForStatelessPseudoElement,
    };
    let mut context = MatchingContext::new(
        mode,
        None,
        caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matches_selector(&rule.selector, 0, None, element, &mut context)
}
