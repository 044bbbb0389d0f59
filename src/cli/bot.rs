//! `labyrinth bot`

use std::io::{self, ErrorKind};

use super::Outcome;
use super::flags::one_of;
use crate::autopilot::Strategy;
use crate::game::{Options, Rules};
use crate::referee::{FUEL_VARIABLE, SCAN_RADIUS_VARIABLE, answer_as_bot};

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
}

pub(super) fn run(&Args { strategy, fuel, scan_radius }: &Args) -> anyhow::Result<Outcome> {
    Options { fuel, scan_radius, ..Options::default() }.check()?;
    let scan_radius = scan_radius.unwrap_or(Rules::DEFAULT_SCAN_RADIUS);
    let has_referee_left = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match answer_as_bot(strategy, fuel, scan_radius, io::stdin().lock(), io::stdout().lock()) {
        Err(error) if !error.downcast_ref().is_some_and(has_referee_left) => Err(error),
        _ => Ok(Outcome::Success),
    }
}
