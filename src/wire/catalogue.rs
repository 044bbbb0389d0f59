//! What a session can be made from.

use serde::Serialize;
use utoipa::ToSchema;

use crate::maze::{Generator, Map};

/// The names that this server knows.
#[derive(Serialize, ToSchema)]
pub(crate) struct Maps<'a> {
    maps: Vec<MapEntry<'a>>,
    /// The default comes first.
    generators: Vec<GeneratorEntry>,
}

#[derive(Serialize, ToSchema)]
struct MapEntry<'a> {
    name: &'a str,
    description: String,
    rows: usize,
    cols: usize,
}

#[derive(Serialize, ToSchema)]
struct GeneratorEntry {
    name: &'static str,
    description: &'static str,
}

impl<'a> Maps<'a> {
    pub fn new(maps: impl Iterator<Item = (&'a str, &'a Map)>) -> Self {
        let map = |(name, map): (&'a str, &Map)| {
            let size = map.maze().size();
            MapEntry { name, description: map.description(), rows: size.rows(), cols: size.cols() }
        };
        let generator = |each: &Generator| GeneratorEntry {
            name: each.name(),
            description: each.description(),
        };
        Self {
            maps: maps.map(map).collect(),
            generators: Generator::ALL.iter().map(generator).collect(),
        }
    }
}
