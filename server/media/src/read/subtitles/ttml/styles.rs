//! TTML's styles and regions, as far as a WebVTT cue keeps them.

use std::collections::HashMap;

use roxmltree::Node;

use super::{attribute, name};
use crate::read::subtitles::place;
use crate::read::subtitles::styled::Style;

/// Styles refer to others, perhaps in a circle.
const MOST_STYLES: usize = 32;

pub(super) struct Styles<'a> {
    root: Node<'a, 'a>,
    /// Styles and regions.
    by_id: HashMap<(&'a str, &'a str), Node<'a, 'a>>,
}

impl<'a> Styles<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        let named = root.descendants().filter(|&node| matches!(name(node), "style" | "region"));
        Self {
            root,
            by_id: named.filter_map(|node| Some(((name(node), attribute(node, "id")?), node))).collect(),
        }
    }

    /// What an element says itself, or through its styles, of which the last counts most.
    fn own(&self, node: Node<'a, 'a>, property: &str) -> Option<&'a str> {
        let mut waiting = vec![node];
        for _ in 0..MOST_STYLES {
            let node = waiting.pop()?;
            if let Some(value) = attribute(node, property) {
                return Some(value);
            }
            let ids = attribute(node, "style").unwrap_or_default().split_whitespace().take(MOST_STYLES);
            waiting.extend(ids.filter_map(|id| self.by_id.get(&("style", id)).copied()));
            if name(node) == "region" {
                waiting.extend(node.children().filter(|&child| name(child) == "style").take(MOST_STYLES));
            }
        }
        None
    }

    fn region(&self, node: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        let id = node.ancestors().chain(node.first_element_child()).find_map(|it| attribute(it, "region"))?;
        self.by_id.get(&("region", id)).copied()
    }

    fn inherited(&self, node: Node<'a, 'a>, property: &str) -> Option<&'a str> {
        node.ancestors().chain(self.region(node)).find_map(|it| self.own(it, property))
    }

    pub fn of(&self, node: Node<'a, 'a>) -> Style {
        Style {
            is_italic: matches!(self.inherited(node, "fontStyle"), Some("italic" | "oblique")),
            is_bold: self.inherited(node, "fontWeight") == Some("bold"),
            is_underlined: self.inherited(node, "textDecoration").is_some_and(|it| it.contains("underline")),
        }
    }

    /// One that says nothing of its place is at the bottom.
    pub fn place(&self, paragraph: Node<'a, 'a>) -> String {
        let property =
            |name| [paragraph].into_iter().chain(self.region(paragraph)).find_map(|it| self.own(it, name));
        let [origin, extent] =
            ["origin", "extent"].map(|name| property(name).and_then(|it| self.share_of_height(it)));
        let by_keyword = property("position").zip(extent).and_then(|(position, extent)| {
            let edges = [("top", 0.0), ("bottom", 1.0 - extent)];
            edges.into_iter().find_map(|(keyword, top)| position.contains(keyword).then_some(top))
        });
        let top = origin.or(by_keyword);
        let alignment = match property("displayAlign") {
            Some("center") => 0.5,
            Some("after") => 1.0,
            None if top.is_none() => return String::new(),
            _ => 0.0,
        };
        let top = top.unwrap_or_default();
        place::at_height(top + alignment * extent.unwrap_or(1.0 - top))
    }

    /// Of the second of two lengths.
    fn share_of_height(&self, lengths: &str) -> Option<f64> {
        let second = |lengths: &str| {
            let length = lengths.split_whitespace().nth(1)?;
            let (number, unit) =
                length.split_at(length.trim_end_matches(|it: char| !it.is_ascii_digit()).len());
            Some((number.parse::<f64>().ok()?, unit.to_owned()))
        };
        let of_root = |name| Some(second(attribute(self.root, name)?)?.0);
        let (number, unit) = second(lengths)?;
        let whole = match &*unit {
            "%" | "rh" => 100.0,
            "px" => of_root("extent")?,
            "c" => of_root("cellResolution").unwrap_or(15.0),
            _ => return None,
        };
        Some(number / whole)
    }
}
