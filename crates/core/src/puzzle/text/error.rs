//! Why a text gives no board, beyond the faults of a single board that `BoardError` lists.

use crate::BoardError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    #[error("There are {0} boards in that text, and only one is wanted.")]
    Several(usize),
    #[error("Line {0}: {1}")]
    OnLine(usize, Box<BoardError>),
    #[error("That text is too long to be a board.")]
    TooLong,
    #[error(
        "That has two readings: {0} rows of {1}, or {1} rows of {0}. \
         Put a slash or a line break after each row."
    )]
    TwoShapes(usize, usize),
    #[error(
        "That has two readings: its first number may be an index or a tile. \
         Leave only the tiles on the line."
    )]
    TwoColumns,
    #[error(
        "That has two readings: most boards of this list are solvable only for the gap-first goal \
         (0 1 2 …). Choose with --goal gap-first or --goal gap-last."
    )]
    TwoGoals,
    #[error(
        "That board is unsolvable. It is solvable only for another goal, such as the gap-first \
         goal (0 1 2 …) of research papers: use tilerace solve --goal gap-first for that."
    )]
    GapFirst,
    #[error(
        "That board is unsolvable for the gap-first goal. It is solvable for the usual one, with \
         the gap last: leave out --goal."
    )]
    GapLast,
    #[error(
        "That board is unsolvable. It is solvable only for another goal, such as the spiral that \
         some courses use."
    )]
    OtherGoal,
    #[error("These are moves, not a board. A solution does not say which board it solves.")]
    Moves,
    #[error("That is {0}, not a board. History, on the practice page, imports it.")]
    History(&'static str),
    #[error(
        "There is no board in that link. From Simon Tatham's Fifteen, copy the link by game ID, \
         not by random seed."
    )]
    NoBoardInLink,
    #[error("That SlidySim link is damaged or cut short. Copy all of it again.")]
    LinkDamaged,
    #[error("That SlidySim link holds too much to open.")]
    LinkTooLarge,
    #[error("That SlidySim link has a move that no tile can make.")]
    LinkIllegal,
    #[error("That SlidySim link has a score but no replay.")]
    LinkNoReplay,
}
