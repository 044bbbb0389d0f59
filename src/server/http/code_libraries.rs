//! The editor and the Python of `/code`. They are not compiled in, so that a build needs only Rust.
//! They come from a folder that `vendor/fetch.mjs` fills, or else from a CDN.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::Context;
use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Deserialize;
use tokio::sync::OnceCell;

use crate::web;

const DEFAULT_FOLDER: &str = "code-libraries";

static MANIFEST: LazyLock<Manifest> = LazyLock::new(|| {
    let json = web::file("code/libraries.json").expect("the manifest is compiled in");
    serde_json::from_slice(&json).expect("the tests read the manifest")
});

#[derive(Deserialize)]
struct Manifest {
    cdn: String,
    packages: BTreeMap<String, Package>,
}

#[derive(Deserialize)]
struct Package {
    version: String,
    /// Each file's hash, which the browser checks.
    files: BTreeMap<String, String>,
}

/// The address below which the CDN has the same paths as the folder.
pub(super) fn cdn() -> &'static str {
    &MANIFEST.cdn
}

/// A folder that has every file of the manifest. Nothing else in it is served.
pub(crate) struct CodeLibraries {
    files: BTreeMap<String, LibraryFile>,
}

/// A file is read and compressed when it is first asked for, and all replies then share those
/// bytes.
struct LibraryFile {
    path: PathBuf,
    plain: OnceCell<Bytes>,
    gzipped: OnceCell<Bytes>,
}

impl CodeLibraries {
    /// Opens the chosen folder, or else looks in the working directory and beside the program.
    pub fn find(chosen: Option<&Path>) -> anyhow::Result<Option<Self>> {
        if let Some(folder) = chosen {
            return Self::open(folder).map(Some).context("--code-libraries");
        }
        let beside_program = env::current_exe().map(|path| path.with_file_name(DEFAULT_FOLDER));
        let folders = [PathBuf::from(DEFAULT_FOLDER)].into_iter().chain(beside_program);
        Ok(folders.filter(|folder| folder.is_dir()).find_map(|folder| {
            Self::open(&folder).inspect_err(|error| tracing::warn!("{error}")).ok()
        }))
    }

    fn open(folder: &Path) -> anyhow::Result<Self> {
        let mut files = BTreeMap::new();
        for (package, Package { version, files: hashes }) in &MANIFEST.packages {
            for file in hashes.keys() {
                let name = format!("{package}@{version}/{file}");
                let path = folder.join(&name);
                anyhow::ensure!(
                    path.is_file(),
                    "{folder:?} has no {name}; fill it with: node vendor/fetch.mjs {folder:?}"
                );
                let file = LibraryFile { path, plain: OnceCell::new(), gzipped: OnceCell::new() };
                files.insert(name, file);
            }
        }
        Ok(Self { files })
    }

    /// `None` if the manifest has no such file.
    pub(super) async fn read(&self, name: &str, is_gzipped: bool) -> io::Result<Option<Bytes>> {
        let Some(file) = self.files.get(name) else { return Ok(None) };
        let cell = if is_gzipped { &file.gzipped } else { &file.plain };
        let load = async || {
            let path = file.path.clone();
            tokio::task::spawn_blocking(move || load(&path, is_gzipped)).await?
        };
        Ok(Some(cell.get_or_try_init(load).await?.clone()))
    }
}

fn load(path: &Path, is_gzipped: bool) -> io::Result<Bytes> {
    let bytes = fs::read(path)?;
    if !is_gzipped {
        return Ok(bytes.into());
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&bytes)?;
    Ok(encoder.finish()?.into())
}
