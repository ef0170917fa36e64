//! Tries secondary events on a draft of the channel, in the order that they would land, so that each finds the layers
//! that those before it leave.

use std::io::Cursor;

use lamina_edits::{
    Draft, Edit, Effect, LayerEdit, Opening, Plan, check_calls, check_count, secondary_requests,
};
use lamina_engine::{Slot, Tap};
use lamina_library::refuse;
use lamina_media::{Encoder, Muxer};
use lamina_model::Error;
use lamina_model::settings::{
    Container, Edge, FileSource, Invalid, Output, ScheduleEvent, Secondary, Source, SourceFolder,
};
use lamina_model::status::{PageStatus, SourceStatus};
use lamina_model::time::{Span, WallTime};
use lamina_sources::no_item;
use serde_json::json;

use super::auto_cues::AutoCues;
use super::sources::{Checker, unplayable};
use super::surroundings::{Fault, Surroundings};

pub(super) struct Rehearsal {
    channel: Draft,
    cues: AutoCues,
    /// Otherwise it may have any layers and outputs.
    pub is_known: bool,
    now: WallTime,
}

impl Rehearsal {
    pub fn new(surroundings: &Surroundings, layer: u32, now: WallTime) -> Self {
        let mut channel = surroundings.channel.clone();
        channel.schedule_layer = Some(layer);
        let scheduled = channel.layers.entry(layer).or_default();
        (scheduled.settings.source, scheduled.cue) = (None, None);
        Self { cues: AutoCues::new(&channel, now), channel, is_known: surroundings.is_known, now }
    }

    /// So that calls are checked against the event's page. Which item a playlist will be at is not known.
    fn put_on_air(&mut self, event: &ScheduleEvent) {
        self.channel.forget_item_pages();
        let page = event
            .source
            .page()
            .map(|page| PageStatus { source: Some(page.clone().into()), ..PageStatus::default() });
        let may_have_pages = matches!(event.source, Source::Playlist(_) | Source::Stream(_));
        if let Some(layer) =
            self.channel.schedule_layer.and_then(|number| self.channel.layers.get_mut(&number))
        {
            layer.status = (!may_have_pages).then(|| SourceStatus { page, ..SourceStatus::default() });
        }
    }

    /// One airing of an event. Without a slot, nobody knows when that would be.
    pub fn play(&mut self, event: &ScheduleEvent, slot: Option<&Slot>, checker: &mut Checker) -> Vec<Fault> {
        let time_of = |secondary: &Secondary| {
            let (slot, offset) = (slot?, Span::from_seconds(secondary.offset_s));
            match secondary.from {
                Edge::Start => slot.end().into_iter().chain([slot.start + offset]).min(),
                Edge::End => Some((slot.end()? - offset).max(slot.start)),
            }
        };
        let mut in_order = Vec::from_iter(event.secondary.iter().enumerate());
        in_order.sort_by_key(|(_, secondary)| {
            (time_of(secondary).is_none(), time_of(secondary), secondary.rank())
        });
        self.put_on_air(event);
        let mut faults = Vec::new();
        for (number, secondary) in in_order {
            // What has landed already, or may never, leaves the channel as it is.
            let is_to_come = slot.is_some() && time_of(secondary).is_none_or(|time| time >= self.now);
            let (mut after, mut cues) = (self.channel.clone(), self.cues.clone());
            if let Some(time) = time_of(secondary) {
                cues.run_until(time, &mut after, checker.lengths);
            }
            let requests = secondary_requests(secondary, &after.name).unwrap_or_default();
            for (index, request) in requests.into_iter().enumerate() {
                let found =
                    try_on((&mut after, &mut cues), request.into(), self.is_known && is_to_come, checker);
                let placed =
                    |(kind, detail)| (kind, format!("secondary[{number}].requests[{index}]: {detail}"));
                faults.extend(found.into_iter().map(placed));
            }
            // Even after a fault, which would otherwise be told again for all that builds on it.
            if is_to_come {
                (self.channel, self.cues) = (after, cues);
            }
        }
        faults
    }
}

