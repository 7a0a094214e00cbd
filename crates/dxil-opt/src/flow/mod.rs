//! Control flow: tidying it, reshaping it, and moving code along it.

mod conditions;
mod discriminators;
mod edges;
mod ends;
mod expectations;
mod flatten;
mod forward;
mod funnel;
mod lanes;
mod sink;
mod speculate;
mod structure;
mod switches;
mod tails;
mod threading;
mod tidy;

pub(crate) use conditions::FLATTENCFG;
pub(crate) use discriminators::ADD_DISCRIMINATORS;
pub(crate) use edges::{BREAK_CRITICAL_EDGES, gather_edges, move_loop_hint};
pub(crate) use ends::{MERGE_RETURN, UNREACHABLE_BLOCKS};
pub(crate) use expectations::LOWER_EXPECT;
pub(crate) use lanes::{LaneGuard, depends_on_lanes, exits_of_watched_loops, minds_lanes, minds_lanes_at};
pub(crate) use sink::SINK;
pub(crate) use speculate::SPECULATIVE_EXECUTION;
pub(crate) use structure::STRUCTURIZE;
pub(crate) use switches::LOWER_SWITCH;
pub(crate) use tails::MERGE_TAILS;
pub(crate) use threading::JUMP_THREADING;
pub(crate) use tidy::{SIMPLIFYCFG, commit, fold_branches, join_straight_runs, remove_unreachable, tidy};
