//! From a request's method, path and body to an edit: for the routes themselves, and for batches.

use lamina_model::settings::{
    Fields, Invalid, Jog, PageCall, Placement, PreviewChoice, SceneTake, Seek, Transition, layer_number,
};
use serde_json::{Map, Value};

use crate::edit::{Edit, GalleryEdit, LayerEdit, OutputEdit, Patch};
use crate::items::ItemEdit;

pub const LAYER_READ_ONLY: &[&str] = &["number", "next", "status"];

const CHANNEL_READ_ONLY: &[&str] = &["name", "status"];

/// `path` is below the channel, like `["layers", "1", "take"]`.
pub fn parse_edit(method: &str, path: &[&str], body: Fields) -> Result<Edit, Invalid> {
    let no_such_route = || {
        let reason = format!(
            "{method} {:?} is not a change that a batch can make; use PUT, PATCH or DELETE on layers/N or \
             outputs/NAME, PUT or DELETE on layers/N/next, POST on layers/N/take, pause, resume, seek, jog, graphic/ACTION or next/graphic/ACTION, a change to layers/N/items, \
             POST on scenes/NAME/take or switcher/take, PUT on switcher, or \
             PATCH on the channel",
            path.join("/")
        );
        Invalid::new("", reason)
    };
    Ok(match (method, path) {
        ("PATCH", []) => Edit::Master(Patch::parse(body.without(CHANNEL_READ_ONLY))?),
        (_, ["layers", number, action @ ..]) => {
            Edit::Layer(layer_number(number)?, layer_edit(method, action, body)?.ok_or_else(no_such_route)?)
        }
        ("PUT", ["switcher"]) => Edit::Gallery(GalleryEdit::Preview(
            body.without(&["program", "applied_frame", "error"]).parse::<PreviewChoice>()?.preview,
        )),
        ("POST", ["switcher", "take"]) => {
            Edit::Gallery(GalleryEdit::Take(None, body.parse::<SceneTake>()?.transition))
        }
        ("POST", ["scenes", name, "take"]) => {
            Edit::Gallery(GalleryEdit::Take(Some((*name).into()), body.parse::<SceneTake>()?.transition))
        }
        (_, ["outputs", name]) => {
            let mut body = body;
            make_output_writable(&mut body.0);
            let edit = match method {
                "PUT" => OutputEdit::Put(Box::new(body.parse()?)),
                "PATCH" => OutputEdit::Patch(body.0.into()),
                "DELETE" => body.refuse_fields().map(|()| OutputEdit::Delete)?,
                _ => return Err(no_such_route()),
            };
            Edit::Output((*name).into(), edit)
        }
        _ => return Err(no_such_route()),
    })
}

fn layer_edit(method: &str, action: &[&str], body: Fields) -> Result<Option<LayerEdit>, Invalid> {
    let mut body = body.without(LAYER_READ_ONLY);
    let takes_transition = action.is_empty();
    let transition: Option<Transition> = if takes_transition { body.take("transition")? } else { None };
    let bare = |body: Fields, edit| body.refuse_fields().map(|()| edit);
    Ok(Some(match (method, action) {
        ("PUT", []) if body.0.contains_key("tween") => {
            return Err(Invalid::new("tween", "goes with PATCH; PUT takes a transition"));
        }
        ("PUT", []) => LayerEdit::Put(Box::new(body.parse()?), transition.unwrap_or_default()),
        ("PATCH", []) => LayerEdit::Patch(Patch::parse(body)?, transition),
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
        ("POST", ["jog"]) => LayerEdit::Jog(body.parse::<Jog>()?.frames),
        ("POST", ["graphic", "remove"]) => bare(body, LayerEdit::RemovePage)?,
        ("POST", ["graphic", action]) => return Ok(page_call(action, body)?.map(LayerEdit::Call)),
        ("POST", ["next", "graphic", "remove"]) => bare(body, LayerEdit::RemoveCuedPage)?,
        ("POST", ["next", "graphic", action]) => return Ok(page_call(action, body)?.map(LayerEdit::CallCue)),
        ("POST", ["items"]) => {
            let placement = Placement::take_from(&mut body.0)?;
            LayerEdit::Items(ItemEdit::Insert(Box::new(body.parse()?), placement))
        }
        ("DELETE", ["items", id]) => bare(body, LayerEdit::Items(ItemEdit::Remove((*id).into())))?,
        ("POST", ["items", id, "move"]) => LayerEdit::Items(ItemEdit::Move((*id).into(), body.parse()?)),
        ("POST", ["items", id, "jump"]) => bare(body, LayerEdit::Jump((*id).into()))?,
        _ => return Ok(None),
    }))
}

fn page_call(action: &str, body: Fields) -> Result<Option<PageCall>, Invalid> {
    Ok(Some(match action {
        "play" => PageCall::Play(body.parse()?),
        "stop" => PageCall::Stop(body.parse()?),
        "next" => PageCall::Next(body.parse()?),
        "update" => PageCall::Update(body.parse()?),
        "invoke" => PageCall::Invoke(body.parse()?),
        _ => return Ok(None),
    }))
}

impl Patch {
    pub fn parse(mut body: Fields) -> Result<Self, Invalid> {
        let tween = body.take("tween")?;
        Ok(Self { fields: body.0.into(), tween })
    }
}

/// A channel's document, without what a `GET` adds.
pub fn writable_channel(mut body: Fields) -> Fields {
    let outputs =
        body.0.get_mut("outputs").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
    outputs.filter_map(Value::as_object_mut).for_each(make_output_writable);
    body.without(CHANNEL_READ_ONLY).without_in("layers", LAYER_READ_ONLY)
}

/// Takes out what a `GET` adds. For OMT and NDI, a `name` that stands alone is the one that receivers see.
fn make_output_writable(output: &mut Map<String, Value>) {
    let is_studio = output.get("type").is_some_and(|kind| kind == "omt" || kind == "ndi");
    if let Some(name) = output.shift_remove("name").filter(|_| is_studio) {
        output.entry("source_name").or_insert(name);
    }
    output.shift_remove("status");
}

/// One of a batch's, with the channel that it is for. `own` is the channel that the batch was sent to, if any.
pub fn parse_request(
    method: &str,
    path: &str,
    body: Fields,
    own: Option<&str>,
) -> Result<(String, Edit), Invalid> {
    let path: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    let (channel, below) = match (&path[..], own) {
        (["v1", "channels", name, below @ ..], _) if own.is_none_or(|own| own == *name) => (*name, below),
        (["v1", ..], Some(_)) => {
            return Err(Invalid::new(
                "",
                "its path is not in this channel; use POST /v1/batches for several",
            ));
        }
        (below, Some(own)) => (own, below),
        (_, None) => return Err(Invalid::new("", "needs a full path, like /v1/channels/news/layers/1")),
    };
    Ok((channel.into(), parse_edit(&method.to_uppercase(), below, body)?))
}
