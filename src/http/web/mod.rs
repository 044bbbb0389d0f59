//! The files of `web/`, compiled in.

mod replay_page;

pub(crate) use self::replay_page::replay_page;

macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../../web/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = embed![
    "api.js",
    "board.js",
    "curl.js",
    "docs.html",
    "docs.js",
    "dom.js",
    "events.js",
    "film.js",
    "game-view.js",
    "icon.svg",
    "input.js",
    "keys.js",
    "leaderboard.html",
    "leaderboard.js",
    "live.js",
    "notes.js",
    "patch.js",
    "play.html",
    "play.js",
    "player.html",
    "player.js",
    "refresh.js",
    "setup.js",
    "sound.js",
    "storage.js",
    "stream-permit.js",
    "style.css",
    "table.js",
    "timeline.js",
    "watch.css",
    "watch.html",
    "watch.js",
    "words.js",
];

pub(super) fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|&&(each, _)| each == name).map(|&(_, text)| text)
}
