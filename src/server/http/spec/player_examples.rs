//! The examples of what the host does with players.

use serde_json::{Value, json};

use super::samples::{PLAYER, value};
use crate::wire::{
    Details, Group, GroupList, GroupRemoval, ImportReport, ImportedPerson, ListHeadings,
    ListedPlayer, NewKey, NewKeys, PlayerList, PlayerWithKey, QrCodes,
};

pub(super) fn request(operation: &str) -> Option<Value> {
    Some(match operation {
        "edit_player" => json!({"groups": ["7b"]}),
        "import_players" | "read_headings" => "name,group\nStudent One,7b\n".into(),
        "replace_keys" => json!({"group": "7b"}),
        "draw_qr_codes" => json!({"texts": [format!("http://localhost:8080/code#key={}", key())]}),
        _ => return None,
    })
}

pub(super) fn success_reply(operation: &str) -> Option<Value> {
    Some(match operation {
        "list_players" => value(&PlayerList { players: vec![player()], total: 1 }),
        "edit_player" => value(&player()),
        "replace_key" => value(&NewKey { name: PLAYER.into(), key: key() }),
        "replace_keys" => value(&NewKeys {
            players: vec![PlayerWithKey { player: player(), key: key() }],
            csv: format!(
                "full_name,email,student_id,groups,player,key\nStudent One,,,7b,{PLAYER},{}\n",
                key()
            ),
        }),
        "import_players" => value(&report()),
        "read_headings" => value(&ListHeadings { headings: vec!["name".into(), "group".into()] }),
        "list_groups" => {
            value(&GroupList { groups: vec![Group { name: "7b".into(), players: 1 }], total: 1 })
        }
        "remove_group" => value(&GroupRemoval { removed: vec![player()], kept: Vec::new() }),
        "draw_qr_codes" => value(&QrCodes { svgs: vec!["<?xml …?><svg …>…</svg>".into()] }),
        _ => return None,
    })
}

pub(super) fn key() -> String {
    format!("lab_{}", "0".repeat(64))
}

fn player() -> ListedPlayer {
    let (full_name, groups) = (Some("Student One".into()), vec!["7b".into()]);
    ListedPlayer::new(PLAYER.into(), Details { full_name, groups, ..Details::default() }, false)
}

fn report() -> ImportReport {
    let person = ImportedPerson::new(2, player().details);
    ImportReport {
        columns: ["name", "group"].map(|field| (field.into(), field.into())).into(),
        encoding: Some("UTF-8".into()),
        accented_name: None,
        people: vec![ImportedPerson { player: Some(PLAYER.into()), key: Some(key()), ..person }],
        skipped: Vec::new(),
        new: 1,
        unchanged: 0,
        different: 0,
        updated: false,
        csv: Some(format!("name,group,player,key\nStudent One,7b,{PLAYER},{}\n", key())),
    }
}
