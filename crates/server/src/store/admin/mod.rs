//! What admins read and change. Each change is one transaction with its entry in the audit log.

mod actions;
mod audit;
mod fair_play;
mod notice;
mod players;
mod prune;
mod reports;
mod takedowns;
mod usage;
mod voiding;

pub(crate) use actions::{Action, Actor};
pub(crate) use audit::{AuditPage, Entry};
pub(crate) use fair_play::Suspicion;
pub(crate) use notice::{Announcement, Notice};
pub(crate) use players::Found;
pub(crate) use prune::Pruned;
#[cfg(test)]
pub(crate) use reports::OwnReport;
pub(crate) use reports::{Reported, Subject, SubjectKind, subject_gone};
pub(crate) use takedowns::Errand;
pub(crate) use usage::DayOfUse;

/// The most cases of one kind that the queue shows.
const MAX_LISTED: i64 = 200;
