//! Turns events and items into the programs of a guide.

use std::sync::Arc;

use lamina_engine::{Lengths, Planned, Slot, Timetable};
use lamina_model::playout::Program;
use lamina_model::settings::{FileFacts, ItemRole, ScheduleEvent, Source};
use lamina_model::time::{Span, WallTime};

/// Times are rounded to frames, so what starts this soon after a program's end follows it.
const ADJOINS_WITHIN: Span = Span::millis(100);

fn facts_of(source: &Source, lengths: &dyn Lengths) -> Option<Arc<FileFacts>> {
    lengths.facts(source.file()?)
}

fn from_facts(facts: Option<&FileFacts>) -> Program {
    let FileFacts { series, season, episode, description, category, rating, image, .. } =
        facts.cloned().unwrap_or_default();
    Program { series, season, episode, description, category, rating, image, ..Program::default() }
}

/// The whole event as one.
pub(crate) fn program(timetable: &Timetable, slot: &Slot, lengths: &dyn Lengths) -> Program {
    let event = timetable.event_at(slot.event);
    let known = from_facts(facts_of(&event.source, lengths).as_deref());
    Program {
        id: event.id.clone(),
        title: event.title(),
        description: event.description.clone().or(known.description),
        category: event.category.clone().or(known.category),
        start: slot.start.into(),
        end: slot.end().map(Into::into),
        ..known
    }
}

/// It is added to in order of time.
pub(crate) struct Listing<'a> {
    pub programs: Vec<Program>,
    pub lengths: &'a dyn Lengths,
    /// As programs of their own. A break's spots never are.
    pub lists_adverts: bool,
}

impl Listing<'_> {
    /// A playlist with a title of its own is one program, unless its files say what they are.
    pub fn add_event(&mut self, timetable: &Timetable, slot: &Slot, items: Option<Vec<Planned>>) {
        let (event, lengths) = (timetable.event_at(slot.event), self.lengths);
        let is_named = |planned: &Planned| {
            !self.is_advert(planned)
                && facts_of(&planned.item.source, lengths).is_some_and(|facts| facts.name().is_some())
        };
        let items = items.filter(|items| items.iter().any(|it| it.end != Some(it.start)));
        let is_advert = event.advert || facts_of(&event.source, lengths).is_some_and(|facts| facts.advert);
        match items.filter(|items| !is_advert && (event.title.is_none() || items.iter().any(is_named))) {
            _ if is_advert && !self.lists_adverts => self.extend(slot.start, slot.end()),
            Some(items) => items.iter().for_each(|planned| self.add_item(Some(event), planned)),
            None => self.programs.push(program(timetable, slot, lengths)),
        }
    }

    pub fn add_item(&mut self, event: Option<&ScheduleEvent>, planned: &Planned) {
        let Planned { item, start, end } = planned;
        let goes_on = matches!(item.role, ItemRole::Spot { .. } | ItemRole::Episode { is_first: false, .. });
        if *end == Some(*start) {
            return;
        } else if goes_on || (self.is_advert(planned) && !self.lists_adverts) {
            return self.extend(*start, *end);
        }
        let facts = facts_of(&item.source, self.lengths);
        let known = from_facts(facts.as_deref());
        let title =
            item.title.clone().or(facts.and_then(|facts| facts.name())).or_else(|| event?.title.clone());
        self.programs.push(Program {
            id: event.map_or("playlist", |event| &event.id).into(),
            item: Some(item.listed_id().into()),
            title: title.unwrap_or_else(|| item.source.title()),
            description: known.description.or_else(|| event?.description.clone()),
            category: known.category.or_else(|| event?.category.clone()),
            start: (*start).into(),
            end: end.map(Into::into),
            ..known
        });
    }

    fn is_advert(&self, Planned { item, .. }: &Planned) -> bool {
        item.advert
            || matches!(item.role, ItemRole::Spot { .. })
            || facts_of(&item.source, self.lengths).is_some_and(|facts| facts.advert)
    }

    /// Gives this time to the program just before it, so that the guide has no holes.
    fn extend(&mut self, start: WallTime, end: Option<WallTime>) {
        let adjoins =
            |last: &&mut Program| last.end.is_some_and(|end| start - WallTime::from(end) < ADJOINS_WITHIN);
        if let Some(last) = self.programs.last_mut().filter(adjoins) {
            last.end = end.map(Into::into);
        }
    }

    /// Those that are on at some time between the two.
    pub fn between(mut self, from: WallTime, until: Option<WallTime>) -> Vec<Program> {
        self.programs.retain(|program| {
            program.end.is_none_or(|end| end > from.into())
                && until.is_none_or(|until| program.start < until.into())
        });
        self.programs
    }
}
