//! Puts a playlist together for one airing: where it resumes, what fits, its files' breaks, and the spots in them. It goes
//! only by settings and lengths, so the guide, a standby and a restarted server come to the same list.

use std::sync::Arc;

use lamina_model::settings::{
    Booking, Break, ColorSource, Episode, FileSource, Item, ItemRole, Items, PlaylistSource, Rgba, Source,
    Transition,
};
use lamina_model::time::{Rate, Span};

use super::length::{Length, Lengths, item_length, item_transition, length_of, overlap};
use super::running_order::{first_pass, rank, seed_for};
use crate::clip::DUE_WITHIN;

/// Of a list that is chosen to fill a time.
const MOST_CHOSEN: usize = 20_000;

/// What a playlist plays, in the order listed unless it has been put together.
pub fn lineup(playlist: &PlaylistSource, lengths: &dyn Lengths, rate: Rate) -> Items {
    arranged(playlist, listed(playlist, lengths), lengths, rate)
}

fn listed(playlist: &PlaylistSource, lengths: &dyn Lengths) -> Items {
    playlist.watch.as_ref().map_or(playlist.items.clone(), |folder| lengths.watched(folder))
}

/// The same, given its own items or its folder's.
pub fn arranged(playlist: &PlaylistSource, items: Items, lengths: &dyn Lengths, rate: Rate) -> Items {
    let Some(booking) = playlist.booking.as_deref() else { return items };
    let lineup = Lineup { playlist, booking, lengths, rate };
    if booking.is_break {
        return Vec::from_iter(
            lineup.filled(&items, booking.length, booking.seed).into_iter().map(|(item, _)| item),
        )
        .into();
    }
    let has_breaks = items.iter().any(|item| !lineup.breaks_of(item).1.is_empty());
    if playlist.is_chosen_ahead() || has_breaks { lineup.episodes(items).into() } else { items }
}

struct Lineup<'a> {
    playlist: &'a PlaylistSource,
    booking: &'a Booking,
    lengths: &'a dyn Lengths,
    rate: Rate,
}

