use labyrinth::autopilot::{Goal, Pilot, Strategy};
use labyrinth::game::{Game, Mode, Observation, Options, Reason, Status, Walls};
use labyrinth::maze::{Catalogue, Cell, Direction, Generator, Map, Recipe};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use serde_json::json;

use crate::support::Server;

fn game(map: &Map, mode: Mode, change: impl FnOnce(&mut Options)) -> Game {
    let mut options = Options::default();
    options.mode = mode;
    change(&mut options);
    Game::new(map, options).unwrap()
}

fn maze(seed: usize, rows: usize, cols: usize) -> Map {
    Recipe::new(Generator::ALL[seed % 4], rows, cols, seed.to_string()).unwrap().generate()
}

#[track_caller]
fn moves_to_win(strategy: Strategy, mut game: Game) -> usize {
    let moves = strategy.play(&mut game, usize::MAX).len();
    assert_eq!(game.status(), Status::Won, "{strategy}: {:?}", game.observation().view());
    moves
}

/// Takes safe steps as `choices` say, as a person might.
fn wander(game: &mut Game, choices: &[u8]) {
    for &choice in choices {
        let seen = game.observation();
        let is_safe = |&direction: &Direction| {
            let to = seen.rules().size.step(seen.position(), direction);
            to.is_some_and(|to| seen.view().cell(to) != Some(Cell::Wall))
        };
        let safe: Vec<Direction> = Direction::ALL.iter().copied().filter(is_safe).collect();
        if game.play(safe[usize::from(choice) % safe.len()]).is_err() {
            return;
        }
    }
}

/// The shortest way over scanned floor between the cells with these two marks.
fn known_way(seen: &Observation, from: char, to: char) -> Option<u32> {
    let mut rows: Vec<Vec<char>> = seen.view().rows().map(|row| row.chars().collect()).collect();
    let mark = |rows: &[Vec<char>], symbol| match symbol {
        '@' => Some(seen.position()),
        _ => seen.rules().size.positions().find(|at| rows[at.row][at.col] == symbol),
    };
    let (from, to) = (mark(&rows, from)?, mark(&rows, to)?);
    rows.iter_mut()
        .flatten()
        .filter(|symbol| symbol.is_alphabetic())
        .for_each(|symbol| *symbol = '.');
    (rows[from.row][from.col], rows[to.row][to.col]) = ('T', 'C');
    let text: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    Some(Map::read(text).ok()?.maze().shortest_round_trip()?.len() as u32 / 2)
}

#[test]
fn every_strategy_wins_every_bundled_map_in_both_modes() {
    for (_, map) in Catalogue::bundled().iter() {
        assert!(!map.description().is_empty());
        for (&strategy, &mode) in
            Strategy::ALL.iter().flat_map(|it| Mode::ALL.iter().map(move |mode| (it, mode)))
        {
            moves_to_win(strategy, game(map, mode, |_| {}));
        }
    }
}

/// `.ci/run` plays a thousand seeds of each generator with an optimised build.
#[test]
fn every_strategy_wins_generated_mazes_with_any_scan() {
    for (seed, &strategy) in (0..24).flat_map(|seed| Strategy::ALL.iter().map(move |it| (seed, it)))
    {
        let radius = [1, 2, 10][seed % 3];
        for &mode in Mode::ALL {
            moves_to_win(
                strategy,
                game(&maze(seed, 15, 30), mode, |it| it.scan_radius = Some(radius)),
            );
        }
    }
}

#[test]
fn scout_takes_the_fewest_moves() {
    for (mode, slack) in [(Mode::Escape, None), (Mode::Escape, Some(500)), (Mode::Coverage, None)] {
        let total = |strategy| -> usize {
            (0..20)
                .map(|seed| {
                    moves_to_win(
                        strategy,
                        game(&maze(seed, 15, 30), mode, |it| it.alarm_slack = slack),
                    )
                })
                .sum()
        };
        assert!(
            total(Strategy::Scout) < total(Strategy::Bfs).min(total(Strategy::Junctions)),
            "{mode} {slack:?}"
        );
    }
}

#[test]
fn junctions_goes_back_to_the_latest_junction_and_bfs_to_the_nearest_cell() {
    // After the loop, the start's exit is one step away, but the junction at the top is later.
    let map = Map::read("#####.#\n#.....#\n#.###.#\n#T....#\n#.#####").unwrap();
    let target = |strategy: Strategy| {
        let mut game = game(&map, Mode::Coverage, |_| {});
        for word in "up up right right right right down down left left left".split(' ') {
            game.play(word.parse().unwrap()).unwrap();
        }
        let target = strategy.advise(game.observation()).unwrap().target;
        (target.row, target.col)
    };
    assert_eq!((target(Strategy::Junctions), target(Strategy::Bfs)), ((0, 5), (4, 1)));
}

