//! An example for every request and reply about programs and judges.

use serde_json::{Value, json};

use super::samples::{ID, PLAYER, time, value};
use crate::game::{Options, Rules};
use crate::maze::Map;
use crate::wire::judge::{HeartbeatReply, Task, TaskGame};
use crate::wire::{
    Languages, ListedLanguage, ProgramState, Rejudge, Run, Submission, SubmissionList,
};

const SOURCE: &str = "while True:\n    print('RIGHT')\n";
const VERSION: &str = "Python 3.11.2";

pub(super) fn request(operation: &str) -> Option<Value> {
    Some(match operation {
        "create_run" => {
            json!({"language": "python", "source": SOURCE, "games": [{"map": "corridor"}]})
        }
        "create_submission" => json!({"language": "python", "source": SOURCE}),
        "rejudge" => json!({"player": PLAYER}),
        "send_heartbeat" => {
            let python = json!({"name": "python", "version": VERSION, "extension": "py"});
            json!({"judge": ID.0, "languages": [python], "leases": []})
        }
        "take_task" => json!({"judge": ID.0, "lane": "quick"}),
        "report_task" => json!({"played": [{"moves": "RRRLLL", "notes": []}]}),
        _ => return None,
    })
}

pub(super) fn success_reply(operation: &str) -> Option<Value> {
    Some(match operation {
        "list_languages" => {
            let python = ListedLanguage { name: "python".into(), version: VERSION.into() };
            value(&Languages { languages: vec![python], judges: 1 })
        }
        "create_run" | "get_run" => value(&Run {
            id: ID.0,
            state: ProgramState::Queued,
            message: None,
            records: Vec::new(),
        }),
        "create_submission" | "get_submission" => value(&submission()),
        "list_submissions" => {
            let submissions = vec![Submission { source: None, ..submission() }];
            value(&SubmissionList { submissions, total: 1 })
        }
        "rejudge" => value(&Rejudge { queued: 1 }),
        "get_sources" => "PK".into(),
        "send_heartbeat" => value(&HeartbeatReply { lost: Vec::new() }),
        "take_task" => value(&task()?),
        _ => return None,
    })
}

fn submission() -> Submission {
    Submission {
        id: 1,
        player: PLAYER.into(),
        language: "python".into(),
        source: Some(SOURCE.into()),
        submitted_at: time(),
        state: ProgramState::Queued,
        message: None,
        attempt: None,
        wins: None,
        efficiency: None,
        record: None,
        games: 5,
        games_judged: 0,
        ahead: Some(0),
    }
}

fn task() -> Option<Task> {
    let map = Map::read(super::examples::LAYOUT).ok()?;
    let game = TaskGame::new(map.maze(), &Rules::settle(&map, Options::default()).ok()?);
    let (language, source) = ("python".into(), SOURCE.into());
    Some(Task { lease: ID.0, language, source, bot_time_ms: 10_000, games: vec![game] })
}
