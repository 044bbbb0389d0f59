//! The files of `web/`, compiled in.

mod replay_page;

pub(crate) use self::replay_page::replay_page;

macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = embed![
    "lib/access-key.js",
    "lib/api.js",
    "play/autopilot.js",
    "lib/board.js",
    "play/casual-games.js",
    "play/contest-games.js",
    "contest/parts.js",
    "contest/words.js",
    "contest/contest.html",
    "contest/contest.js",
    "contest/contests.html",
    "contest/contests.js",
    "lib/curl.js",
    "docs/docs.css",
    "docs/docs.html",
    "docs/docs.js",
    "lib/dom.js",
    "editor/drawing.js",
    "editor/editor.css",
    "editor/editor.html",
    "editor/editor.js",
    "lib/events.js",
    "lib/forms.js",
    "lib/game-history.js",
    "lib/game-view.js",
    "contest/game-wall.js",
    "lib/header.html",
    "host/contest.js",
    "host/create.js",
    "host/matrix.js",
    "host/players.js",
    "host/host.css",
    "host/host.html",
    "host/host.js",
    "lib/icon.svg",
    "lib/input.js",
    "lib/keys.js",
    "ranking/leaderboard.html",
    "ranking/leaderboard.js",
    "lib/lists.css",
    "lib/live.js",
    "lib/maps.js",
    "lib/notes.js",
    "editor/painting.js",
    "lib/patch.js",
    "play/play.css",
    "play/play.html",
    "play/play.js",
    "ranking/player.html",
    "ranking/player.js",
    "play/presses.js",
    "contest/projector.css",
    "contest/projector.html",
    "contest/projector.js",
    "lib/refresh.js",
    "play/session.js",
    "play/setup.js",
    "editor/sheet.js",
    "lib/sound.js",
    "lib/storage.js",
    "lib/stream-permit.js",
    "lib/style.css",
    "lib/table.js",
    "lib/timeline.js",
    "lib/times.js",
    "watch/watch.css",
    "watch/watch.html",
    "watch/watch.js",
    "lib/words.js",
];

pub(crate) fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|&&(each, _)| each == name).map(|&(_, text)| text)
}

/// The page that is served at `path`, with the site's header in place of its empty one.
pub(crate) fn page(name: &str, path: &str) -> String {
    let own_link = format!("<a href=\"{path}\"");
    let header =
        text("lib/header.html").replace(&own_link, &format!("{own_link} aria-current=\"page\""));
    text(name).replacen("<header></header>", &header, 1)
}

fn text(name: &str) -> &'static str {
    file(name).expect("it is compiled in")
}
