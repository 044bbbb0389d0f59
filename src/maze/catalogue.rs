//! Maps by name.

use super::Map;

macro_rules! bundle {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../maps/", $name, ".txt")))),+]
    };
}

/// The bundled maps, from the easiest to the hardest.
const BUNDLED: &[(&str, &str)] = bundle![
    "corridor",
    "branches",
    "loops",
    "hall",
    "borderless",
    "so-near",
    "shortcut",
    "gatehouse",
    "spiral",
    "low-fuel",
];

/// Named maps, in the order they were added.
#[derive(Debug, Clone)]
pub struct Catalogue {
    maps: Vec<(String, Map)>,
}

impl Catalogue {
    /// The maps that are compiled in.
    pub fn bundled() -> Self {
        let read = |&(name, text): &(&str, &str)| {
            (name.to_owned(), Map::read(text).expect("the tests read every bundled map"))
        };
        Self { maps: BUNDLED.iter().map(read).collect() }
    }

    /// The map of that name.
    pub fn get(&self, name: &str) -> Option<&Map> {
        self.iter().find(|&(each, _)| each == name).map(|(_, map)| map)
    }

    /// Every name with its map.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Map)> {
        self.maps.iter().map(|(name, map)| (name.as_str(), map))
    }

    /// Adds the map unless its name is taken, and returns whether it did.
    #[must_use]
    pub(crate) fn add(&mut self, name: &str, map: Map) -> bool {
        let is_free = self.get(name).is_none();
        if is_free {
            self.maps.push((name.to_owned(), map));
        }
        is_free
    }
}
