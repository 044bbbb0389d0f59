//! The files of `web/`, compiled in.

mod replay_page;

pub(crate) use self::replay_page::replay_page;

macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = embed![
    "access-key.js",
    "api.js",
    "autopilot.js",
    "board.js",
    "casual-games.js",
    "contest-games.js",
    "contest-parts.js",
    "contest-words.js",
    "contest.html",
    "contest.js",
    "contests.html",
    "contests.js",
    "curl.js",
    "docs.css",
    "docs.html",
    "docs.js",
    "dom.js",
    "drawing.js",
    "editor.css",
    "editor.html",
    "editor.js",
    "events.js",
    "forms.js",
    "game-history.js",
    "game-view.js",
    "game-wall.js",
    "header.html",
    "host-contest.js",
    "host-create.js",
    "host-matrix.js",
    "host-players.js",
    "host.css",
    "host.html",
    "host.js",
    "icon.svg",
    "input.js",
    "keys.js",
    "leaderboard.html",
    "leaderboard.js",
    "lists.css",
    "live.js",
    "maps.js",
    "notes.js",
    "painting.js",
    "patch.js",
    "play.css",
    "play.html",
    "play.js",
    "player.html",
    "player.js",
    "presses.js",
    "projector.css",
    "projector.html",
    "projector.js",
    "refresh.js",
    "session.js",
    "setup.js",
    "sheet.js",
    "sound.js",
    "storage.js",
    "stream-permit.js",
    "style.css",
    "table.js",
    "timeline.js",
    "times.js",
    "watch.css",
    "watch.html",
    "watch.js",
    "words.js",
];

pub(crate) fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|&&(each, _)| each == name).map(|&(_, text)| text)
}

/// The page that is served at `path`, with the site's header in place of its empty one.
pub(crate) fn page(name: &str, path: &str) -> String {
    let own_link = format!("<a href=\"{path}\"");
    let header =
        text("header.html").replace(&own_link, &format!("{own_link} aria-current=\"page\""));
    text(name).replacen("<header></header>", &header, 1)
}

fn text(name: &str) -> &'static str {
    file(name).expect("it is compiled in")
}
