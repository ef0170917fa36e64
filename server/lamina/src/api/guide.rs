//! What viewers are told: now and next, and the XMLTV guide.

use std::io;

use axum::Json;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use lamina_model::Error;
use lamina_model::playout::{NowAndNext, Period, Program};
use lamina_model::settings::{Invalid, time_zone};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Asked, ChannelRef, Instant};
use super::router::{Routes, routes};
use super::{LongReply, Reply, watch};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(now_and_next)).routes(routes!(list_programs)).routes(routes!(xmltv))
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Stretch {
    #[param(value_type = Option<String>, format = DateTime)]
    pub from: Option<Instant>,
    /// Exclusive.
    #[param(value_type = Option<String>, format = DateTime)]
    pub until: Option<Instant>,
}

impl Stretch {
    pub fn period(self) -> Result<Period, Invalid> {
        let [from, until] = [self.from, self.until].map(|instant| instant.map(|instant| instant.0));
        if from.zip(until).is_some_and(|(from, until)| until < from) {
            return Err(Invalid::new("until", "is before from; swap them"));
        }
        Ok(Period { from, until })
    }
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WantedPrograms {
    #[param(value_type = Option<String>, format = DateTime)]
    from: Option<Instant>,
    /// Exclusive.
    #[param(value_type = Option<String>, format = DateTime)]
    until: Option<Instant>,
    /// Lists events and items that are adverts too, rather than giving their time to the program before.
    #[serde(default)]
    adverts: bool,
}

/// Now and next
///
/// As things stand after any hold, take, skip or override.
#[utoipa::path(get, path = "/v1/channels/{channel}/schedule/now", responses((status = OK, body = NowAndNext)))]
async fn now_and_next(channel: ChannelRef) -> Reply<NowAndNext> {
    channel.run(|channel| channel.now_and_next()).await.map(Json)
}

/// List programs
///
/// The guide as JSON: each airing of each event or episode, with its planned start and end. A channel without a
/// schedule lists its lowest playlist, from the item on air.
#[utoipa::path(get, path = "/v1/channels/{channel}/schedule/programs", params(WantedPrograms),
    responses((status = OK, body = Vec<Program>)))]
async fn list_programs(channel: ChannelRef, Asked(wanted): Asked<WantedPrograms>) -> LongReply {
    let WantedPrograms { from, until, adverts } = wanted;
    channel.reply(move |channel| Ok(Json(channel.guide(Stretch { from, until }.period()?, adverts)?.1))).await
}

/// The XMLTV guide
///
/// By the plan, in the schedule's time zone. By default it runs from a day ago through the last one-off event, and has
/// repeats for the next eight days.
#[utoipa::path(get, path = "/v1/channels/{channel}/xmltv", params(Stretch),
    responses((status = OK, content_type = "application/xml", body = String)))]
async fn xmltv(channel: ChannelRef, Asked(stretch): Asked<Stretch>) -> LongReply {
    channel
        .reply(move |channel| {
            let (schedule, programs) = channel.guide(stretch.period()?, false)?;
            let xml = write_xmltv(channel.name(), &time_zone(&schedule.time_zone)?, &programs);
            Ok(watch::fresh(
                "application/xml; charset=utf-8",
                xml.map_err(|error| Error::Internal(error.to_string()))?,
            ))
        })
        .await
}

fn write_xmltv(channel: &str, zone: &TimeZone, programs: &[Program]) -> io::Result<Vec<u8>> {
    // XMLTV's ids look like host names.
    let id = format!("{}.lamina", channel.replace('_', "-"));
    let local =
        |instant: Timestamp| instant.to_zoned_datetime(zone.clone()).strftime("%Y%m%d%H%M%S %z").to_string();
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.write_event(Event::DocType(BytesText::from_escaped(r#"tv SYSTEM "xmltv.dtd""#)))?;
    xml.create_element("tv").with_attribute(("generator-info-name", "Lamina")).write_inner_content(
        |xml| {
            let listing = xml.create_element("channel").with_attribute(("id", &*id));
            listing.write_inner_content(|xml| write_text(xml, "display-name", channel))?;
            for program in programs {
                let (start, stop) = (local(program.start), program.end.map(local));
                let attributes =
                    [("start", Some(&*start)), ("stop", stop.as_deref()), ("channel", Some(&id))];
                let attributes = attributes.into_iter().filter_map(|(name, value)| Some((name, value?)));
                let element = xml.create_element("programme").with_attributes(attributes);
                element.write_inner_content(|xml| write_program(xml, program, channel))?;
            }
            Ok(())
        },
    )?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

/// In the order that the DTD asks for.
fn write_program(xml: &mut Writer<Vec<u8>>, program: &Program, channel: &str) -> io::Result<()> {
    let text = |text: &Option<String>| printable(text.as_deref().unwrap_or_default());
    let (title, series) = (printable(&program.title), text(&program.series));
    // It must have a title, and that of an episode is its series.
    let main = [&*series, &title].into_iter().find(|name| !name.is_empty()).unwrap_or(channel);
    write_text(xml, "title", main)?;
    write_text(xml, "sub-title", if main == title { "" } else { &title })?;
    write_text(xml, "desc", &text(&program.description))?;
    write_text(xml, "category", &text(&program.category))?;
    if program.image.is_some() {
        xml.create_element("icon").with_attribute(("src", &*text(&program.image))).write_empty()?;
    }
    if program.season.or(program.episode).is_some() {
        let numbers = [program.season, program.episode];
        let [season, episode] =
            numbers.map(|it| it.map(|it| it.saturating_sub(1).to_string()).unwrap_or_default());
        let shown =
            ["S", "E"].iter().zip(numbers).filter_map(|(letter, it)| Some(format!("{letter}{:02}", it?)));
        for (system, number) in [("xmltv_ns", format!("{season}.{episode}.")), ("onscreen", shown.collect())]
        {
            let element = xml.create_element("episode-num").with_attribute(("system", system));
            element.write_text_content(BytesText::new(&number))?;
        }
    }
    let rating = text(&program.rating);
    if !rating.is_empty() {
        xml.create_element("rating").write_inner_content(|xml| write_text(xml, "value", &rating))?;
    }
    Ok(())
}

/// Validators refuse an empty element.
fn write_text(xml: &mut Writer<Vec<u8>>, element: &str, text: &str) -> io::Result<()> {
    match printable(text) {
        text if text.is_empty() => Ok(()),
        text => xml.create_element(element).write_text_content(BytesText::new(&text)).map(drop),
    }
}

/// XML cannot hold control characters even escaped, and validators take the replacement mark for a wrong encoding.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffd}'..='\u{ffff}'), " ")
        .trim()
        .into()
}
