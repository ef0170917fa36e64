//! Guests, and what their links allow.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use lamina_control::Station;
use lamina_model::settings::{Fields, Guest, Invitation, Tally};
use lamina_model::status::GuestReport;
use lamina_model::{Error, Put};
use serde::Serialize;
use utoipa::ToSchema;

use super::extract::{ChannelRef, Name};
use super::peers::{Offer, Watched};
use super::problem::Problem;
use super::router::{Routes, routes};
use super::{App, EmptyReply, LongReply, Reply, no_content, put_status};
use crate::access::{Caller, Role};

/// Enough to follow the show, and little enough for a phone's line.
const RETURN_HEIGHT: u32 = 360;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_guests))
        .routes(routes!(invite_guest, dismiss_guest))
        .routes(routes!(get_light, join))
        .routes(routes!(leave))
}

/// The signature is in the fragment, which a browser sends to nobody.
fn complete(mut guest: GuestReport, app: &App, channel: &str, caller: &Caller) -> GuestReport {
    let path = format!("/v1/channels/{channel}/guests/{}/links/{}", guest.name, guest.settings.link);
    let inviter = app
        .access()
        .named(&guest.settings.invited_by, &app.rules())
        .filter(|_| caller.rights.role >= Role::Operator);
    guest.url = inviter.map(|inviter| {
        format!("/console/guest#{}", app.access().sign_until(&inviter, &path, guest.settings.expires))
    });
    GuestReport { connected: lamina_webrtc::is_published(&guest.name), ..guest }
}

/// List guests
///
/// In order of their names.
#[utoipa::path(get, path = "/v1/channels/{channel}/guests", responses((status = OK, body = Vec<GuestReport>)))]
async fn list_guests(channel: ChannelRef, Extension(caller): Extension<Caller>) -> Reply<Vec<GuestReport>> {
    let (app, name) = (channel.app.clone(), channel.name.clone());
    let guests = channel.run(|channel| channel.list_saved::<Guest>()).await?;
    Ok(Json(guests.into_iter().map(|guest| complete(guest, &app, &name, &caller)).collect()))
}

/// Invite a guest
///
/// Makes their link, and a bus of their name that leaves out their voice. A `whip` source of that name shows them. Any
/// earlier link of theirs stops working.
#[utoipa::path(put, path = "/v1/channels/{channel}/guests/{guest}",
request_body(content = Option<Invitation>, example = json!({"valid_for_s": 7200})),
responses((status = CREATED, body = GuestReport), (status = OK, body = GuestReport)))]
async fn invite_guest(
    channel: ChannelRef,
    Name(guest): Name,
    Extension(caller): Extension<Caller>,
    body: Fields,
) -> Result<(StatusCode, Json<GuestReport>), Problem> {
    let (ChannelRef { app, name }, invitation) = (channel, body.parse::<Invitation>()?);
    let (channel, new, rights) =
        (name.clone(), invitation.guest(fastrand::u32(..), caller.name.clone()), caller.rights.clone());
    let Put { created, report } = app
        .run(move |station| station.invite(&channel, guest, new, |other| rights.has_channel(other)))
        .await?;
    Ok((put_status(created), Json(complete(report, &app, &name, &caller))))
}

/// Remove a guest
///
/// Their link stops working, and they are cut off. Their bus goes too, unless you have changed it or something else takes it.
#[utoipa::path(delete, path = "/v1/channels/{channel}/guests/{guest}", responses((status = NO_CONTENT)))]
async fn dismiss_guest(channel: ChannelRef, Name(guest): Name, body: Fields) -> EmptyReply {
    body.refuse_fields()?;
    channel.run(move |channel| channel.dismiss(&guest)).await.map(no_content)
}

/// The channel, the guest, and which of their links it is.
type Link = (String, String, String);

fn check_link(station: &Station, (channel, guest, link): &Link) -> Result<(), Error> {
    match station.channel(channel)?.saved::<Guest>(guest)?.link.to_string() == *link {
        true => Ok(()),
        false => Err(Error::NotFound("this link has been replaced by a newer one".into())),
    }
}

#[derive(Serialize, ToSchema)]
struct GuestLight {
    tally: Tally,
}

/// Read a guest's on-air light
///
/// For their page.
#[utoipa::path(get, path = "/v1/channels/{channel}/guests/{guest}/links/{link}", responses((status = OK, body = GuestLight)))]
async fn get_light(State(app): State<App>, Path(link): Path<Link>) -> Reply<GuestLight> {
    app.run(move |station| {
        check_link(station, &link)?;
        let tally = station.guest_tally(&link.0, &link.1)?;
        Ok(Json(GuestLight { tally }))
    })
    .await
}

/// Join as a guest
///
/// For their page. One WebRTC session takes their camera, and returns the program with their bus as its sound.
#[utoipa::path(post, path = "/v1/channels/{channel}/guests/{guest}/links/{link}",
request_body(content = String, content_type = "application/sdp"),
responses((status = CREATED, body = String, content_type = "application/sdp")))]
async fn join(State(app): State<App>, Path(link): Path<Link>, offer: Offer) -> LongReply {
    // A guest there would be told that they are on air, and reach nobody.
    if app.standby_refusal().is_some() {
        return Err(Error::Unavailable("this server is on standby; join the active one".into()).into());
    }
    let prepare = move |station: &Station| {
        check_link(station, &link)?;
        station.channel(&link.0)?.make_guest_bus(&link.1).map(|()| link)
    };
    let link = app.run(prepare).await?;
    let (name, watched) = (
        link.1.clone(),
        Watched { channel: link.0.clone(), bus: Some(link.1.clone()), height: RETURN_HEIGHT },
    );
    let may_stay = move |station: &Station| {
        let has_bus = station.channel(&link.0).is_ok_and(|channel| channel.has_bus(&link.1));
        has_bus && check_link(station, &link).is_ok() && app.standby_refusal().is_none()
    };
    offer.answer(Some(name), Some(watched), may_stay).await
}

/// Leave as a guest
///
/// Ends the session at once.
#[utoipa::path(delete, path = "/v1/channels/{channel}/guests/{guest}/links/{link}/{session}", responses((status = OK)))]
async fn leave(State(app): State<App>, Name(id): Name) -> EmptyReply {
    Ok(app.peers().hang_up(&id).map(|()| StatusCode::OK)?)
}
