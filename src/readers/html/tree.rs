//! A page as the tree that a browser would make of it, with the span of every node.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};
use std::collections::HashMap;

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{TagKind, Token, TokenSink};
use html5ever::tree_builder::{
    ElementFlags, NodeOrText, QuirksMode, TreeBuilder, TreeBuilderOpts, TreeSink,
};
use html5ever::{Attribute, LocalName, QualName, ns};

use super::tags::StartTag;
use super::tokens::tokenize;
use crate::limits::ELEMENT_NESTING;
use crate::source::{Excerpt, Text, squeeze};
use crate::span::Span;

#[derive(Debug)]
pub(super) enum NodeData {
    Root,
    /// With the span of its end tag, if it has one.
    Element(StartTag, Span),
    Text(Text),
    Comment(String, Span),
}

#[derive(Debug)]
struct DomNode {
    data: NodeData,
    name: QualName,
    parent: Option<usize>,
    children: Vec<usize>,
    /// Its index among the children of its parent, once the tree is whole.
    position: usize,
    depth: usize,
}

#[derive(Debug)]
pub(in crate::readers) struct Dom {
    nodes: Vec<DomNode>,
    /// Where parsing stopped, if elements are nested past the limit.
    pub(super) too_deep: Option<Span>,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::readers) struct NodeRef<'a> {
    nodes: &'a [DomNode],
    index: usize,
}

impl Dom {
    /// A tree with nothing but its root.
    pub(super) fn empty() -> Self {
        let sink = DomSink::default();
        sink.add(NodeData::Root, None);
        sink.finish()
    }

    pub(in crate::readers) fn parse(html: Excerpt<'_>) -> Self {
        let sink = DomSink::default();
        sink.add(NodeData::Root, None);
        let options = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
        let builder = TreeBuilder::new(sink, options);
        let each = |token: Token, range| {
            builder.sink.span.set(html.span(range));
            if let Token::TagToken(tag) = &token
                && tag.kind == TagKind::EndTag
            {
                builder.sink.note_end_tag(&tag.name);
            }
            builder.process_token(token, 0)
        };
        tokenize(html.text, each, || builder.sink.too_deep.get().is_some());
        builder.sink.finish()
    }

    pub(in crate::readers) fn root(&self) -> NodeRef<'_> {
        self.node(0)
    }

    pub(super) fn node(&self, index: usize) -> NodeRef<'_> {
        NodeRef { nodes: &self.nodes, index }
    }

    /// Adds an element as the last child of the node `parent`, and returns its index.
    pub(super) fn append(&mut self, parent: usize, tag: StartTag) -> usize {
        let index = self.nodes.len();
        self.nodes.push(DomNode {
            name: QualName::new(None, ns!(), tag.name.clone()),
            data: NodeData::Element(tag, Span::NOWHERE),
            parent: Some(parent),
            children: Vec::new(),
            position: self.nodes[parent].children.len(),
            depth: self.nodes[parent].depth + 1,
        });
        self.nodes[parent].children.push(index);
        index
    }
}

impl<'a> NodeRef<'a> {
    pub(super) fn data(self) -> &'a NodeData {
        &self.nodes[self.index].data
    }

    pub(in crate::readers) fn tag(self) -> Option<&'a StartTag> {
        if let NodeData::Element(tag, _) = self.data() { Some(tag) } else { None }
    }

    pub(in crate::readers) fn is(self, name: &str) -> bool {
        self.tag().is_some_and(|tag| &*tag.name == name)
    }

    pub(in crate::readers) fn attribute(self, name: &str) -> Option<&'a str> {
        self.tag()?.attribute(name)
    }

    pub(in crate::readers) fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.nodes[self.index].children.iter().map(move |&index| Self { index, ..self })
    }

    pub(in crate::readers) fn ancestors(self) -> impl Iterator<Item = Self> {
        let parent =
            |node: &Self| node.nodes[node.index].parent.map(|index| Self { index, ..*node });
        std::iter::successors(parent(&self), parent)
    }

    /// The indices of the siblings before it and of those after it.
    fn siblings(self) -> (&'a [usize], &'a [usize]) {
        let DomNode { parent: Some(parent), position, .. } = self.nodes[self.index] else {
            return (&[], &[]);
        };
        let all = &self.nodes[parent].children;
        (&all[..position], &all[position + 1..])
    }

    /// The nearest comes first.
    pub(super) fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        self.siblings().0.iter().rev().map(move |&index| Self { index, ..self })
    }

    pub(super) fn later_siblings(self) -> impl Iterator<Item = Self> {
        self.siblings().1.iter().map(move |&index| Self { index, ..self })
    }

    /// This node and all inside it, in order.
    pub(in crate::readers) fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().rev());
            Some(node)
        })
    }

    pub(super) fn find(self, name: &str) -> Option<Self> {
        self.descendants().find(|node| node.is(name))
    }

    /// All the text inside it, on one line.
    pub(in crate::readers) fn text(self) -> String {
        let text = |node: Self| match node.data() {
            NodeData::Text(text) => text.as_str(),
            _ if node.is("br") => " ",
            _ => "",
        };
        squeeze(&self.descendants().map(text).collect::<String>())
    }
}

