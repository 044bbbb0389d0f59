//! The map readers, through the library alone: these also run with `--no-default-features`.

mod limits;
mod placing;
mod reading;
mod refusing;
mod round_trip;

use labyrinth::maze::{Map, MapError, MapErrorKind};

/// The rows of a map, with `/` between them.
fn rows(map: &Map) -> String {
    let text = map.to_string();
    text.lines().filter(|line| !line.starts_with(';')).skip(1).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, MapError>, kind: MapErrorKind, part: &str) {
    let error = result.expect_err(part);
    assert!(error.to_string().contains(part), "{part:?} is not in: {error}");
    assert_eq!(error.kind(), kind, "{error}");
}
