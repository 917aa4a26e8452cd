//! Reads what other nodes send. It never waits: whatever must, goes on in a task of its own.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use tilerace_core::wire::Refusal;
use tokio::sync::mpsc;

use super::Guest;
use super::letters::{Letter, NodeId, Question, Visit};
use super::line::Head;
use super::post::Post;
use super::redis::{Channel, Message};
use super::term::Term;
use crate::live::Bulletin;

/// The way back to whoever asked a question.
pub(super) struct Asker {
    pub(super) node: NodeId,
    number: u64,
    post: Arc<Post>,
}

impl Asker {
    pub(super) fn answer(self, answer: Result<impl Serialize, Refusal>) {
        let answer = answer.map(|value| serde_json::to_value(value).unwrap_or(Value::Null));
        self.post.send(self.node, &Letter::Answer(self.number, Some(answer)));
    }

    pub(super) fn send_elsewhere(self) {
        self.post.send(self.node, &Letter::Answer(self.number, None));
    }
}

impl Term {
    pub(super) async fn read_messages(self: Arc<Self>, mut messages: mpsc::Receiver<Message>) {
        let [letters, roster] = [Channel::Letters(self.id), Channel::Roster].map(Channel::name);
        while let Some(Message { channel, text }) =
            messages.recv().await.filter(|_| !self.is_over())
        {
            let text = String::from_utf8(text).unwrap_or_default();
            if channel == letters.as_bytes() {
                self.open_envelope(&text);
            } else if channel == roster.as_bytes() {
                self.roster_changed.notify_one();
            } else if let Ok(bulletin) = serde_json::from_str::<Bulletin>(&text)
                && let Some(mirror) = self.mirrors.get(&bulletin.room).map(|mirror| mirror.clone())
            {
                mirror.hear(bulletin);
            }
        }
    }

    fn open_envelope(self: &Arc<Self>, envelope: &str) -> Option<()> {
        let mut lines = envelope.split('\n');
        let head: Head = serde_json::from_str(lines.next()?).ok()?;
        let opened = self.post.open(&head, lines.clone().count())?;
        if opened.broke {
            self.start_afresh_with(head.from);
        }
        let letters = lines.skip(opened.skip).filter_map(|line| serde_json::from_str(line).ok());
        letters.for_each(|letter| self.read_letter(head.from, letter));
        Some(())
    }

    fn read_letter(self: &Arc<Self>, from: NodeId, letter: Letter) {
        match letter {
            Letter::Ask(number, question) => {
                self.answer(Asker { node: from, number, post: self.post.clone() }, question);
            }
            Letter::Answer(number, answer) => self.post.take_answer(from, number, answer),
            Letter::Move { visit, batch, round_trip_ms, reference } => {
                self.play_for(
                    visit,
                    batch,
                    round_trip_ms + self.post.round_trip_ms(from),
                    reference,
                );
            }
            Letter::Resync(visit) => {
                _ = self.stand_in(visit).map(|stand_in| stand_in.link.resync())
            }
            Letter::End(visit) => self.lose_visitor(visit),
            Letter::Seated(visit, room) => {
                self.deliver(from, visit, |guest| guest.take_seat(visit, room, from, &self.post));
            }
            Letter::Parcel(visit, parcel) => {
                self.deliver(from, visit, |guest| guest.take_parcel(visit, from, parcel))
            }
            Letter::Displaced(visit, why) => {
                self.node.guest(visit.0).inspect(|guest| guest.displace(self, visit, why));
            }
        }
    }

    /// Tells the owner if the guest has gone, or will not have it.
    fn deliver(&self, owner: NodeId, visit: Visit, is_taken: impl FnOnce(&Guest) -> bool) {
        if !self.node.guest(visit.0).is_some_and(|guest| is_taken(&guest)) {
            self.post.send(owner, &Letter::End(visit));
        }
    }

    fn answer(self: &Arc<Self>, asker: Asker, question: Question) {
        match question {
            Question::Ping => asker.answer(Ok(())),
            Question::Act(visit, message) => asker.answer(self.act_for(visit, &message)),
            Question::Room(code, question) => match self.app.rooms.get(code) {
                Some(room) => self.answer_for(&room, asker, question),
                None => {
                    _ = self.spawn(|term| async move {
                        match term.adopt(code).await {
                            Ok(Some(room)) => term.answer_for(&room, asker, question),
                            Ok(None) => asker.send_elsewhere(),
                            Err(refusal) => asker.answer(Err::<(), _>(refusal)),
                        }
                    })
                }
            },
            Question::Ranking => asker.answer(Ok(self.own_ranking())),
            Question::ListedViews(codes) => {
                let views = codes.into_iter().filter_map(|code| self.app.rooms.listed_view(code));
                asker.answer(Ok(views.collect::<Vec<_>>()));
            }
            // The asker has seen to its own memory.
            Question::PlayerChanged(_) | Question::NameReserved { .. } if asker.node == self.id => {
                asker.answer(Ok(()))
            }
            Question::PlayerChanged(player) => {
                self.spawn(
                    |term| async move { asker.answer(term.app.reload_player(player).await) },
                );
            }
            Question::Introduce(token) => asker.answer(Ok(self.app.players.introduce(&token))),
            Question::NameReserved { name, stand_in } => {
                _ = self.spawn(|term| async move {
                    term.app.show_names(term.app.players.displace(&name, &stand_in).await).await;
                    asker.answer(Ok(()));
                })
            }
        }
    }
}
