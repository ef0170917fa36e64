//! What the routes of scenes, macros and highlights have in common.

use axum::Json;
use lamina_control::Saved;
use lamina_edits::{Condition, LAYER_READ_ONLY};
use lamina_model::Put;
use lamina_model::settings::Fields;

use super::extract::{ChannelRef, Name};
use super::{EmptyReply, Reply, Resource, ResourceReply, no_content, put_status};

/// All that a request to change one brings.
pub type Change = (ChannelRef, Name, Condition, Fields);

pub fn resource<T>(Put { created, report }: Put<T>) -> Resource<T> {
    Resource(put_status(created), report)
}

/// It may be sent back as it came, and a scene's layers as they came from the channel.
fn writable(body: Fields) -> Fields {
    body.without(&["name"]).without_in("layers", LAYER_READ_ONLY)
}

pub async fn list<T: Saved>(channel: ChannelRef) -> Reply<Vec<T::Report>> {
    channel.run(|channel| channel.list_saved::<T>()).await.map(Json)
}

pub async fn get<T: Saved>(channel: ChannelRef, Name(name): Name) -> ResourceReply<T::Report> {
    channel.run(|channel| Ok(channel.saved::<T>(&name)?.report(name))).await.map(Resource::ok)
}

pub async fn put<T: Saved>((channel, Name(name), condition, body): Change) -> ResourceReply<T::Report> {
    let new: T = writable(body).parse()?;
    channel.run(move |channel| channel.put_saved(name, new, &condition)).await.map(resource)
}

pub async fn patch<T: Saved>((channel, Name(name), condition, body): Change) -> ResourceReply<T::Report> {
    channel
        .run(move |channel| channel.patch_saved::<T>(name, writable(body).0.into(), &condition))
        .await
        .map(resource)
}

pub async fn delete<T: Saved>((channel, Name(name), condition, body): Change) -> EmptyReply {
    body.refuse_fields()?;
    channel.run(move |channel| channel.delete_saved::<T>(name, &condition)).await.map(no_content)
}
