//! The native part of `labyrinth_env`. It holds no rule: it plays the `labyrinth` crate's games, and
//! writes what the player sees into arrays.

// A module may use only those above it.
mod error;

mod levels;

mod cells;

mod scanner;

mod episode;

mod ending;

mod output;

mod batch;

mod settings;

mod games;

mod chat;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{chat::Chat, games::Games};

    #[pymodule_export]
    const REASONS: [&str; 6] = crate::ending::REASONS;
}
