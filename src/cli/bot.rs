//! `labyrinth bot`

use std::io::{self, ErrorKind};

use super::Outcome;
use super::flags::one_of;
use crate::autopilot::Strategy;
use crate::game::{Options, Walls};
use crate::referee::{FUEL_VARIABLE, SCAN_RADIUS_VARIABLE, WALLS_VARIABLE, answer_as_bot};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How to play
    #[arg(long, value_name = "NAME", default_value_t, value_parser = one_of::<Strategy>(Strategy::NAMES))]
    strategy: Strategy,

    /// The game's fuel [default: that of a generated maze]
    #[arg(long, env = FUEL_VARIABLE, value_name = "N")]
    fuel: Option<u32>,

    /// The game's scan radius [default: 2]
    #[arg(long, env = SCAN_RADIUS_VARIABLE, value_name = "N")]
    scan_radius: Option<u32>,

    /// What a move into a wall does in the game
    #[arg(long, env = WALLS_VARIABLE, default_value_t, value_parser = one_of::<Walls>(Walls::NAMES))]
    walls: Walls,
}

pub(super) fn run(&Args { strategy, fuel, scan_radius, walls }: &Args) -> anyhow::Result<Outcome> {
    let options = Options { fuel, scan_radius, walls, ..Options::default() };
    options.check()?;
    let has_referee_left = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match answer_as_bot(strategy, options, io::stdin().lock(), io::stdout().lock()) {
        Err(error) if !error.downcast_ref().is_some_and(has_referee_left) => Err(error),
        _ => Ok(Outcome::Success),
    }
}
