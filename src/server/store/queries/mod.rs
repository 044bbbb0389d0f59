//! Every statement that both databases share.

pub(super) mod contest_games;
pub(super) mod contests;
pub(super) mod entrants;
pub(super) mod judged_games;
pub(super) mod judges;
pub(super) mod ladder;
pub(super) mod moves;
pub(super) mod notes;
pub(super) mod players;
pub(super) mod queue;
pub(super) mod runs;
pub(super) mod sessions;
pub(super) mod setups;
pub(super) mod standings;
pub(super) mod submissions;
