//! `labyrinth contest results`

use super::path;
use crate::cli::host::print_csv;
use crate::client::{Client, Method};
use crate::wire::ContestName;

#[derive(clap::Args)]
pub(super) struct Args {
    name: ContestName,
    /// Print a row for each game, with its maze and its replay
    #[arg(long, conflicts_with_all = ["points", "full_marks_at"])]
    games: bool,
    /// The highest grade [default: 100]
    #[arg(long, value_name = "N")]
    points: Option<f64>,
    /// Grade by efficiency instead of by wins, with all the points at this efficiency
    #[arg(long, value_name = "EFFICIENCY")]
    full_marks_at: Option<f64>,
}

pub(super) fn run(client: &Client, args: &Args) -> anyhow::Result<()> {
    let mut query = form_urlencoded::Serializer::new(String::new());
    for (name, value) in [("points", args.points), ("full_marks_at", args.full_marks_at)] {
        query.extend_pairs(value.map(|value| (name, value.to_string())));
    }
    let query = query.append_pair("games", &args.games.to_string()).finish();
    print_csv(&client.send(Method::GET, &format!("{}/results?{query}", path(&args.name)), None)?)
}
