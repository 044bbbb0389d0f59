//! An example for every request and reply about contests.

use serde_json::{Value, json};

use super::samples::{ID, PLAYER, time, value};
use crate::game::{Mode, Status, Walls};
use crate::wire::{
    Allowance, Contest, ContestGame, ContestGames, ContestList, ContestStanding, ContestState,
    Standings,
};

pub(super) fn request(operation: &str) -> Option<Value> {
    Some(match operation {
        "create_contest" => json!({"name": "homework-1", "games": 5}),
        "edit_contest" => json!({"closes_at": "now"}),
        "grant" => json!({"player": PLAYER, "attempts": 1}),
        _ => return None,
    })
}

pub(super) fn success_reply(operation: &str) -> Option<Value> {
    let name = PLAYER.to_owned();
    Some(match operation {
        "create_contest" | "get_contest" | "edit_contest" => value(&contest()),
        "list_contests" => value(&ContestList { contests: vec![contest()], total: 1 }),
        "grant" => value(&Allowance { player: name, attempts: 2, closes_at: None }),
        "get_standings" => {
            let (efficiency, margin) = (20.0, Some(39.2));
            let row = ContestStanding { rank: 1, name, played: 1, wins: 1, efficiency, margin };
            value(&Standings { standings: vec![row], total: 1 })
        }
        "list_games" => value(&ContestGames { games: vec![game()], total: 1 }),
        "get_results" => format!(
            "rank,name,full_name,email,group,played,wins,efficiency\n1,{name},Student One,,7b,1,1,20.00\n"
        )
        .into(),
        _ => return None,
    })
}

fn contest() -> Contest {
    Contest {
        name: "homework-1".into(),
        title: "homework-1".into(),
        state: ContestState::Open,
        games: 5,
        attempts: 1,
        created_at: time(),
        opens_at: time(),
        closes_at: None,
        game_time: "1h".into(),
        mode: Mode::Escape,
        fuel: None,
        scan_radius: 2,
        alarm_slack: None,
        walls: Walls::Lose,
        own_mazes: false,
        private: false,
        revealed: false,
        public_games: false,
        groups: None,
        mazes: None,
        entrant: None,
    }
}

fn game() -> ContestGame {
    ContestGame {
        player: PLAYER.into(),
        attempt: 1,
        number: 1,
        status: Status::Won,
        reason: Some("escaped".into()),
        moves: 96,
        watch_id: ID.watch_id().0,
        maze: None,
        efficiency: None,
    }
}
