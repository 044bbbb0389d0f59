//! An example for every request and reply about contests.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::samples::{ID, PLAYER, time, value};
use crate::game::{Mode, Status, Walls};
use crate::wire::{
    Allowance, AttemptResult, Contest, ContestGame, ContestGames, ContestList, ContestStanding,
    ContestState, Details, Entrant, EntrantList, Entry, FilledGradebook, GrantList, Granted,
    ListedEntrant, NextStep, Standings,
};

pub(super) fn request(operation: &str) -> Option<Value> {
    Some(match operation {
        "create_contest" => json!({"name": "homework-1", "games": 5}),
        "edit_contest" => json!({"closes_at": "now"}),
        "grant" => json!({"player": PLAYER, "attempts": 1}),
        "fill_gradebook" => "Name,Maze\nStudent One,\n".into(),
        _ => return None,
    })
}

pub(super) fn success_reply(operation: &str) -> Option<Value> {
    let name = PLAYER.to_owned();
    Some(match operation {
        "create_contest" | "get_contest" | "edit_contest" => value(&contest()),
        "list_contests" => value(&ContestList { contests: vec![contest()], total: 1 }),
        "list_entrants" => value(&EntrantList { entrants: vec![entrant()], total: 1 }),
        "grant" => value(&allowance()),
        "list_grants" => value(&GrantList { grants: vec![allowance()], total: 1 }),
        "get_standings" => {
            let (efficiency, margin) = (20.0, Some(39.2));
            let row = ContestStanding {
                rank: 1,
                name,
                attempt: 1,
                played: 1,
                wins: 1,
                efficiency,
                margin,
            };
            value(&Standings { standings: vec![row], total: 1 })
        }
        "list_games" => value(&ContestGames { games: vec![game()], total: 1 }),
        "fill_gradebook" => value(&FilledGradebook {
            file: STANDARD.encode("Name,Maze\nStudent One,20.00\n"),
            column: "Maze".into(),
            added: false,
            converted: false,
            filled: 1,
            left: Vec::new(),
            skipped: Vec::new(),
            missing: Vec::new(),
        }),
        "get_results" => format!(
            "rank,name,full_name,email,group,played,wins,efficiency,student_id,grade,late\n\
             1,{name},Student One,,7b,1,1,20.00,,20.00,false\n"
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
        entry: Entry::Play,
        game_time: "1h".into(),
        bot_time: None,
        languages: None,
        own_replays: true,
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

fn entrant() -> ListedEntrant {
    let result = AttemptResult {
        attempt: 1,
        played: 1,
        wins: 1,
        efficiency: 20.0,
        late: false,
        counts: true,
    };
    ListedEntrant {
        entrant: Entrant {
            name: PLAYER.into(),
            may_enter: true,
            state: ContestState::Open,
            attempt: 1,
            played: 1,
            live: false,
            attempts: 1,
            attempts_left: 0,
            closes_at: None,
            next: Some(NextStep::StartGame),
            refusal: None,
        },
        details: Details { full_name: Some("Student One".into()), ..Details::default() },
        disabled: false,
        can_play: true,
        pending: false,
        rank: Some(1),
        grant: None,
        results: vec![result],
    }
}

fn allowance() -> Allowance {
    Allowance {
        player: PLAYER.into(),
        full_name: Some("Student One".into()),
        attempts: 2,
        attempts_left: 1,
        closes_at: None,
        extended: false,
        grant: Granted { extra_attempts: 1, closes_at: None },
        can_play: true,
        next: Some(NextStep::StartGame),
        refusal: None,
        lacks: Vec::new(),
    }
}
