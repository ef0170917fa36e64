//! From a request's method, path and body to an edit: for the routes themselves, and for batches.

use axum::http::StatusCode;
use lamina_model::settings::{Invalid, Seek, Transition, layer_number};
use lamina_runtime::{Condition, Edit, Edited, LayerEdit, OutputEdit, Patch, Request};

use super::extract::Body;
use super::{App, Problem};

pub const LAYER_READ_ONLY: &[&str] = &["number", "next", "status"];
pub const OUTPUT_READ_ONLY: &[&str] = &["name", "status"];
pub const CHANNEL_READ_ONLY: &[&str] = &["name", "status"];

/// `path` is below the channel, like `["layers", "1", "take"]`.
pub fn parse(method: &str, path: &[&str], body: Body) -> Result<Edit, Invalid> {
    let no_such_route = || {
        let reason = format!(
            "{method} {:?} is not a change that a batch can make; use PUT, PATCH or DELETE on layers/N or \
             outputs/NAME, PUT or DELETE on layers/N/next, POST on layers/N/take, pause, resume or seek, or \
             PATCH on the channel",
            path.join("/")
        );
        Invalid::new("", reason)
    };
    Ok(match (method, path) {
        ("PATCH", []) => Edit::Master(patch(body.without(CHANNEL_READ_ONLY))?),
        (_, ["layers", number, action @ ..]) => {
            Edit::Layer(layer_number(number)?, layer_edit(method, action, body)?.ok_or_else(no_such_route)?)
        }
        (_, ["outputs", name]) => {
            let body = body.without(OUTPUT_READ_ONLY);
            let edit = match method {
                "PUT" => OutputEdit::Put(body.parse()?),
                "PATCH" => OutputEdit::Patch(body.0.into()),
                "DELETE" => body.refuse_fields().map(|()| OutputEdit::Delete)?,
                _ => return Err(no_such_route()),
            };
            Edit::Output((*name).into(), edit)
        }
        _ => return Err(no_such_route()),
    })
}

fn layer_edit(method: &str, action: &[&str], body: Body) -> Result<Option<LayerEdit>, Invalid> {
    let mut body = body.without(LAYER_READ_ONLY);
    let takes_transition = action.is_empty();
    let transition: Option<Transition> = if takes_transition { body.take("transition")? } else { None };
    let bare = |body: Body, edit| body.refuse_fields().map(|()| edit);
    Ok(Some(match (method, action) {
        ("PUT", []) if body.0.contains_key("tween") => {
            return Err(Invalid::new("tween", "goes with PATCH; PUT takes a transition"));
        }
        ("PUT", []) => LayerEdit::Put(Box::new(body.parse()?), transition.unwrap_or_default()),
        ("PATCH", []) => LayerEdit::Patch(patch(body)?, transition),
        ("DELETE", []) => bare(body, LayerEdit::Delete(transition.unwrap_or_default()))?,
        ("PUT", ["next"]) => LayerEdit::Cue(Box::new(body.parse()?)),
        ("DELETE", ["next"]) => bare(body, LayerEdit::Uncue)?,
        ("POST", ["take"]) if body.0.contains_key("transition") => {
            return Err(Invalid::new("transition", "goes with the cue; give it in PUT …/next"));
        }
        ("POST", ["take"]) => bare(body, LayerEdit::Take)?,
        ("POST", ["pause"]) => bare(body, LayerEdit::Pause)?,
        ("POST", ["resume"]) => bare(body, LayerEdit::Resume)?,
        ("POST", ["seek"]) => LayerEdit::Seek(body.parse::<Seek>()?.position_s),
        _ => return Ok(None),
    }))
}

pub fn patch(mut body: Body) -> Result<Patch, Invalid> {
    let tween = body.take("tween")?;
    Ok(Patch { fields: body.0.into(), tween })
}

impl App {
    /// Also gives the status of a `PUT`.
    pub(super) async fn edit(
        &self,
        channel: String,
        edit: Edit,
        condition: Condition,
    ) -> Result<(StatusCode, Edited), Problem> {
        let edited = self.on_channel(channel, |channel| channel.edit(Request { edit, condition })).await?;
        Ok((super::put_status(edited.created), edited))
    }
}
