//! Keys. None has a `Debug` or a `Display` that could spill it into a log.

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::server::store::KeyHash;
use crate::util::random::random_hex;

/// The right to play under a name.
pub(crate) struct PlayerKey(pub String);

impl PlayerKey {
    pub fn random() -> Self {
        Self(format!("lab_{}", random_hex::<32>()))
    }

    /// Returns `None` if the text does not have the shape of a player's key.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix("lab_")?;
        let is_hex = digits.len() == 64 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        is_hex.then(|| Self(text.into()))
    }

    /// A key is too random to guess, so a fast hash is enough.
    pub fn hash(&self) -> KeyHash {
        Sha256::digest(&self.0).into()
    }
}

/// A key from the server's flags. It is hashed, so that comparing takes the same time for any guess.
pub(super) struct ServerKey([u8; 32]);

impl ServerKey {
    pub fn new(key: &str) -> Self {
        Self(Sha256::digest(key).into())
    }

    pub fn matches(&self, guess: &str) -> bool {
        Sha256::digest(guess)[..].ct_eq(&self.0).into()
    }
}
