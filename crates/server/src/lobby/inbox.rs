//! Acts on what other nodes send. It never waits: whatever must, goes on in a task of its own.

use std::sync::Arc;

use tilerace_core::RoomCode;
use tilerace_core::wire::Refusal;

use super::locator::{Locator, RoomRef};
use super::messages::Message;
use super::proxies::Proxy;
use super::{Session, fan_out, listing, photos};
use crate::cluster::{Handlers, NodeId, Peer, Reply};
use crate::directory::Attachment;
use crate::rooms::RoomHandle;

pub(super) fn listen(locator: &Arc<Locator>, handlers: &mut Handlers) {
    let [first, second, third] = [(); 3].map(|()| locator.clone());
    handlers.on(move |reply, message| read(&first, reply, message));
    handlers.on_broadcast(fan_out::CHANNEL_PREFIX, move |batch| second.fan_outs.hear(batch));
    handlers.on_reset(move |node| start_afresh_with(&third, node));
}

fn read(locator: &Arc<Locator>, reply: Reply, message: Message) {
    let (Locator { lobby, proxies, .. }, peer) = (&**locator, &reply.peer);
    match message {
        Message::Room(code, question) => as_owner(locator, code, reply, |_, room, reply| {
            let answer = question.answer(&room, reply.peer.id);
            reply.answer(answer);
        }),
        Message::Join { room, attachment, who, from } => {
            as_owner(locator, room, reply, move |locator, room, reply| {
                let proxy = Proxy::connection(locator, reply.peer.clone(), attachment, &who, from);
                reply.answer(room.seat(who.player, proxy).map(drop));
            });
        }
        Message::ShowPhoto { room, host, photo } => {
            as_owner(locator, room, reply, move |locator, room, reply| {
                locator.spawn(|own| async move {
                    reply.answer(photos::show_from_transit(&own, &room, host, photo).await);
                });
            });
        }
        Message::Move { attachment, batch, round_trip_ms, reference } => {
            if let Some(proxy) = proxies.get(attachment) {
                proxy.play(batch, round_trip_ms + peer.round_trip_ms(), reference);
            }
        }
        Message::Act(attachment, message) => {
            let acted = proxies.get(attachment).map(|proxy| proxy.act(lobby, &message));
            reply.answer(acted.transpose().map(|acted| acted.is_some()));
        }
        Message::Resync(attachment) => _ = proxies.get(attachment).map(|proxy| proxy.resync()),
        Message::End(attachment) => proxies.lose(attachment),
        Message::Seated(attachment, room) => deliver(locator, peer, attachment, |session| {
            session.take_remote_seat(attachment, room, peer)
        }),
        Message::Outgoing(attachment, outgoing) => deliver(locator, peer, attachment, |session| {
            session.take_from_proxy(attachment, peer.id, outgoing)
        }),
        Message::Displaced(attachment, why) => lobby.sessions.displace(attachment, why),
        Message::TellPlayer(player, frame) => lobby.sessions.tell(player, &frame),
        Message::Online(players) => reply.answer(Ok(lobby.sessions.online(&players))),
        Message::HeadCount => reply.answer(Ok(lobby.sessions.head_count())),
        Message::Standbys => reply.answer(Ok(lobby.standbys.latest())),
        Message::Ranking => reply.answer(Ok(listing::own_ranking(&lobby.rooms))),
        Message::ListedViews(codes) => reply.answer(Ok(listing::own_views(&lobby.rooms, codes))),
    }
}

/// Answers for a room that runs here. One that does not is first restored, if it has no other owner.
fn as_owner(
    locator: &Arc<Locator>,
    code: RoomCode,
    reply: Reply,
    answer: impl FnOnce(&Arc<Locator>, RoomHandle, Reply) + Send + 'static,
) {
    if let Some(room) = locator.lobby.rooms.get(code) {
        return answer(locator, room, reply);
    }
    locator.spawn(|own| async move {
        match own.find(code).await {
            Ok(RoomRef::Local(room)) => answer(&own, room, reply),
            Ok(RoomRef::Remote(_)) => reply.redirect(),
            Err(refusal) => reply.answer(Err::<(), Refusal>(refusal)),
        }
    });
}

/// Tells the proxy's node if the session has gone, or is no longer attached.
fn deliver(
    locator: &Locator,
    owner: &Peer,
    to: Attachment,
    is_taken: impl FnOnce(&Session) -> bool,
) {
    if !locator.lobby.sessions.get(to.session).is_some_and(|session| is_taken(&session)) {
        owner.send(&Message::End(to));
    }
}

/// Drops all that rested on the channel to a node, which has been reset or closed.
fn start_afresh_with(locator: &Locator, node: NodeId) {
    locator.proxies.lose_all_from(node);
    locator.lobby.rooms.all().iter().for_each(|room| room.forget_spectators_on(node));
    for session in locator.lobby.sessions.all() {
        if session.orphan(Some(node)) || session.is_queued() {
            session.recover_soon();
        }
    }
}
