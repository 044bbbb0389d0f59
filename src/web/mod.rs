//! The files of `web/`, compiled in.

mod replay_page;

use std::borrow::Cow;

pub(crate) use self::replay_page::replay_page;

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

fn text(path: &str) -> String {
    let bytes = file(path).unwrap_or_else(|| panic!("web/{path} is not compiled in"));
    String::from_utf8_lossy(&bytes).into_owned()
}
