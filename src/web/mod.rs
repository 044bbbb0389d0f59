//! The files of `web/`, compiled in.

mod replay_page;

use std::borrow::Cow;

pub(crate) use self::replay_page::{Caption, replay_page};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

/// The file at that path below `web/`. Type declarations are for the type checker, not for browsers.
pub(crate) fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    Files::get(path).filter(|_| !path.ends_with(".d.ts")).map(|file| file.data)
}

/// The page that is served at `path`, with the site's header in place of its empty one.
pub(crate) fn page(name: &str, path: &str) -> String {
    let own_link = format!("<a href=\"{path}\"");
    let header =
        text("lib/header.html").replace(&own_link, &format!("{own_link} aria-current=\"page\""));
    text(name).replacen("<header></header>", &header, 1)
}

/// The style sheet that all pages share, as one text, for a page that is opened from disk.
pub(crate) fn styles() -> String {
    let inline = |line: &str| match line.strip_prefix("@import \"") {
        Some(rest) => text(&format!("lib/{}", rest.trim_end_matches("\";"))),
        None => format!("{line}\n"),
    };
    text("lib/style.css").lines().map(inline).collect()
}

fn text(path: &str) -> String {
    let bytes = file(path).unwrap_or_else(|| panic!("web/{path} is not compiled in"));
    String::from_utf8_lossy(&bytes).into_owned()
}
