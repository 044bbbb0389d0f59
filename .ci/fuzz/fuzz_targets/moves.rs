//! Any text is refused in a short, printable message, or gives moves that read back in full words.

#![no_main]

use labyrinth::game::parse_moves;

const LIMIT: usize = 100;

libfuzzer_sys::fuzz_target!(|text: &str| match parse_moves(text, LIMIT) {
    Ok(moves) => {
        assert!(moves.len() <= LIMIT);
        let words: Vec<&str> = moves.iter().map(|direction| direction.name()).collect();
        assert_eq!(parse_moves(&words.join(" "), LIMIT), Ok(moves));
    }
    Err(error) => {
        let message = error.to_string();
        assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
    }
});
