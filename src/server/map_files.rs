//! Maps from files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::game::{Mode, Options, Rules};
use crate::maze::{Catalogue, Limits, Map, Reader, Reading};
use crate::util::input::read_input;
use crate::util::quoting::printable;

/// Enough for the largest map in its most wasteful spelling.
const MAX_FILE_BYTES: usize = 32 << 20;

/// Reads a file, or standard input for `-`, and checks that it can be won with these options.
/// With none, a map that has no `C` is checked for coverage.
pub(crate) fn read_map(path: &Path, options: Option<Options>) -> anyhow::Result<Map> {
    let needs_control_room = options.is_some_and(|it| it.mode == Mode::Escape);
    Ok(read_map_with(path, &Reader { needs_control_room, ..Reader::default() }, options)?.map)
}

/// As [`read_map`], with a reader of the caller's choice.
pub(crate) fn read_map_with(
    path: &Path,
    reader: &Reader,
    options: Option<Options>,
) -> anyhow::Result<Reading> {
    let read = || -> anyhow::Result<Reading> {
        let bytes = read_input(path, MAX_FILE_BYTES, "a map").map_err(|it| with_cure(it, path))?;
        let reading = reader.read(&bytes)?;
        let has_control_room = reading.map.maze().control_room().is_some();
        let mode = if has_control_room { Mode::Escape } else { Mode::Coverage };
        Rules::settle(&reading.map, options.unwrap_or(Options { mode, ..Options::default() }))?;
        Ok(reading)
    };
    read().with_context(|| printable(&path.to_string_lossy()))
}

/// Other commands take a bundled map by its name, so people try that where a file is due.
fn with_cure(error: anyhow::Error, path: &Path) -> anyhow::Error {
    match path.to_str().filter(|name| Catalogue::bundled().get(name).is_some()) {
        Some(name) => error.context(format!(
            "a file is needed here; `labyrinth maps generate --map {name}` prints the bundled map"
        )),
        None => error,
    }
}

/// The file at `path`, or if that is a folder, the files in it.
pub(crate) fn files_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if path.is_dir() { files_in(path) } else { Ok(vec![path.to_path_buf()]) }
}

/// The files of a folder by name, without hidden ones.
fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut files: Vec<PathBuf> = entries
        .with_context(|| format!("cannot read the folder {folder:?}"))?
        .iter()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(fs::DirEntry::path)
        .filter(|path| !path.is_dir())
        .collect();
    files.sort();
    Ok(files)
}

/// The maps that a server offers: the bundled ones, and those of a folder.
pub(crate) fn catalogue(folder: Option<&Path>) -> anyhow::Result<Catalogue> {
    let mut catalogue = Catalogue::bundled();
    let reader = Reader { limits: Limits::Server, ..Reader::default() };
    for file in folder.map(files_in).transpose()?.unwrap_or_default() {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let is_added = catalogue.add(&name, read_map_with(&file, &reader, None)?.map);
        ensure!(is_added, "{file:?}: the name {name:?} is taken by another map; rename the file");
    }
    Ok(catalogue)
}
