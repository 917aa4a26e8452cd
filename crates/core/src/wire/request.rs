//! Reads a client's text frame.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Number;

use super::{
    ClientMessage, Create, MAX_MOVES_PER_MESSAGE, MoveBatch, Ping, React, Reaction, Refusal,
};
use crate::{Millis, Moves, client_bug, excerpt};

/// A message or the reason why it is none, and the `ref` that an error must repeat.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Request {
    pub message: Result<ClientMessage, Refusal>,
    pub reference: Option<Number>,
}

#[derive(Deserialize)]
struct Head<'a> {
    #[serde(borrow, rename = "type")]
    kind: Cow<'a, str>,
    #[serde(rename = "ref")]
    reference: Option<Number>,
}

#[derive(Deserialize)]
struct ReferenceAlone {
    #[serde(rename = "ref")]
    reference: Option<Number>,
}

#[derive(Deserialize)]
struct TakeoverAlone {
    takeover: Option<bool>,
}

/// A `move` with nothing unusual about it. Nearly every message is one, so it is read in one pass.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMove<'a> {
    r#type: &'a str,
    round: u64,
    seq: u64,
    moves: Moves,
    at: Option<Vec<Millis>>,
}

impl Request {
    pub fn parse(text: &str) -> Self {
        // serde would also read a struct from an array.
        if !text.trim_start().starts_with('{') {
            let message = Err(client_bug!(BadMessage, "A message is one JSON object."));
            return Self { message, reference: None };
        }
        if let Ok(PlainMove { r#type: "move", round, seq, moves, at }) = serde_json::from_str(text)
        {
            let batch = check_batch(MoveBatch { round, seq, moves, at });
            return Self { message: batch.map(ClientMessage::Move), reference: None };
        }
        match read::<Head>(text) {
            Ok(Head { kind, reference }) => {
                let checked = reference.as_ref().map_or(Ok(()), |n| not_negative("ref", n));
                Self { message: checked.and_then(|()| read_body(&kind, text)), reference }
            }
            Err(refusal) => Self {
                message: Err(refusal),
                reference: read::<ReferenceAlone>(text).ok().and_then(|alone| alone.reference),
            },
        }
    }
}

fn read_body(kind: &str, text: &str) -> Result<ClientMessage, Refusal> {
    Ok(match kind {
        "move" => ClientMessage::Move(check_batch(read(text)?)?),
        "hello" => ClientMessage::Hello(read(text)?),
        "rename" => ClientMessage::Rename(read(text)?),
        "queue" => ClientMessage::Queue(read(text)?),
        "create" => {
            // Read apart, since an error in a flattened field would not name it.
            let (settings, TakeoverAlone { takeover }) = (read(text)?, read(text)?);
            ClientMessage::Create(Box::new(Create { settings, takeover }))
        }
        "join" => ClientMessage::Join(read(text)?),
        "watch" => ClientMessage::Watch(read(text)?),
        "ready" => ClientMessage::Ready(read(text)?),
        "resign" => ClientMessage::Resign(read(text)?),
        "configure" => ClientMessage::Configure(read(text)?),
        "start" => ClientMessage::Start,
        "lock" => ClientMessage::Lock(read(text)?),
        "remove" => ClientMessage::Remove(read(text)?),
        "reset_score" => ClientMessage::ResetScore,
        "end_race" => ClientMessage::EndRace(read(text)?),
        "host_only" => ClientMessage::HostOnly(read(text)?),
        "react" => match read(text)? {
            React { reaction: Reaction::Unknown } => {
                return Err(client_bug!(
                    BadMessage,
                    "The field `reaction` is gl, gg, wow, oops, clap or fire."
                ));
            }
            react => ClientMessage::React(react),
        },
        "add_bot" => ClientMessage::AddBot(read(text)?),
        "race_ghost" => ClientMessage::RaceGhost(read(text)?),
        "enter" => ClientMessage::Enter(read(text)?),
        "withdraw" => ClientMessage::Withdraw(read(text)?),
        "follow" => ClientMessage::Follow(read(text)?),
        "attempt" => ClientMessage::Attempt(read(text)?),
        "solo" => ClientMessage::Solo(read(text)?),
        "stand_by" => ClientMessage::StandBy(read(text)?),
        "invite" => ClientMessage::Invite(read(text)?),
        "decline" => ClientMessage::Decline(read(text)?),
        "leave" => ClientMessage::Leave,
        "ping" => {
            let ping: Ping = read(text)?;
            not_negative("id", &ping.id)?;
            ClientMessage::Ping(ping)
        }
        _ => {
            return Err(client_bug!(
                BadMessage,
                "There is no message of type \"{}\".",
                excerpt(kind)
            ));
        }
    })
}

fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| {
        // Tracking the path costs allocations, so only a failure pays for it.
        let traced =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
        let cause: String = error.to_string().chars().take(160).collect();
        match traced.err().filter(|traced| traced.path().iter().len() > 0) {
            _ if !error.is_data() => {
                client_bug!(BadMessage, "The message is not valid JSON: {cause}.")
            }
            Some(traced) => {
                client_bug!(BadMessage, "The field `{}` is wrong: {cause}.", traced.path())
            }
            None => client_bug!(BadMessage, "The message cannot be read: {cause}."),
        }
    })
}

fn check_batch(batch: MoveBatch) -> Result<MoveBatch, Refusal> {
    let count = batch.moves.len();
    if count > MAX_MOVES_PER_MESSAGE {
        return Err(client_bug!(
            BadMessage,
            "A message carries at most {MAX_MOVES_PER_MESSAGE} moves, and this one has {count}."
        ));
    }
    match batch.at.as_ref().map(Vec::len) {
        Some(times) if times != count => {
            Err(client_bug!(BadMessage, "The field `at` has {times} times for {count} moves."))
        }
        _ => Ok(batch),
    }
}

fn not_negative(field: &str, number: &Number) -> Result<(), Refusal> {
    if number.as_f64().is_some_and(|n| n < 0.0) {
        return Err(client_bug!(BadMessage, "The field `{field}` cannot be negative."));
    }
    Ok(())
}
