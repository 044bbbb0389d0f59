//! The watch page as one file, with a record inside.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::text;
use crate::game::{Mode, View};
use crate::maze::Flood;
use crate::record::Record;

/// Whatever a record holds, the page can reach no network.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; \
    style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const MAIN_MODULE: &str = "watch/watch.js";

/// What a recorded page says of where its game came from.
#[derive(Default)]
pub(crate) struct Caption<'a> {
    /// What to call the maze, in place of the record's own name for it.
    pub map: Option<&'a str>,
    /// A relative link to the page that lists this game among others.
    pub index: Option<&'a str>,
}

/// A page that replays the game from disk, with no server.
pub(crate) fn replay_page(record: &Record, caption: Caption) -> String {
    static TEMPLATE: LazyLock<String> = LazyLock::new(template);
    let data = script_json(&json!({
        "record": record,
        "cells_to_visit": cells_to_visit(record),
        "map_name": caption.map,
        "index": caption.index,
    }));
    let end = format!("<script type=\"application/json\" id=\"record\">{data}</script>\n</body>");
    TEMPLATE.replacen("</body>", &end, 1)
}

/// `watch.html` with all that it links to inlined, and without the site's navigation.
fn template() -> String {
    let icon = data_url("image/svg+xml", &text("lib/icon.svg"));
    let styles = super::styles() + &text("watch/watch.css");
    let import_map = script_json(&json!({ "imports": modules() }));
    let head = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\" />\n\
         <link rel=\"icon\" href=\"{icon}\" />\n\
         <style>{styles}</style>\n\
         <script type=\"importmap\">{import_map}</script>\n\
         <script type=\"module\">import \"{MAIN_MODULE}\";</script>\n"
    );
    let page = replace_between(&text("watch/watch.html"), "</title>", "</head>", &head);
    let brand = format!("<span class=\"brand\"><img src=\"{icon}\" alt=\"\" />Labyrinth</span>");
    replace_between(&page, "<header>", "</header>", &brand)
}

fn replace_between(page: &str, start: &str, end: &str, new: &str) -> String {
    let (before, rest) = page.split_once(start).expect("the watch page has this tag");
    let (_, after) = rest.split_once(end).expect("the watch page has this tag");
    [before, start, new, end, after].concat()
}

/// The main module and all that it imports, as URLs by their paths below `web/`. A `data:` URL
/// cannot resolve a relative import, so each import becomes such a path, for the import map.
fn modules() -> BTreeMap<String, String> {
    let mut urls = BTreeMap::new();
    let mut wanted = vec![MAIN_MODULE.to_owned()];
    while let Some(path) = wanted.pop() {
        if urls.contains_key(&path) {
            continue;
        }
        let mut source = without_type_imports(&text(&path));
        for import in imports(&source.clone()) {
            let imported = resolve(&path, import);
            source = source.replace(&format!("\"{import}\";"), &format!("\"{imported}\";"));
            wanted.push(imported);
        }
        urls.insert(path, data_url("text/javascript", &source));
    }
    urls
}

/// Only the type checker reads these comments, and the files that they name are not in the page.
fn without_type_imports(source: &str) -> String {
    source.split_inclusive('\n').filter(|line| !line.starts_with("/** @import ")).collect()
}

/// What a module imports, as Prettier writes it.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    let statements =
        source.lines().filter(|it| it.starts_with("import ") || it.contains(" from \""));
    statements.filter_map(|line| Some(line.strip_suffix("\";")?.rsplit_once('"')?.1))
}

/// The path below `web/` of a file that the module at `importer` imports.
fn resolve(importer: &str, import: &str) -> String {
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in import.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn data_url(media_type: &str, text: &str) -> String {
    // `%` goes first, as the others bring it in.
    let escape = |text: String, byte: u8| text.replace(char::from(byte), &format!("%{byte:02X}"));
    format!("data:{media_type},{}", b"%#?\"\n".iter().copied().fold(text.to_owned(), escape))
}

/// JSON with no `<`, which alone can end a script element or change how it is read.
fn script_json(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// The number of cells to cover, which a live page would get from the server. If the maze is a
/// secret, only the scanned cells are counted.
fn cells_to_visit(record: &Record) -> Option<usize> {
    if record.rules.mode != Mode::Coverage {
        return None;
    }
    let known = View::from_rows(record.maze.as_ref().unwrap_or(&record.view))?;
    let start = record.start.on_grid().filter(|&start| known.is_open(start))?;
    Some(Flood::new(known.size(), start, |cell| known.is_open(cell)).count() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Options};
    use crate::maze::Map;
    use crate::record::Note;

    fn resigned(map: &str, mode: Mode) -> Record {
        let options = Options { mode, ..Options::default() };
        let mut game = Game::new(&Map::read(map).unwrap(), options).unwrap();
        game.resign();
        Record::of(&game)
    }

    fn embedded(page: &str) -> Value {
        let (_, rest) = page.split_once("id=\"record\">").unwrap();
        serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
    }

    #[test]
    fn a_note_cannot_leave_its_script_element() {
        let mut record = resigned("1 2 1\nTC", Mode::Escape);
        record.notes.push(Note { turn: 0, text: "<!--<script></script></body>\u{1b}[2J".into() });
        let page = replay_page(&record, Caption::default());
        assert_eq!(embedded(&page)["record"], json!(record));
        assert!(!page.contains('\u{1b}'));
    }

    #[test]
    fn the_page_links_to_nothing_on_a_server() {
        let page = replay_page(&resigned("1 2 1\nTC", Mode::Escape), Caption::default());
        for link in ["href=\"/", "src=\"/", " from %22.", "import %22.", "@import \""] {
            assert!(!page.contains(link), "{link}");
        }
        assert!(modules().contains_key("lib/board.js") && !modules().contains_key("play/play.js"));
    }

    #[test]
    fn coverage_counts_the_cells_that_can_be_reached() {
        let page = replay_page(&resigned("1 8 9\nT....C#.", Mode::Coverage), Caption::default());
        assert_eq!(embedded(&page)["cells_to_visit"], 5);
    }
}
