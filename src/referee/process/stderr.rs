//! What is kept of a bot's stderr: its last lines, and a note for each turn. Both are bounded.

use std::collections::VecDeque;

use crate::record::Note;
use crate::util::quoting::printable;

const TAIL_BYTES: usize = 2048;
const TAIL_LINES: usize = 20;
/// Enough for a whole note in UTF-8, and the line break that ends it.
const MAX_TURN_BYTES: usize = 4 * Note::MAX_CHARS + 2;
const GAME_FULL_MARK: &str = "\n[cut: the notes of this game are full, so later turns have none]";

#[derive(Default)]
pub(crate) struct StderrLog {
    tail: VecDeque<u8>,
    /// The start of what was written on this turn, and the length of it all.
    turn_start: Vec<u8>,
    turn_length: usize,
    /// How many more bytes of notes this game may keep.
    room: usize,
    pub notes: Vec<Note>,
}

impl StderrLog {
    pub(super) fn new(takes_notes: bool) -> Self {
        let room = if takes_notes { Note::MAX_BYTES_PER_GAME } else { 0 };
        Self { room, ..Self::default() }
    }

    pub(super) fn takes_notes(&self) -> bool {
        self.room > 0
    }

    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        if self.takes_notes() {
            self.turn_start.extend(bytes.iter().take(MAX_TURN_BYTES - self.turn_start.len()));
            self.turn_length += bytes.len();
        }
    }

    /// Makes what was written since the last call the note of `turn`.
    pub(super) fn end_turn(&mut self, turn: u32) {
        let (bytes, length) = (std::mem::take(&mut self.turn_start), self.turn_length);
        self.turn_length = 0;
        let mut text = String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).to_owned();
        if length > bytes.len() || text.chars().count() > Note::MAX_CHARS {
            cut(&mut text, usize::MAX, &format!("\n[cut: the bot wrote {length} bytes]"));
        }
        if text.is_empty() {
            return;
        }
        // Every note leaves enough room for the mark that a later one may need.
        if text.len() + GAME_FULL_MARK.len() > self.room {
            cut(&mut text, self.room, GAME_FULL_MARK);
            self.room = 0;
        } else {
            self.room -= text.len();
        }
        self.notes.push(Note { turn, text });
    }

    /// The last lines, safe to print.
    pub fn tail(&self) -> Vec<String> {
        let bytes: Vec<u8> = self.tail.iter().copied().collect();
        last_lines(String::from_utf8_lossy(&bytes).lines())
    }
}

/// As many of the last lines of a bot's stderr as a user is shown, made safe to print.
pub(crate) fn last_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let lines: Vec<&str> = lines.collect();
    lines[lines.len().saturating_sub(TAIL_LINES)..].iter().copied().map(printable).collect()
}

/// Ends the text with `mark`, within `max_bytes` and the characters that a note may have.
fn cut(text: &mut String, max_bytes: usize, mark: &str) {
    let by_chars = text.char_indices().nth(Note::MAX_CHARS - mark.len());
    let end = by_chars.map_or(text.len(), |(index, _)| index).min(max_bytes - mark.len());
    text.truncate(text.floor_char_boundary(end));
    text.push_str(mark);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes(turns: impl IntoIterator<Item = String>) -> Vec<Note> {
        let mut log = StderrLog::new(true);
        for (turn, text) in (0..).zip(turns) {
            text.as_bytes().chunks(999).for_each(|chunk| log.add(chunk));
            assert!(log.turn_start.len() <= MAX_TURN_BYTES && log.tail.len() <= TAIL_BYTES);
            log.end_turn(turn);
        }
        log.notes
    }

    #[test]
    fn a_note_is_cut_only_past_its_limit() {
        for letter in ["x", "é", "🙂"] {
            let notes = notes([0, 4000, 4001, 1 << 18].map(|count| letter.repeat(count) + "\n"));
            assert_eq!(notes[0], Note { turn: 1, text: letter.repeat(4000) });
            for Note { text, .. } in [&notes[1], &notes[2]] {
                assert!(text.chars().count() == 4000 && text.contains("[cut"), "{text}");
            }
        }
    }

    #[test]
    fn the_notes_of_a_game_stop_at_their_limit_and_say_so() {
        for length in [1, 1000, 5000] {
            let notes = notes((0..150_000 / length + 40).map(|_| "é".repeat(length)));
            let total: usize = notes.iter().map(|note| note.text.len()).sum();
            assert!((255 << 10..=256 << 10).contains(&total), "{total}");
            assert!(notes.last().unwrap().text.ends_with(GAME_FULL_MARK));
        }
    }
}
