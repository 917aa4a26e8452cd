//! The `--goal` of `solve` and `check`.

use tilerace_core::board_text::Goal;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum GoalArg {
    /// 1 2 3 … 0, as everywhere in Tilerace
    GapLast,
    /// 0 1 2 …, as in research papers
    GapFirst,
}

impl From<GoalArg> for Goal {
    fn from(goal: GoalArg) -> Self {
        match goal {
            GoalArg::GapLast => Self::GapLast,
            GoalArg::GapFirst => Self::GapFirst,
        }
    }
}
