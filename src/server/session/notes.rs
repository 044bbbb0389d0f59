//! The notes of one game, in one string: a game may have 200,000 tiny ones, and is often copied.

use crate::record::Note;
use crate::wire::Problem;

#[derive(Clone, Default)]
pub(super) struct Notes {
    text: String,
    /// For each note, its turn and where it ends in `text`.
    ends: Vec<(u32, u32)>,
}

impl Notes {
    pub fn check_room(&self, text: &str) -> Result<(), Problem> {
        let room = Note::MAX_BYTES_PER_GAME.saturating_sub(self.text.len());
        if text.len() > room {
            return Err(Problem::invalid(format!(
                "the notes of a game hold 256 KiB in all, and {room} bytes are left; \
                 send the moves with a shorter note, or with none"
            )));
        }
        Ok(())
    }

    pub fn push(&mut self, turn: u32, text: &str) {
        self.text.push_str(text);
        self.ends.push((turn, self.text.len() as u32));
    }

    /// The notes of that turn and later ones.
    pub fn since(&self, turn: u32) -> impl DoubleEndedIterator<Item = Note> {
        let first = self.ends.partition_point(|&(at, _)| at < turn);
        (first..self.ends.len()).map(|index| {
            let (start, (turn, end)) = (self.start(index), self.ends[index]);
            Note { turn, text: self.text[start as usize..end as usize].into() }
        })
    }

    /// About how long those notes are as JSON.
    pub fn json_bytes_since(&self, turn: u32) -> usize {
        let first = self.ends.partition_point(|&(at, _)| at < turn);
        let text_bytes = self.text.len() - self.start(first) as usize;
        text_bytes + (self.ends.len() - first) * r#"{"turn":100000,"text":""},"#.len()
    }

    fn start(&self, index: usize) -> u32 {
        index.checked_sub(1).map_or(0, |before| self.ends[before].1)
    }

    pub fn heap_bytes(&self) -> usize {
        self.text.capacity() + self.ends.capacity() * size_of::<(u32, u32)>()
    }
}
