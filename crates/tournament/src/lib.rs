//! A tournament as a state machine above rooms, with no I/O and no clock. Its driver repeats a turn:
//!
//! 1. Carry out [`Tournament::rooms`], and note how each room stands.
//! 2. Give the time and who is present to [`Tournament::observe`].
//! 3. Apply what people have asked for, such as [`Tournament::enter`] and [`Tournament::act`].
//! 4. Give the rooms' reports to [`Tournament::advance`].
//! 5. Store [`Tournament::changes_since`], and only then show a new [`Snapshot`].
//!
//! So each pairing is stored before its room opens.
//!
//! **This crate is internal to the server.** Any release may change any of it.

mod actions;
mod arena;
mod bookings;
mod bracket;
mod entrants;
mod field;
mod heats;
mod knockout;
mod matches;
mod measures;
mod results_csv;
mod rounds;
mod settings;
mod snapshot;
mod standings;
mod stored;
mod text;
mod tournament;
mod view;

pub use actions::{Action, ActionForm};
pub use bookings::{Opening, Report, RoomOrder};
pub use entrants::{Applicant, MAX_ENTRANTS, Presence};
pub use matches::Finish;
pub use measures::Measure;
pub use settings::{Settings, SettingsForm};
pub use snapshot::Snapshot;
pub use stored::{EntrantRow, Listing, RestoreError, Rows, Save};
pub use text::{line, pasted_line};
pub use tournament::{Time, Tournament, has_ended};
pub use view::{Paging, View};
