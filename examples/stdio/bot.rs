//! A starter bot over stdio: rustc -O examples/stdio/bot.rs && labyrinth run -- ./bot

/// The length and the first move of the shortest way to a `goal` symbol over known floor.
fn route(view: &str, width: isize, start: usize, goal: u8) -> Option<(usize, &'static str)> {
    let mut unreached = view.as_bytes().to_vec();
    let mut queue = std::collections::VecDeque::from([(start, 0, None)]);
    while let Some((here, length, first)) = queue.pop_front() {
        for (name, step) in [("UP", -width), ("DOWN", width), ("LEFT", -1), ("RIGHT", 1)] {
            let (there, first) = (here.wrapping_add_signed(step), first.unwrap_or(name));
            match unreached.get_mut(there).map(std::mem::take) {
                Some(symbol) if symbol == goal => return Some((length + 1, first)),
                Some(b'.' | b'T') => queue.push_back((there, length + 1, Some(first))),
                _ => {}
            }
        }
    }
    None
}

fn main() {
    let mut lines = std::io::stdin().lines().map_while(Result::ok);
    let numbers = |line: String| line.split(' ').flat_map(str::parse).collect::<Vec<usize>>();
    let Some(&[rows, cols, alarm]) = lines.next().map(numbers).as_deref() else { return };
    let mut goal = b'?';
    while let Some(&[row, col]) = lines.next().map(numbers).as_deref() {
        let view = lines.by_ref().take(rows).collect::<Vec<_>>().join("#"); // A wall ends each row.
        let way = |start, goal| route(&view, cols as isize + 1, start, goal);
        let (player, room) = (row * (cols + 1) + col, view.find('C'));
        goal = match room.and_then(|room| way(room, b'T')) {
            _ if room == Some(player) => b'T',
            Some((back, _)) if goal == b'?' && back <= alarm => b'C', // Any sooner would lose.
            _ => goal,
        };
        println!("{}", way(player, goal).map_or("UP", |(_, name)| name));
    }
}