fn try_on(
    (channel, cues): (&mut Draft, &mut AutoCues),
    plan: Plan,
    is_known: bool,
    checker: &mut Checker,
) -> Vec<Fault> {
    let (edit, limits) = (&plan.request.edit, checker.surroundings.limits);
    let (layers, outputs) = (channel.layers.len(), channel.outputs.len());
    let is_scheduled = matches!(edit, Edit::Layer(number, _) if channel.schedule_layer == Some(*number));
    let has_page = if is_scheduled { channel.check_page_on_air(edit) } else { Ok(()) };
    let applied = has_page.and_then(|()| cues.apply(channel, &plan)).and_then(|effect| {
        check_count("layers", (layers, channel.layers.len()), limits.layers)?;
        check_count("outputs", (outputs, channel.outputs.len()), limits.outputs).map(|()| effect)
    });
    match (applied, edit) {
        (Err(Error::NotFound(_) | Error::Conflict(_)), _) if !is_known && !is_scheduled => Vec::new(),
        (Err(error), _) => vec![unplayable(error)],
        (Ok(effect), Edit::Layer(number, edit)) => checker.layer_edit(*number, edit, &effect),
        (Ok(Effect { opening: Opening::Output(output), .. }), _) => Vec::from_iter(checker.output(&output)),
        (Ok(Effect { opening: Opening::Scene(layers), taking, .. }), _) => {
            let sources = layers.iter().filter_map(|(&number, layer)| Some((number, layer.source.as_ref()?)));
            let mut faults = Vec::from_iter(
                sources.flat_map(|(number, source)| checker.source(source, Tap::Layer(number))),
            );
            faults.extend(taking.into_iter().flat_map(|taking| checker.transition(&taking.transition)));
            faults
        }
        (Ok(_), _) => Vec::new(),
    }
}

impl Checker<'_> {
    fn layer_edit(&mut self, number: u32, edit: &LayerEdit, effect: &Effect) -> Vec<Fault> {
        let into = if edit.is_for_cue() { Tap::Cue(number) } else { Tap::Layer(number) };
        let from = |file: &FileSource, in_s| Source::File(FileSource { in_s, ..file.clone() });
        let source = match (&effect.opening, edit) {
            (Opening::Source(Some(Source::File(file))), LayerEdit::Cue(cue)) => {
                Some(from(file, cue.position_s.unwrap_or(file.in_s)))
            }
            (Opening::Source(source), _) => source.clone(),
            (Opening::Redraw(source), _) => Some(source.clone()),
            (Opening::Reload(file), _) => Some(Source::File(file.clone())),
            (Opening::Seek(file, position_s), _) => Some(from(file, *position_s)),
            (Opening::Jump(playlist, id), _) if playlist.watch.is_none() => {
                let is_listed = playlist.items.iter().any(|item| item.id == *id);
                return Vec::from_iter((!is_listed).then(|| unplayable(no_item(id))));
            }
            // A playlist goes on playing as its items change.
            (_, LayerEdit::Items(_) | LayerEdit::Patch(..)) => {
                effect.layer.source.clone().filter(|source| source.playlist().is_some())
            }
            _ => None,
        };
        let mut faults = source.map(|source| self.source(&source, into)).unwrap_or_default();
        let [lut, plate] = &effect.asset_paths;
        faults.extend(lut.as_ref().and_then(|path| self.lut(path)));
        faults.extend(plate.as_ref().and_then(|path| self.picture(path)));
        faults.extend(edit.transition().into_iter().flat_map(|transition| self.transition(transition)));
        faults.extend(check_calls(self.media(), edit, effect).err().map(unplayable));
        faults
    }

    /// Nothing is written or sent.
    fn output(&mut self, output: &Output) -> Option<Fault> {
        self.once(json!(["output", output]), |this| this.open_output(output).map_err(unplayable))
    }

    fn open_output(&self, output: &Output) -> Result<(), Error> {
        if let Some((field, url)) = output.folder_url() {
            lamina_remote::check_folder(url).map_err(|reason| Invalid::new(field, reason))?;
        }
        match output {
            Output::Stream(stream) => [&stream.url]
                .into_iter()
                .chain(&stream.backup_server_url)
                .try_for_each(lamina_media::check_url)
                .map_err(|reason| Invalid::new("url", reason))?,
            Output::File(file) => {
                let recordings = self.surroundings.measures.folder(SourceFolder::Recordings);
                if !recordings.nearest_folder(&file.path)?.is_dir() {
                    return Err(refuse(
                        &file.path,
                        "cannot be written: it is not in a folder; choose another path",
                    )
                    .into());
                }
            }
            Output::Tsl(tsl) => {
                lamina_media::check_url(&tsl.url).map_err(|reason| Invalid::new("url", reason))?
            }
            _ => {}
        }
        for encoding in output.encodings(&self.surroundings.channel.settings)? {
            let encoder = Encoder::new(&encoding).map_err(|(field, error)| Invalid::new(field, error))?;
            if let Some(container) = encoding.file.filter(|&container| container != Container::Ts) {
                Muxer::file(&encoder.streams(), container, 0, Cursor::new(Vec::new()))
                    .map_err(|error| Invalid::new("path", error))?;
            }
        }
        Ok(())
    }
}