#[derive(Default)]
struct DomSink {
    nodes: RefCell<Vec<DomNode>>,
    /// The span of the token that is being handled.
    span: Cell<Span>,
    /// The elements that have had no end tag yet, by name.
    unended: RefCell<HashMap<LocalName, Vec<usize>>>,
    too_deep: Cell<Option<Span>>,
}

impl DomSink {
    fn add(&self, data: NodeData, name: Option<QualName>) -> usize {
        let name = name.unwrap_or_else(|| QualName::new(None, ns!(), LocalName::default()));
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(DomNode {
            data,
            name,
            parent: None,
            children: Vec::new(),
            position: 0,
            depth: 0,
        });
        nodes.len() - 1
    }

    fn note_end_tag(&self, name: &LocalName) {
        if let Some(index) = self.unended.borrow_mut().get_mut(name).and_then(Vec::pop)
            && let NodeData::Element(_, end) = &mut self.nodes.borrow_mut()[index].data
        {
            *end = self.span.get();
        }
    }

    /// Makes `child` the child of `parent` at `position`. Text joins any text before it.
    fn insert(&self, parent: usize, position: usize, child: NodeOrText<usize>) {
        let before =
            position.checked_sub(1).map(|before| self.nodes.borrow()[parent].children[before]);
        let child = match child {
            NodeOrText::AppendNode(node) => node,
            NodeOrText::AppendText(text) => {
                if let Some(before) = before
                    && let NodeData::Text(earlier) = &mut self.nodes.borrow_mut()[before].data
                {
                    return earlier.push(&text, self.span.get());
                }
                self.add(NodeData::Text(Text::new(&*text, self.span.get())), None)
            }
        };
        let mut nodes = self.nodes.borrow_mut();
        nodes[parent].children.insert(position, child);
        (nodes[child].parent, nodes[child].depth) = (Some(parent), nodes[parent].depth + 1);
        if nodes[child].depth > ELEMENT_NESTING {
            self.too_deep.set(Some(self.span.get()));
        }
    }

    /// The parent of a node, and its position there.
    fn place_of(&self, node: usize) -> Option<(usize, usize)> {
        let nodes = self.nodes.borrow();
        let parent = nodes[node].parent?;
        Some((parent, nodes[parent].children.iter().rposition(|&child| child == node)?))
    }
}

impl TreeSink for DomSink {
    type Handle = usize;
    type Output = Dom;
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) -> Dom {
        let mut nodes = self.nodes.into_inner();
        for parent in 0..nodes.len() {
            for position in 0..nodes[parent].children.len() {
                let child = nodes[parent].children[position];
                nodes[child].position = position;
            }
        }
        Dom { nodes, too_deep: self.too_deep.get() }
    }

    fn get_document(&self) -> usize {
        0
    }

    fn elem_name<'a>(&'a self, target: &'a usize) -> Ref<'a, QualName> {
        Ref::map(self.nodes.borrow(), |nodes| &nodes[*target].name)
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, _: ElementFlags) -> usize {
        let tag = StartTag { name: name.local.clone(), attributes, span: self.span.get() };
        let index = self.add(NodeData::Element(tag, Span::NOWHERE), Some(name.clone()));
        self.unended.borrow_mut().entry(name.local).or_default().push(index);
        index
    }

    fn create_comment(&self, text: StrTendril) -> usize {
        self.add(NodeData::Comment(text.into(), self.span.get()), None)
    }

    fn create_pi(&self, _target: StrTendril, data: StrTendril) -> usize {
        self.create_comment(data)
    }

    fn append(&self, parent: &usize, child: NodeOrText<usize>) {
        let position = self.nodes.borrow()[*parent].children.len();
        self.insert(*parent, position, child);
    }

    fn append_before_sibling(&self, sibling: &usize, child: NodeOrText<usize>) {
        if let NodeOrText::AppendNode(node) = &child {
            self.remove_from_parent(node);
        }
        if let Some((parent, position)) = self.place_of(*sibling) {
            self.insert(parent, position, child);
        }
    }

    fn append_based_on_parent_node(
        &self,
        element: &usize,
        previous: &usize,
        child: NodeOrText<usize>,
    ) {
        if self.place_of(*element).is_some() {
            self.append_before_sibling(element, child)
        } else {
            self.append(previous, child)
        }
    }

    fn remove_from_parent(&self, target: &usize) {
        if let Some((parent, position)) = self.place_of(*target) {
            let mut nodes = self.nodes.borrow_mut();
            nodes[parent].children.remove(position);
            nodes[*target].parent = None;
        }
    }

    fn reparent_children(&self, node: &usize, new_parent: &usize) {
        let children = std::mem::take(&mut self.nodes.borrow_mut()[*node].children);
        for child in children {
            self.append(new_parent, NodeOrText::AppendNode(child));
        }
    }

    fn add_attrs_if_missing(&self, target: &usize, attributes: Vec<Attribute>) {
        // The first attribute of a name is the one that is found.
        if let NodeData::Element(tag, _) = &mut self.nodes.borrow_mut()[*target].data {
            tag.attributes.extend(attributes);
        }
    }

    fn get_template_contents(&self, target: &usize) -> usize {
        *target
    }

    fn same_node(&self, one: &usize, other: &usize) -> bool {
        one == other
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}
}
