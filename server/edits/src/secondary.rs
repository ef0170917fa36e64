//! The requests of a schedule's secondary events.

use lamina_model::Error;
use lamina_model::settings::{Fields, Secondary};

use crate::draft::Draft;
use crate::edit::{Edit, LayerEdit, OutputEdit, Request};
use crate::parse::parse_request;

pub fn secondary_requests(secondary: &Secondary, channel: &str) -> Result<Vec<Request>, Error> {
    let requests = secondary.requests.iter().enumerate().map(|(index, request)| {
        let parsed =
            parse_request(&request.method, &request.path, Fields(request.body.clone()), Some(channel));
        let (_, edit) = parsed.map_err(|invalid| Error::from(invalid).in_request(index))?;
        Ok(Request::from(edit).unattended())
    });
    requests.collect()
}

/// Whether it would take off what is not there, which need not fail the rest of its secondary event.
pub fn finds_nothing_to_remove(edit: &Edit, channel: &Draft) -> bool {
    match edit {
        Edit::Layer(number, LayerEdit::Delete(_)) => !channel.layers.contains_key(number),
        Edit::Layer(number, LayerEdit::Uncue) => {
            channel.layers.get(number).is_none_or(|layer| layer.cue.is_none())
        }
        Edit::Output(name, OutputEdit::Delete) => !channel.outputs.contains_key(name),
        _ => false,
    }
}