#[test]
fn the_bundled_traps_are_real() {
    let maps = Catalogue::bundled();
    let start = |name, fuel| game(maps.get(name).unwrap(), Mode::Escape, |it| it.fuel = fuel);

    let mut shortcut = start("shortcut", None);
    while known_way(shortcut.observation(), 'T', 'C').is_none() {
        Strategy::Bfs.play(&mut shortcut, 1);
    }
    assert!(known_way(shortcut.observation(), 'T', 'C') > shortcut.observation().rules().alarm);

    let unhurried = moves_to_win(Strategy::Bfs, start("low-fuel", Some(5000)));
    assert!(unhurried as u32 > maps.get("low-fuel").unwrap().fuel());

    let so_near = start("so-near", None);
    assert!(so_near.observation().view().rows().any(|row| row.contains('C')));
    assert_eq!(Strategy::Bfs.advise(so_near.observation()).unwrap().goal, Goal::Explore);
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn a_step_at_a_time_plays_the_same_game(seed in 0..1000_usize, strategy in 0..3_usize, mode in 0..2_usize, choices: Vec<u8>) {
        // One in four is large enough for scout to keep a belief over several turns.
        let map = if seed / 4 % 4 == 0 { maze(seed, 41, 75) } else { maze(seed, 11, 17) };
        let (strategy, mut at_once) = (Strategy::ALL[strategy], game(&map, Mode::ALL[mode], |_| {}));
        strategy.play(&mut at_once, seed % 20);
        wander(&mut at_once, &choices[..choices.len() / 8]);
        let mut stepped = at_once.clone();
        for direction in strategy.play(&mut at_once, 90) {
            prop_assert_eq!(strategy.play(&mut stepped, 1), [direction]);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn a_kept_pilot_follows_a_player_who_bumps_into_walls(seed in 0..1000_usize, strategy in 0..3_usize, mode in 0..2_usize, choices: Vec<u8>) {
        let mut game = game(&maze(seed, 11, 17), Mode::ALL[mode], |it| it.walls = Walls::Block);
        let strategy = Strategy::ALL[strategy];
        let mut pilot = Pilot::new(strategy, game.observation());
        for choice in choices {
            if game.play(Direction::ALL[usize::from(choice) % 4]) != Ok(Status::Playing) {
                break;
            }
            let advice = strategy.advise(game.observation()).unwrap();
            prop_assert_eq!(pilot.next_move(game.observation()), Some(advice.directions[0]));
        }
        prop_assert!(game.reason() != Some(Reason::HitWall));
    }
}

proptest! {
    #![proptest_config(crate::seeded(18))]

    /// On a maze this large, the server keeps a pilot from one request to the next.
    #[test]
    fn a_server_advises_as_a_new_pilot_would(seed in 0..1000_usize, strategy in 0..3_usize, mode in 0..2_usize, rounds: [[u8; 8]; 24]) {
        let (map, strategy, mode) = (maze(seed, 23, 71), Strategy::ALL[strategy], Mode::ALL[mode]);
        let server = Server::in_memory(&[]);
        let hosted = server.create(json!({"layout": map.to_string(), "mode": mode.name()}));
        let mut local = game(&map, mode, |_| {});
        let names = |moves: Vec<Direction>| json!(moves.iter().map(|it| it.name()).collect::<Vec<_>>());
        for [steps, choices @ ..] in rounds {
            let turn = local.observation().turn() as usize;
            wander(&mut local, &choices[..usize::from(steps) % 8]);
            let wandered: Vec<_> = local.observation().directions().skip(turn).collect();
            if !wandered.is_empty() {
                hosted.play(json!({"directions": names(wandered)}));
            }
            if local.status() != Status::Playing {
                break;
            }
            let hint = hosted.post("hint", json!({"strategy": strategy.name()})).expect(200);
            let advice = strategy.advise(local.observation()).unwrap();
            prop_assert_eq!(&hint["directions"], &names(advice.directions));
            let steps = usize::from(steps / 4 + 1);
            let state = hosted.post("autopilot", json!({"strategy": strategy.name(), "steps": steps}));
            prop_assert_eq!(&state.expect(200)["played"], &names(strategy.play(&mut local, steps)));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_strategy_takes_over_anywhere(seed in 0..1000_usize, strategy in 0..3_usize, spare in 0..120_u32, choices: Vec<u8>) {
        let map = maze(seed, 9, 11);
        let mut game = game(&map, Mode::Escape, |it| it.fuel = Some(2 * map.alarm() + spare));
        wander(&mut game, &choices);
        let seen = game.observation();
        let is_safe = match seen.alarm_left() {
            Some(alarm) => known_way(seen, '@', 'T').is_some_and(|way| way <= alarm.min(seen.fuel_left())),
            None => known_way(seen, '@', 'C').zip(known_way(seen, 'C', 'T'))
                .is_some_and(|(there, back)| back <= map.alarm() && there + back <= seen.fuel_left()),
        };
        Strategy::ALL[strategy].play(&mut game, usize::MAX);
        prop_assert!(game.reason().is_some_and(|reason| reason != Reason::HitWall));
        prop_assert!(!is_safe || game.status() == Status::Won);
    }
}
