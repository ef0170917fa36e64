use serde::{Deserialize, Serialize};

use utoipa::ToSchema;

use super::parse::yes;
use super::{Check, Invalid, Source, within};

const MOST_TILES: usize = 64;
const MOST_LABEL_CHARS: usize = 100;

/// A grid of channels, layers and feeds, each with a label, meters, tally and alarms. It has no sound of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MultiviewerSource {
    /// 1 to 64, row by row. Each must come out at 32 pixels or more.
    #[schema(min_items = 1, max_items = 64)]
    pub tiles: Vec<MultiviewerTile>,
    /// By default the grid is as near to square as it can be.
    #[schema(minimum = 1, maximum = 64)]
    pub columns: Option<u32>,
    /// Shows stereo peak meters, from −60 to 0 dBFS.
    #[serde(default = "yes")]
    #[schema(default = true)]
    pub meters: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MultiviewerTile {
    /// A `route`, or a feed without a `fallback`.
    #[schema(no_recursion)]
    pub source: Source,
    /// Up to 100 characters. By default it is the channel and layer, or the feed's name, or its host and port.
    #[schema(max_length = 100)]
    pub label: Option<String>,
    /// Red for `program`, and green for `preview`. By default it follows the source.
    pub tally: Option<Tally>,
}

/// Whether a source is on air or is about to be. Lamps and frames are red for `program`, and green for `preview`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tally {
    #[default]
    Off,
    Preview,
    Program,
}

impl MultiviewerSource {
    /// Columns and rows.
    pub fn grid(&self) -> [u32; 2] {
        let count = self.tiles.len() as u32;
        let columns = self.columns.unwrap_or(f64::from(count).sqrt().ceil() as u32);
        [columns, count.div_ceil(columns)]
    }

    /// Two URLs may differ in their secrets alone, so a tile looks first at those that had its place and its label.
    pub(super) fn unmask(&mut self, before: &[&Source]) -> Result<(), Invalid> {
        let known = before.iter().flat_map(|source| match source {
            Source::Multiviewer(multiviewer) => multiviewer.tiles.iter().enumerate(),
            _ => [].iter().enumerate(),
        });
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            let mut known = Vec::from_iter(known.clone());
            known.sort_by_key(|(place, old)| (old.label != tile.label, *place != index));
            let unmasked =
                tile.source.unmask_fields(&Vec::from_iter(known.iter().map(|(_, old)| &old.source)));
            unmasked.map_err(|invalid| invalid.under(format!("tiles[{index}].source")))?;
        }
        Ok(())
    }
}

impl MultiviewerTile {
    pub fn label(&self) -> String {
        self.label.clone().unwrap_or_else(|| match &self.source {
            Source::Route(route) => match route.layer {
                None if route.preview => format!("{} preview", route.channel),
                None => route.channel.clone(),
                Some(layer) => {
                    format!("{} · {layer}{}", route.channel, if route.cued { " cued" } else { "" })
                }
            },
            other => other.tally_name().unwrap_or_else(|| other.name()),
        })
    }

    fn check(&self) -> Result<(), Invalid> {
        if self.label.as_ref().is_some_and(|label| label.chars().count() > MOST_LABEL_CHARS) {
            return Err(Invalid::new(
                "label",
                format!("is too long; use at most {MOST_LABEL_CHARS} characters"),
            ));
        }
        match &self.source {
            Source::Stream(stream) if stream.fallback.is_some() => {
                Err(Invalid::new("source.fallback", "would hide that the feed is lost; leave it out"))
            }
            Source::Route(_) | Source::Stream(_) => Ok(()),
            _ => Err(Invalid::new(
                "source",
                "must be a route or a stream; put anything else on a layer, and route that",
            )),
        }
    }
}

impl Check for MultiviewerSource {
    fn check(&self) -> Result<(), Invalid> {
        if !(1..=MOST_TILES).contains(&self.tiles.len()) {
            return Err(Invalid::new("tiles", format!("needs 1 to {MOST_TILES} tiles")));
        }
        within("columns", self.columns.unwrap_or(1), 1..=MOST_TILES as u32)?;
        let mut tiles = self.tiles.iter().enumerate();
        tiles.try_for_each(|(index, tile)| {
            tile.check().map_err(|invalid| invalid.under(format!("tiles[{index}]")))
        })
    }
}
