//! The table of languages: `languages.toml`, with the host's own file laid over it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use super::sandbox::Contents;
use crate::util::input::read_input;
use crate::util::quoting::quote;
use crate::util::text::decode;

const BUILT_IN: &str = include_str!("languages.toml");
const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 32;

/// How to build and run programs in one language. docs/judge.md explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Language {
    pub version: String,
    pub source: String,
    /// This and `stderr_example` are read only by `labyrinth submit`.
    #[serde(default)]
    other_extensions: Vec<String>,
    stderr_example: Option<String>,
    #[serde(default)]
    pub build: String,
    output: Option<String>,
    pub run: Vec<String>,
    pub sample: Option<String>,
    pub install: Option<String>,
    #[serde(default = "default_build_seconds")]
    pub build_seconds: u16,
    #[serde(default)]
    folders: Vec<PathBuf>,
    #[serde(default)]
    variables: BTreeMap<String, String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    enabled: Option<bool>,
}

fn default_build_seconds() -> u16 {
    20
}

impl Language {
    /// The name of the one file that is kept from a build.
    pub fn output(&self) -> &str {
        self.output.as_ref().unwrap_or(&self.source)
    }

    /// How the name of a source file ends, without the dot.
    pub fn extension(&self) -> &str {
        self.source.rsplit_once('.').map_or("txt", |(_, extension)| extension)
    }

    /// What every sandbox of this language holds.
    pub fn contents(&self) -> Contents<'_> {
        let files = self.files.iter().map(|(name, text)| (format!("/bot/{name}"), text.as_bytes()));
        Contents {
            folders: &self.folders,
            variables: self.variables.clone(),
            files: files.collect(),
        }
    }

    fn read(name: &str, fields: Value) -> anyhow::Result<Self> {
        let mut language: Self = fields.try_into().map_err(|error| in_one_line(&error))?;
        for (what, word) in
            [("its name", name), ("the extension of `source`", language.extension())]
        {
            let is_plain = |it: char| it.is_ascii_alphanumeric() || "+#-_".contains(it);
            ensure!(
                (1..=MAX_NAME_BYTES).contains(&word.len()) && word.chars().all(is_plain),
                "{what} must be 1 to {MAX_NAME_BYTES} letters, digits and + # - _"
            );
        }
        ensure!(!language.run.is_empty(), "`run` is empty");
        ensure!(language.build_seconds > 0, "`build_seconds` is 0");
        for file in [&language.source, language.output()] {
            ensure!(
                !file.is_empty() && !file.contains('/'),
                "{} is not a file's name",
                quote(file)
            );
        }
        if let Some(folder) = language.folders.iter().find(|folder| !folder.is_absolute()) {
            bail!("the folder {folder:?} must start with /");
        }
        language.folders = language.folders.iter().flat_map(|it| matching_folders(it)).collect();
        Ok(language)
    }
}

/// The languages that are enabled, by name. The host's `file` adds languages or replaces fields.
pub(super) fn load(file: Option<&Path>) -> anyhow::Result<BTreeMap<String, Language>> {
    let mut table: Table = BUILT_IN.parse()?;
    if let Some(file) = file {
        let own = read_table(file).with_context(|| format!("cannot read {file:?}"))?;
        for (name, fields) in own {
            match (table.get_mut(&name), fields) {
                (Some(Value::Table(built_in)), Value::Table(fields)) => built_in.extend(fields),
                (_, fields) => drop(table.insert(name, fields)),
            }
        }
    }
    let mut languages = BTreeMap::new();
    for (name, fields) in table {
        let language = Language::read(&name, fields)
            .with_context(|| format!("the language {} in --languages is wrong", quote(&name)))?;
        languages.extend((language.enabled != Some(false)).then_some((name, language)));
    }
    Ok(languages)
}

/// The built-in language whose source files have that extension, in any letter case.
pub(crate) fn language_of_extension(extension: &str) -> anyhow::Result<Option<String>> {
    let has_it = |language: &Language| {
        let others = language.other_extensions.iter().map(String::as_str);
        others.chain([language.extension()]).any(|it| it.eq_ignore_ascii_case(extension))
    };
    Ok(load(None)?.into_iter().find_map(|(name, language)| has_it(&language).then_some(name)))
}

/// How a program in that built-in language writes to stderr.
pub(crate) fn stderr_example(language: &str) -> Option<String> {
    load(None).ok()?.remove(language)?.stderr_example
}

fn read_table(file: &Path) -> anyhow::Result<Table> {
    let bytes = read_input(file, MAX_FILE_BYTES, "a table of languages")?;
    // A shell would take the carriage returns of a file from Windows for part of a command.
    let text = decode(&bytes).replace("\r\n", "\n");
    text.parse().map_err(|error: toml::de::Error| {
        let before = &text[..error.span().map_or(0, |span| span.start)];
        anyhow::anyhow!("line {}: {}", before.split('\n').count(), error.message())
    })
}

fn in_one_line(error: &toml::de::Error) -> anyhow::Error {
    anyhow::anyhow!(error.to_string().trim().replace('\n', " "))
}

/// A pattern that ends in `*` stands for every existing path that begins like it. Any other stands
/// for itself.
fn matching_folders(pattern: &Path) -> Vec<PathBuf> {
    let Some(start) = pattern.to_str().and_then(|it| it.strip_suffix('*')) else {
        return vec![pattern.into()];
    };
    let entries = pattern.parent().and_then(|parent| fs::read_dir(parent).ok());
    let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.to_string_lossy().starts_with(start)).collect()
}
