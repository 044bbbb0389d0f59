//! Any bytes are refused with a place, or give a map whose clean text reads back as itself.

#![no_main]

use labyrinth::maze::{Limits, Map, Placement, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut plain = Reader::default();
    plain.limits = Limits::Server;
    let mut converting = plain.clone();
    converting.placement = Some(Placement::default());
    converting.wall = [None, Some('1'), Some('#'), Some('%')][bytes.len() % 4];

    for reader in [plain, converting] {
        match reader.read(bytes) {
            Ok(reading) => assert_eq!(Map::read(reading.map.to_string()), Ok(reading.map)),
            Err(error) => {
                assert!(error.line() >= 1 && error.column() >= 1);
                assert!(!error.to_string().contains(char::is_control), "{error:?}");
            }
        }
    }
});
