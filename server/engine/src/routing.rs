//! From a source's audio channels to those of the channel's buses.
//!
//! A player makes every version of its sound that a bus needs at once, side by side in one interleaved buffer, so
//! that whatever cuts, fades or stretches it treats them all alike.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use lamina_model::settings::Layer;
use lamina_model::sound::{Sound, SoundFormat, SoundLayout, SoundVersion, Speaker};

#[derive(Clone, Copy)]
pub(crate) struct Routing<'a> {
    /// That of the main bus comes first.
    versions: &'a [SoundVersion],
    /// Of all the versions together.
    pub channels: usize,
    map: Option<&'a [Option<usize>]>,
    matrix: Option<&'a [Vec<f64>]>,
}

/// A channel of the source, one of a version, and the gain between them.
pub(crate) type Crosspoint = (usize, usize, f32);

impl<'a> Routing<'a> {
    pub fn new(versions: &'a [SoundVersion]) -> Self {
        let channels = versions.iter().map(|version| version.format.channels).sum();
        Self { versions, channels, map: None, matrix: None }
    }

    pub fn for_layer(self, layer: &'a Layer) -> Self {
        Self { map: layer.audio_map.as_deref(), matrix: layer.audio_matrix.as_deref(), ..self }
    }

    /// Each with its place among all the channels.
    pub fn versions(&self) -> impl Iterator<Item = (SoundVersion, Range<usize>)> + use<'a> {
        self.versions.iter().scan(0, |next, &version| {
            let first = std::mem::replace(next, *next + version.format.channels);
            Some((version, first..*next))
        })
    }

    /// Just these of the channels.
    pub fn part(&self, sound: &[f32], channels: Range<usize>) -> Vec<f32> {
        if channels.len() == self.channels {
            return sound.into();
        }
        sound.chunks_exact(self.channels).flat_map(|all| &all[channels.clone()]).copied().collect()
    }

    /// Whether the layer lets anything reach this channel of the main bus.
    pub fn reaches(&self, channel: usize) -> bool {
        match self.matrix {
            Some(rows) => rows.get(channel).is_some_and(|row| row.iter().any(|&gain| gain != 0.0)),
            None => self.map.is_none_or(|map| matches!(map.get(channel), Some(Some(_)))),
        }
    }

    pub fn crosspoints(&self, sound: &Sound, to: SoundFormat) -> Vec<Crosspoint> {
        let (main, mut all) = (self.versions[0].format, Vec::new());
        if self.map.is_none()
            && self.matrix.is_none()
            && sound.first_channel == 0
            && *sound.speakers == *to.layout.speakers()
        {
            return (0..sound.speakers.len()).map(|channel| (channel, channel, 1.0)).collect();
        }
        for (index, &speaker) in sound.speakers.iter().enumerate() {
            let number = sound.first_channel + index;
            // Another track's channels are not those that the layer's map was made for.
            if sound.track.is_some() || (self.map.is_none() && self.matrix.is_none()) {
                let found = find_speakers((speaker, number, sound.speakers.len()), to);
                all.extend(found.into_iter().map(|(channel, gain)| (index, channel, gain)));
                continue;
            }
            for (on_main, mapped) in
                (0..main.channels).filter_map(|row| Some((row, self.mapped(number, row)?)))
            {
                let found = match to == main {
                    true => vec![(on_main, 1.0)],
                    false => find_speakers((main.speaker(on_main), on_main, main.channels), to),
                };
                all.extend(found.into_iter().map(|(channel, gain)| (index, channel, mapped * gain)));
            }
        }
        all
    }

    fn mapped(&self, from: usize, to: usize) -> Option<f32> {
        match self.matrix {
            Some(rows) => Some(*rows.get(to)?.get(from)? as f32).filter(|&gain| gain != 0.0),
            None => (*self.map?.get(to)? == Some(from)).then_some(1.0),
        }
    }
}

/// Where one of `count` channels goes, and with what gain. Surround is mixed down by ITU-R BS.775.
fn find_speakers((speaker, number, count): (Speaker, usize, usize), to: SoundFormat) -> Vec<(usize, f32)> {
    const DOWN: f32 = FRAC_1_SQRT_2;
    if to.layout == SoundLayout::Mono {
        // The mean of the two sides, so that a voice in the middle keeps its level.
        let sides = find_speakers((speaker, number, count), SoundFormat::STEREO);
        return vec![(0, sides.iter().map(|(_, gain)| gain / 2.0).sum())];
    }
    let surround = to.layout == SoundLayout::Surround;
    let in_order = count <= to.channels && (count > 6 || !surround);
    let routes: &[(usize, f32)] = match speaker {
        _ if to.layout == SoundLayout::Plain => &[(number, 1.0)],
        Speaker::Mono => &[(0, 1.0), (1, 1.0)],
        Speaker::Discrete => &[(number, 1.0)],
        // A stereo pair must not lose the dialogue to the channels after it.
        _ if in_order && (surround || count < 6) => &[(number, 1.0)],
        Speaker::Left => &[(0, 1.0)],
        Speaker::Right => &[(1, 1.0)],
        Speaker::Center if surround => &[(2, 1.0)],
        Speaker::Lfe if surround => &[(3, 1.0)],
        Speaker::LeftSurround if surround => &[(4, 1.0)],
        Speaker::RightSurround if surround => &[(5, 1.0)],
        Speaker::CenterSurround if surround => &[(4, DOWN), (5, DOWN)],
        Speaker::Center => &[(0, DOWN), (1, DOWN)],
        Speaker::Lfe => &[],
        Speaker::LeftSurround => &[(0, DOWN)],
        Speaker::RightSurround => &[(1, DOWN)],
        Speaker::CenterSurround => &[(0, 0.5), (1, 0.5)],
    };
    routes.iter().copied().filter(|(channel, _)| *channel < to.channels).collect()
}

/// State that is kept for each version, through changes to the others.
pub(crate) struct PerVersion<T>(Vec<(SoundVersion, T)>);

impl<T> Default for PerVersion<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Default> PerVersion<T> {
    /// In their order.
    pub fn of(&mut self, routing: Routing) -> impl Iterator<Item = &mut T> + use<'_, T> {
        if !self.0.iter().map(|(version, _)| version).eq(routing.versions) {
            let mut old = std::mem::take(&mut self.0);
            for &version in routing.versions {
                let kept = old.extract_if(.., |(its, _)| *its == version).next();
                self.0.push(kept.unwrap_or_else(|| (version, T::default())));
            }
        }
        self.0.iter_mut().map(|(_, state)| state)
    }

    /// Where there is just one version.
    pub fn only_mut(&mut self) -> Option<&mut T> {
        if let [(_, state)] = &mut self.0[..] { Some(state) } else { None }
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, state)| state)
    }
}