impl Lineup<'_> {
    fn episodes(&self, items: Items) -> Vec<Item> {
        let Self { playlist, booking, .. } = *self;
        let mut order = first_pass(playlist, items);
        let place = |id: &str| order.iter().position(|item| item.id == id);
        let first =
            booking.after.as_ref().and_then(|last| place(&last.id).map(|it| it + 1).or(place(&last.next)));
        let count = order.len();
        order.rotate_left(first.unwrap_or(0) % count.max(1));
        // Without a length, no file need be measured.
        let mut left = booking.length.filter(|_| playlist.is_chosen_ahead());
        let (mut all, most) = (
            Vec::new(),
            if playlist.looped && left.is_some() && count > 0 { MOST_CHOSEN.max(count) } else { count },
        );
        for turn in 0..most {
            let (item, next) = (&order[turn % count], &order[(turn + 1) % count]);
            let mut parts = self.parts(item, Episode { id: item.id.clone(), next: next.id.clone() });
            if let Some(time) = left {
                let lead =
                    if turn == 0 { Span::ZERO } else { overlap(item_transition(playlist, item), self.rate) };
                let length = parts.iter().try_fold(-lead, |sum, part| {
                    Some(sum + item_length(playlist, part, self.lengths, self.rate)?)
                });
                // It would hold up its series for good.
                if playlist.resume
                    && playlist.whole_items
                    && length.is_none_or(|length| Some(length - DUE_WITHIN) > booking.length)
                {
                    if turn + 1 == count && all.is_empty() {
                        break;
                    }
                    continue;
                }
                left = Some(length.map_or(-Span::millis(1000), |length| time - length));
                if playlist.whole_items && left < Some(-DUE_WITHIN) {
                    break;
                }
            }
            // So that a change of a watched folder goes on from the right part.
            parts
                .iter_mut()
                .enumerate()
                .for_each(|(number, part)| part.id = format!("{}/{}/{number}", item.id, turn / count));
            all.append(&mut parts);
            // Files that cannot be played take no time, and one pass tells of them all.
            if left.is_some_and(|left| left <= DUE_WITHIN) || (turn + 1 == count && left == booking.length) {
                break;
            }
        }
        all
    }

    /// With its file, as that is trimmed.
    fn breaks_of(&self, item: &Item) -> (Option<FileSource>, Vec<Break>) {
        let Source::File(file) = &item.source else { return (None, Vec::new()) };
        let facts =
            self.lengths.facts(file).filter(|facts| self.booking.has_breaks && !facts.breaks.is_empty());
        facts.map_or((None, Vec::new()), |facts| {
            let file = facts.trim(file);
            let breaks = facts.breaks_of(&file, item.duration_s);
            (Some(file), breaks)
        })
    }

    /// Its stretches, and the spots between them.
    fn parts(&self, item: &Item, episode: Episode) -> Vec<Item> {
        let (of, mut parts) = (Arc::new(episode), Vec::new());
        let whole = Item { role: ItemRole::Episode { of: of.clone(), is_first: true }, ..item.clone() };
        let (Some(file), breaks) = self.breaks_of(item) else { return vec![whole] };
        let stretch = |from_s: f64, to_s: Option<f64>| {
            let (in_s, out_s) = (
                file.in_s + from_s * file.speed,
                to_s.map(|to_s| file.in_s + to_s * file.speed).or(file.out_s),
            );
            Item {
                source: Source::File(FileSource { in_s, out_s, ..file.clone() }),
                duration_s: item.duration_s.map(|whole_s| to_s.unwrap_or(whole_s) - from_s),
                transition: if from_s == 0.0 { item.transition.clone() } else { Some(Transition::default()) },
                role: ItemRole::Episode { of: of.clone(), is_first: from_s == 0.0 },
                ..whole.clone()
            }
        };
        let mut from_s = 0.0;
        for (number, stop) in (0..).zip(&breaks) {
            parts.extend((stop.at_s > from_s).then(|| stretch(from_s, Some(stop.at_s))));
            from_s = stop.at_s;
            let spots = self.filled(
                &stop.items,
                stop.duration_s.map(Span::from_seconds),
                seed_for(self.booking.seed, number, &item.id),
            );
            let mut left = spots.iter().fold(Span::ZERO, |sum, &(_, length)| sum + length);
            for (index, (spot, length)) in spots.into_iter().enumerate() {
                let is_cut = stop.items.get(index).is_some_and(|own| own.duration_s != spot.duration_s);
                let (role, transition) = (
                    ItemRole::Spot { id: spot.id.as_str().into(), left, is_cut },
                    spot.transition.clone().or(Some(Transition::default())),
                );
                parts.push(Item { role, transition, ..spot });
                left = left - length;
            }
        }
        parts.push(stretch(from_s, None));
        parts
    }

    /// A break's own items, then spots that fit, and then the slate. Each with its length.
    fn filled(&self, own: &[Item], length: Option<Span>, seed: u32) -> Vec<(Item, Span)> {
        let plain = PlaylistSource::default();
        let length_of = |list: &PlaylistSource, item: &Item| item_length(list, item, self.lengths, self.rate);
        let Some(mut left) = length else {
            return own
                .iter()
                .map(|item| (item.clone(), length_of(&plain, item).unwrap_or_default()))
                .collect();
        };
        let mut all = Vec::new();
        // Says whether there is time for more.
        let mut add = |item: Item, length: Option<Span>, may_cut: bool| {
            match length.filter(|&length| length <= left + DUE_WITHIN) {
                _ if left <= DUE_WITHIN => {}
                Some(length) => {
                    left = left - length;
                    all.push((item, length));
                }
                None if may_cut => {
                    // The end of a break of its own cuts it, and logs that.
                    let is_left_whole = self.booking.is_break && own.contains(&item);
                    let duration_s = if is_left_whole { item.duration_s } else { Some(left.seconds()) };
                    all.push((Item { duration_s, ..item }, std::mem::take(&mut left)))
                }
                None => {}
            }
            left > DUE_WITHIN
        };
        let mut has_time = own.iter().all(|item| add(item.clone(), length_of(&plain, item), true));
        if let Some(pool) = self.booking.spots.as_deref().filter(|_| has_time) {
            let mut spots = Vec::from_iter(listed(pool, self.lengths).iter().cloned());
            spots.retain(|spot| own.iter().all(|item| item.id != spot.id && item.source != spot.source));
            spots.sort_by_cached_key(|spot| rank(seed, pool.seed.into(), &spot.id));
            has_time = spots.into_iter().all(|spot| {
                let length =
                    length_of(pool, &spot).filter(|&length| length > Span::ZERO && self.can_play(&spot));
                add(Item { duration_s: length.map(Span::seconds), ..spot }, length, false)
            });
        }
        let (list, slates) = self.slates();
        for (slate, count) in slates.iter().cycle().zip(1..MOST_CHOSEN).filter(|_| has_time) {
            let id = if count == 1 { "slate".into() } else { format!("slate-{count}") };
            let length = length_of(&list, slate);
            if !add(Item { id, duration_s: length.map(Span::seconds), ..slate.clone() }, length, true) {
                break;
            }
        }
        all
    }

    fn can_play(&self, item: &Item) -> bool {
        !matches!(length_of(&item.source, self.lengths, self.rate), Length::Unknown)
    }

    /// With the list that they are in. A break inside a playlist must be filled with something.
    fn slates(&self) -> (PlaylistSource, Vec<Item>) {
        let (list, mut slates) = match self.booking.slate.as_deref() {
            Some(Source::Playlist(list)) => ((**list).clone(), first_pass(list, listed(list, self.lengths))),
            Some(Source::File(file)) if self.lengths.of_file(file) != Length::Unknown => {
                let forever = Item {
                    duration_s: Some(86_400.0),
                    ..Source::File(FileSource { looped: true, ..file.clone() }).into()
                };
                (PlaylistSource::default(), vec![forever])
            }
            Some(Source::File(_)) | None => Default::default(),
            Some(other) => (PlaylistSource::default(), vec![other.clone().into()]),
        };
        slates.retain(|slate| {
            self.can_play(slate) && item_length(&list, slate, self.lengths, self.rate) != Some(Span::ZERO)
        });
        let black = || Source::Color(ColorSource { color: Rgba([0, 0, 0, 255]) }).into();
        slates.extend((slates.is_empty() && self.booking.must_fill).then(black));
        (list, slates)
    }
}
