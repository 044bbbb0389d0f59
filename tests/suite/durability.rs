//! Kills and backups under load.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Api, Database, Game, Server, assert_has, eventually, run};

on_both_stores!(twenty_kills_lose_no_move_and_repeat_none);

const PLAYERS: usize = 6;

/// Players who walk in circles, each with a count of its acknowledged moves.
struct Crowd {
    games: Vec<(Game, AtomicUsize)>,
    servers: RwLock<Vec<Api>>,
    is_done: AtomicBool,
}

/// Ends the crowd's play even if the test fails.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

fn circle(turn: usize) -> &'static str {
    ["RIGHT", "DOWN", "LEFT", "UP"][turn % 4]
}

impl Crowd {
    fn new(servers: &[Server]) -> Self {
        let game = |_| (servers[0].create("2 3 9 200000\nT.C\n..."), AtomicUsize::new(0));
        let servers = servers.iter().map(|server| Api::clone(server)).collect();
        Self {
            games: (0..PLAYERS).map(game).collect(),
            servers: RwLock::new(servers),
            is_done: false.into(),
        }
    }

    fn plays_during(&self, work: impl FnOnce()) {
        thread::scope(|scope| {
            let _dismissal = Dismissal(&self.is_done);
            for (game, acknowledged) in &self.games {
                scope.spawn(|| self.play(game, acknowledged));
            }
            work();
        });
    }

    fn play(&self, game: &Game, acknowledged: &AtomicUsize) {
        let mut dice = game.id().bytes().map(usize::from).cycle();
        while !self.is_done.load(SeqCst) {
            let servers = self.servers.read().unwrap().clone();
            let turn = acknowledged.load(SeqCst);
            let body = json!({"direction": circle(turn), "turn": turn}).to_string();
            let server = &servers[dice.next().unwrap() % servers.len()];
            match server.try_send("POST", &format!("{}/moves", game.path), body.as_bytes()) {
                // A lost move would make this a conflict, and a repeated one a later turn.
                Ok(reply) if reply.status != 503 => {
                    assert_eq!(reply.expect(200)["turn"], turn + 1);
                    acknowledged.store(turn + 1, SeqCst);
                }
                _ => thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    fn acknowledged(&self) -> Vec<usize> {
        self.games.iter().map(|(_, count)| count.load(SeqCst)).collect()
    }

    fn wait_for_progress(&self) {
        let before = self.acknowledged();
        eventually("everybody has moved", || {
            self.acknowledged().iter().zip(&before).all(|(now, then)| *now > then + 2)
        });
    }

    /// Checks that each game has at least that many moves, all of them right, and goes on.
    fn check(&self, server: &Server, least: &[usize]) {
        for ((game, _), &least) in self.games.iter().zip(least) {
            let game = game.via(server);
            let Value::Array(moves) = game.record()["directions"].take() else {
                panic!("no moves")
            };
            assert!(
                moves.len() >= least
                    && moves.iter().enumerate().all(|(turn, it)| it == circle(turn))
            );
            assert_eq!(game.play(circle(moves.len()))["status"], "playing");
        }
    }
}

fn twenty_kills_lose_no_move_and_repeat_none(database: &Database) {
    let mut servers = database.replicas(&[]);
    let crowd = Crowd::new(&servers);
    crowd.plays_during(|| {
        for _ in 0..20 {
            crowd.wait_for_progress();
            drop(servers.remove(0));
            servers.push(database.serve(&[]));
            *crowd.servers.write().unwrap() =
                servers.iter().map(|server| Api::clone(server)).collect();
        }
        crowd.wait_for_progress();
    });
    drop(servers);
    crowd.check(&database.serve(&[]), &crowd.acknowledged());
}

#[test]
fn a_backup_taken_under_load_restores_to_games_that_go_on() {
    let (database, restored) = (Database::sqlite(), Database::sqlite());
    let servers = database.replicas(&[]);
    let crowd = Crowd::new(&servers);
    let back_up = || run(&["backup", &restored.location(), "--database", &database.location()]);
    let mut before = Vec::new();
    crowd.plays_during(|| {
        crowd.wait_for_progress();
        before = crowd.acknowledged();
        back_up().exited(0);
    });
    assert_has(&back_up().exited(2).stderr, "exists already");
    crowd.check(&restored.serve(&[]), &before);
}
