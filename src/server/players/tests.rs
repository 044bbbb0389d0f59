//! Properties of importing, on lists that are made to be full of namesakes and clashes.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::import::{ImportMode, plan};
use crate::server::class_list::{ClassList, ListOptions};
use crate::server::store::{Player, RosterChanges};
use crate::wire::{ImportedPerson, PersonState};

fn list() -> impl Strategy<Value = String> {
    let name =
        select(&["Keller;Mara", "KELLER;mara", "Keller;Jonas", "Lin;Yu", "Keller;", ";"][..]);
    let email = select(&["", "", "", "a@x", "A@X", "b@x", "c@x", "d@x"][..]);
    let id = select(&["", "", "", "1", "2", "3", "4", "5"][..]);
    let groups = select(&["", "7a", "7A", "7b", "7a, 7b", "club"][..]);
    let row = (name, email, id, groups).prop_map(|row| <[&str; 4]>::from(row).join(";"));
    let headings =
        select(&["Name;Vorname;Mail;SID;Gruppen", "Surname;Forename;Email;SID;Class"][..]);
    (headings, vec(row, 1..4))
        .prop_map(|(headings, rows)| format!("{headings}\n{}", rows.join("\n")))
}

/// Returns the people and the number of players written, unless the list is refused.
fn import(
    players: &mut Vec<Player>,
    file: &str,
    updates: bool,
) -> Option<(Vec<ImportedPerson>, usize)> {
    let list = ClassList::read(file.as_bytes(), &ListOptions::default()).ok()?;
    let mut changes = RosterChanges::default();
    let people =
        plan(&list, players, ImportMode { updates, is_dry_run: false }, &mut changes).ok()?;
    let written = changes.added.len() + changes.details.len();
    for (id, details) in changes.details {
        players[id as usize].details = details;
    }
    for new in changes.added {
        let id = players.len() as i64;
        players.push(Player { id, name: new.name, details: new.details, ..Player::default() });
    }
    Some((people, written))
}

#[test]
fn a_second_import_changes_nothing_and_two_ids_never_share_a_player() {
    let config = Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let recognised = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&vec((list(), any::<bool>()), 1..5), |term| {
        let mut players = Vec::new();
        let mut ids = std::collections::HashMap::new();
        for (file, updates) in term {
            let Some((first, _)) = import(&mut players, &file, updates) else { continue };
            for person in &first {
                recognised.set(recognised.get() + usize::from(person.state != PersonState::New));
                if let Some(id) = &person.details.student_id {
                    prop_assert_eq!(ids.entry(person.player.clone()).or_insert(id.clone()), id);
                }
            }
            let second = import(&mut players, &file, updates);
            let (second, written) = second.ok_or(TestCaseError::fail("refused the second time"))?;
            prop_assert_eq!(written, 0);
            prop_assert!(
                first.iter().zip(&second).all(|(a, b)| a.player == b.player && b.key.is_none())
            );
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(recognised.get() > 300, "too few rows met a known player to show anything");
}
