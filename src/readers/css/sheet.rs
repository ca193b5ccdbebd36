//! One stylesheet: those of its rules that matter, filed so that an element is tried against few.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};
use foldhash::HashMap;
use selectors::parser::{Component, ParseRelative, Selector, SelectorList};

use super::look::{Look, first_family};
use super::media::any_query_holds;
use super::selector::Grammar;
use super::values::{Value, values};

#[derive(Debug, Default)]
pub(in crate::readers) struct Stylesheet {
    /// The addresses of the sheets that come before it.
    pub(super) imports: Vec<String>,
    /// For each family that `@font-face` names, the name of its file.
    pub(super) font_files: HashMap<String, String>,
    pub(super) rules: Vec<StyleRule>,
    /// The indices of the rules, by a name that their element must have: its id, one of its
    /// classes or its tag. Those that ask for none are under the empty name.
    by_name: HashMap<String, Vec<usize>>,
}

#[derive(Debug)]
pub(super) struct StyleRule {
    pub(super) selector: Selector<Grammar>,
    pub(super) declarations: Declarations,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Declarations {
    pub(super) normal: Look,
    pub(super) important: Look,
}

impl Declarations {
    pub(super) fn parse(body: &mut Parser<'_>) -> Self {
        let mut all = Self::default();
        for (property, value) in declarations(body) {
            match &value[..] {
                [value @ .., Value::Sign('!'), _] => all.important.declare(&property, value),
                value => all.normal.declare(&property, value),
            }
        }
        all
    }
}

impl Stylesheet {
    pub(in crate::readers) fn parse(css: &str) -> Self {
        let mut sheet = Self::default();
        sheet.add_rules(&mut Parser::new(css));
        sheet
    }

    /// A rule that cannot be parsed is skipped, as in a browser.
    fn add_rules(&mut self, css: &mut Parser<'_>) {
        for _ in StyleSheetParser::new(css, self) {}
    }

    /// The indices of the rules that may match an element with this id, class or tag.
    pub(super) fn rules_for(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    fn add_font_face(&mut self, body: &mut Parser<'_>) {
        let all = declarations(body);
        let value_of = |wanted| all.iter().find(|(own, _)| own == wanted).map(|(_, value)| value);
        let family = value_of("font-family").and_then(|value| first_family(value));
        let address = value_of("src").into_iter().flatten().find_map(|source| match source {
            Value::Address(address) if !address.starts_with("data:") => Some(address),
            _ => None,
        });
        if let (Some(family), Some(address)) = (family, address) {
            let file = address.rsplit('/').next().unwrap_or_default();
            let stem = file.split('.').next().unwrap_or_default();
            self.font_files.insert(family, stem.replace("%20", " "));
        }
    }
}

/// The rarest name that the element of a selector must have.
fn required_name(selector: &Selector<Grammar>) -> String {
    let mut components = selector.iter();
    if selector.has_pseudo_element() {
        components.by_ref().count();
        components.next_sequence();
    }
    let mut tag = "";
    for component in components {
        match component {
            Component::ID(name) | Component::Class(name) => return name.as_ref().to_owned(),
            Component::LocalName(name) => tag = name.lower_name.as_ref(),
            _ => {}
        }
    }
    tag.to_owned()
}

impl<'i> QualifiedRuleParser<'i> for Stylesheet {
    type Prelude = SelectorList<Grammar>;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Self::Prelude, ParseError<()>> {
        SelectorList::parse(&Grammar, input, ParseRelative::No)
            .map_err(|_| ParseError::unexpected_token())
    }

    fn parse_block(
        &mut self,
        selectors: Self::Prelude,
        _: &ParserState,
        body: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        let declarations = Declarations::parse(body);
        if declarations == Declarations::default() {
            return Ok(());
        }
        for selector in selectors.slice() {
            self.by_name.entry(required_name(selector)).or_default().push(self.rules.len());
            self.rules
                .push(StyleRule { selector: selector.clone(), declarations: declarations.clone() });
        }
        Ok(())
    }
}

/// The name of an at-rule in lower case, and what follows it.
#[derive(Debug)]
pub(in crate::readers) struct AtRule(String, Vec<Value>);

impl<'i> AtRuleParser<'i> for Stylesheet {
    type Prelude = AtRule;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<AtRule, ParseError<()>> {
        Ok(AtRule(name.to_lowercase(), values(input)))
    }

    fn rule_without_block(&mut self, rule: AtRule, _: &ParserState) -> Result<(), ()> {
        if let ("import", [Value::Address(address) | Value::Quoted(address), queries @ ..]) =
            (rule.0.as_str(), &rule.1[..])
            && any_query_holds(queries)
        {
            self.imports.push(address.clone());
        }
        Ok(())
    }

    fn parse_block(
        &mut self,
        AtRule(name, prelude): AtRule,
        _: &ParserState,
        body: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        match name.as_str() {
            "media" if any_query_holds(&prelude) => self.add_rules(body),
            "supports" if !prelude.iter().any(|part| part.is_any(&["not"])) => self.add_rules(body),
            "layer" => self.add_rules(body),
            "font-face" => self.add_font_face(body),
            _ => {}
        }
        Ok(())
    }
}

/// A property in lower case, and its value.
type Declaration = (String, Vec<Value>);

fn declarations(body: &mut Parser<'_>) -> Vec<Declaration> {
    RuleBodyParser::new(body, &mut BodyParser).flatten().collect()
}

struct BodyParser;

impl<'i> DeclarationParser<'i> for BodyParser {
    type Declaration = Declaration;
    type Error = ();

    fn parse_value(
        &mut self,
        property: CowRcStr<'i>,
        value: &mut Parser<'i>,
        _: &ParserState,
    ) -> Result<Declaration, ParseError<()>> {
        Ok((property.to_lowercase(), values(value)))
    }
}

impl AtRuleParser<'_> for BodyParser {
    type Prelude = ();
    type AtRule = Declaration;
    type Error = ();
}

impl QualifiedRuleParser<'_> for BodyParser {
    type Prelude = ();
    type QualifiedRule = Declaration;
    type Error = ();
}

impl RuleBodyItemParser<'_, Declaration, ()> for BodyParser {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        false
    }
}
