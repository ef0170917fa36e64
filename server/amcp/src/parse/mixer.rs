//! What follows the address in `MIXER`.

use lamina_model::settings::{Blend, Easing};

use super::unknown;
use super::words::Words;
use crate::chroma::Chroma;
use crate::command::{Address, ChannelCommand, Command, LayerCommand};
use crate::mixer::{Change, Property, Setting};
use crate::transition::easing;
use crate::{Failure, Fault};

/// All its layers change between two frames.
const WIDEST_GRID: u32 = 16;

pub(super) fn mixer((channel, layer): (u32, Option<u32>), words: &mut Words) -> Result<Command, Failure> {
    let (name, is_deferred) = (words.keyword("a property")?, words.has_last("DEFER"));
    let on_layer = |command| Command::Layer(Address { channel, layer: layer.unwrap_or(0) }, command);
    let on_channel = |command| Command::Channel(channel, command);
    Ok(match name.as_str() {
        "CLEAR" if layer.is_some() => on_layer(LayerCommand::MixerClear),
        "CLEAR" => on_channel(ChannelCommand::MixerClear),
        "COMMIT" => on_channel(ChannelCommand::MixerCommit),
        "MASTERVOLUME" => on_channel(ChannelCommand::MasterVolume(
            (!words.is_empty()).then(|| words.number("the gain")).transpose()?,
        )),
        "GRID" => on_channel(ChannelCommand::Mix { changes: grid(words)?, is_deferred }),
        _ => match Property::named(&name).ok_or_else(unknown)? {
            property if words.is_empty() => on_layer(LayerCommand::MixerQuery(property)),
            property => on_layer(LayerCommand::Mixer { change: change(property, words)?, is_deferred }),
        },
    })
}

fn change(property: Property, words: &mut Words) -> Result<Change, Failure> {
    let setting = match property {
        Property::Blend => Setting::Blend(blend(&words.text("a mode")?)),
        Property::Chroma => match chroma(words)? {
            Some(chroma) => Setting::Chroma(chroma),
            None => return Ok(Change::at_once(Setting::Chroma(Chroma::default()))),
        },
        _ => Setting::Numbers(property, numbers(property.count(), words)?),
    };
    if matches!(property, Property::Blend | Property::Keyer | Property::Invert) {
        return Ok(Change::at_once(setting));
    }
    let (ticks, easing) = tween(words)?;
    Ok(Change { setting, ticks, easing })
}

fn numbers(count: usize, words: &mut Words) -> Result<Vec<f64>, Failure> {
    (1..=count).map(|place| words.number(&format!("value {place} of {count}"))).collect()
}

fn tween(words: &mut Words) -> Result<(u32, Easing), Failure> {
    // casparcg-connection leaves out a duration of 0, and still sends the name.
    let is_bare_name = words.peek().is_none_or(crate::transition::is_easing);
    let ticks = if is_bare_name { 0 } else { words.count("the duration")? };
    Ok((ticks, words.next().map(|name| easing(&name)).transpose()?.unwrap_or_default()))
}

fn blend(name: &str) -> Blend {
    serde_json::from_value(name.to_ascii_lowercase().into()).unwrap_or(Blend::Normal)
}

/// `None` if it is turned off, whatever follows.
fn chroma(words: &mut Words) -> Result<Option<Chroma>, Failure> {
    let old_form = [("GREEN", 120.0), ("BLUE", 240.0)].into_iter().find(|(name, _)| words.has_next(name));
    if let Some((_, hue)) = old_form {
        let (threshold, softness) = (words.number("the threshold")?, words.number("the softness")?);
        return Ok(Some(Chroma::of_old_form(hue, threshold, softness, words.number("the spill")?)));
    }
    if words.has_next("NONE") || words.number("whether to key")? == 0.0 {
        return Ok(None);
    }
    let values = numbers(8, words)?;
    Ok(Some(Chroma(std::array::from_fn(|index| index.checked_sub(1).map_or(1.0, |index| values[index])))))
}

fn grid(words: &mut Words) -> Result<Vec<(u32, Change)>, Failure> {
    let side = words.count("the grid's size")?;
    if !(1..=WIDEST_GRID).contains(&side) {
        return Err(Fault::Refused.because(format!("a grid is from 1 to {WIDEST_GRID} wide")));
    }
    let (ticks, easing) = tween(words)?;
    Ok(crate::mixer::grid(side).map(|(layer, setting)| (layer, Change { setting, ticks, easing })).collect())
}
