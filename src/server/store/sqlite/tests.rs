//! The journal under pressure. In these tests it counts as long after a few dozen changes.

use proptest::prelude::*;
use uuid::Uuid;

use super::database::Database;
use super::file;
use crate::game::{Options, Rules};
use crate::maze::{Direction, Map};
use crate::record::Note;
use crate::server::store::{Change, Metadata, NewSession, Origin, Role, Setup};

const SESSIONS: usize = 12;

fn open(path: &std::path::Path) -> Database {
    let (connection, _) = file::open(path, Role::Server).unwrap();
    connection.pragma_update(None, "synchronous", "OFF").unwrap();
    let mut database = Database::new(connection, None, Role::Server).unwrap();
    database.fit_journal_to(50 << 10);
    database
}

fn new_session() -> NewSession {
    let map = Map::read("1 2 1\nTC").unwrap();
    let rules = Rules::settle(&map, Options::default()).unwrap();
    let setup =
        Setup { maze: map.maze().clone(), rules, origin: Origin::Layout, participant: None };
    NewSession { id: Uuid::nil(), watch_id: Uuid::new_v4(), setup, now: 0 }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn folding_and_crashing_lose_nothing_and_keep_the_journal_short(
        commits in prop::collection::vec((prop::collection::vec((0..SESSIONS, 0..90_usize), 1..4), 0..15_u8), 150)
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.db");
        let mut database = open(&path);
        database.commit(&[(); SESSIONS].map(|()| new_session()), Vec::new()).unwrap();
        let mut model = vec![(0, Vec::new(), Vec::new()); SESSIONS];
        for (batch, event) in commits {
            let changes = batch.iter().map(|&(index, count)| {
                let (revision, moves, _): &(i64, Vec<Direction>, Vec<Note>) = &model[index];
                Change {
                    session: index as i64 + 1,
                    base_revision: *revision,
                    base_turn: moves.len() as u32,
                    directions: (0..count).map(|at| Direction::ALL[(at * at + count) % 4]).collect(),
                    base_fingerprint: 0,
                    meta: Metadata { revision: revision + 1, ..Metadata::new(Uuid::nil(), 9) },
                    note: (count % 3 != 0).then(|| format!("é\0{count}").into()),
                    outcome: None,
                }
            });
            let changes: Vec<Change> = changes.collect();
            let added: Vec<_> = changes.iter().map(|it| (it.directions.clone(), it.note.clone())).collect();
            let (_, swapped) = database.commit(&[], changes).unwrap();
            for (at, &(index, _)) in batch.iter().enumerate() {
                prop_assert_eq!(swapped[at], batch[..at].iter().all(|&(other, _)| other != index));
                if swapped[at] {
                    let ((revision, moves, notes), (directions, note)) = (&mut model[index], &added[at]);
                    *revision += 1;
                    notes.extend(note.as_deref().map(|text| Note { turn: moves.len() as u32, text: text.into() }));
                    moves.extend(directions);
                }
            }
            if event == 0 {
                database = open(&path);
            }
            for (session, (revision, moves, notes)) in (1..).zip(&model) {
                let known = moves.len() * usize::from(event) / 14;
                let progress = database.progress(session, known as u32).unwrap().unwrap();
                prop_assert_eq!((progress.meta.revision, &progress.directions[..]), (*revision, &moves[known..]));
                prop_assert_eq!(&progress.notes[..], &notes[notes.partition_point(|note| (note.turn as usize) < known)..]);
            }
            let length = "SELECT total(length(changes)) FROM journal";
            prop_assert!(database.connection().query_row(length, [], |row| row.get::<_, f64>(0)).unwrap() < 4096.0);
        }
    }
}
