//! What follows the address in `MIXER`.

use lamina_model::settings::{Blend, Easing};

use super::unknown;
use super::words::{Words, unexpected};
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
        _ if is_deferred && (words.is_empty() || name == "MASTERVOLUME") => return Err(unexpected("DEFER")),
        "CLEAR" if layer.is_some() => on_layer(LayerCommand::MixerClear),
        "CLEAR" => on_channel(ChannelCommand::MixerClear),
        "COMMIT" => on_channel(ChannelCommand::MixerCommit),
        "MASTERVOLUME" if words.is_empty() => on_channel(ChannelCommand::MasterVolume(None)),
        "MASTERVOLUME" => {
            let (gain, (ticks, easing)) = (gain(words)?, tween(words)?);
            on_channel(ChannelCommand::MasterVolume(Some((gain, ticks, easing))))
        }
        "GRID" => on_channel(ChannelCommand::Mix { changes: grid(words)?, is_deferred }),
        _ => match Property::named(&name).ok_or_else(unknown)? {
            property if words.is_empty() => on_layer(LayerCommand::MixerQuery(property)),
            property => on_layer(LayerCommand::Mixer { change: change(property, words)?, is_deferred }),
        },
    })
}

fn change(property: Property, words: &mut Words) -> Result<Change, Failure> {
    let setting = match property {
        Property::Blend => Setting::Blend(blend(&words.text("a mode")?)?),
        Property::Chroma => Setting::Chroma(chroma(words)?),
        Property::Volume => Setting::Numbers(property, vec![gain(words)?]),
        _ => Setting::Numbers(property, numbers(property.count(), words)?),
    };
    let is_a_switch = matches!(property, Property::Blend | Property::Keyer | Property::Invert)
        || setting == Setting::Chroma(Chroma::default());
    match tween(words)? {
        (2.., _) if is_a_switch => Err(Fault::Refused.because("that changes at once; give it no duration")),
        _ if is_a_switch => Ok(Change::at_once(setting)),
        (ticks, easing) => Ok(Change { setting, ticks, easing }),
    }
}

fn gain(words: &mut Words) -> Result<f64, Failure> {
    let gain = Some(words.number("the gain")?).filter(|&gain| gain >= 0.0);
    gain.ok_or_else(|| Fault::Refused.because("a gain is from 0 up"))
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

fn blend(name: &str) -> Result<Blend, Failure> {
    let reason = match name.eq_ignore_ascii_case("contrast") {
        true => "there is no contrast blend; use hue, which is what CasparCG draws for it, or MIXER CONTRAST"
            .into(),
        false => format!("`{name:.40}` is no blend mode; use one like normal, multiply or screen"),
    };
    serde_json::from_value(name.to_ascii_lowercase().into()).map_err(|_| Fault::Refused.because(reason))
}

fn chroma(words: &mut Words) -> Result<Chroma, Failure> {
    let old_form = [("GREEN", 120.0), ("BLUE", 240.0)].into_iter().find(|(name, _)| words.has_next(name));
    if let Some((_, hue)) = old_form {
        let (threshold, softness) = (words.number("the threshold")?, words.number("the softness")?);
        return Ok(Chroma::of_old_form(hue, threshold, softness, words.number("the spill")?));
    }
    let is_old_form = words.has_next("NONE");
    if is_old_form || words.number("whether to key")? == 0.0 {
        // Clients send the values of a key that is off too, some of them as `undefined`.
        words.take(if is_old_form { 3 } else { 8 }).for_each(drop);
        return Ok(Chroma::default());
    }
    let values = numbers(8, words)?;
    Ok(Chroma(std::array::from_fn(|index| index.checked_sub(1).map_or(1.0, |index| values[index]))))
}

fn grid(words: &mut Words) -> Result<Vec<(u32, Change)>, Failure> {
    let side = words.count("the grid's size")?;
    if !(1..=WIDEST_GRID).contains(&side) {
        return Err(Fault::Refused.because(format!("a grid is from 1 to {WIDEST_GRID} wide")));
    }
    let (ticks, easing) = tween(words)?;
    Ok(crate::mixer::grid(side).map(|(layer, setting)| (layer, Change { setting, ticks, easing })).collect())
}
