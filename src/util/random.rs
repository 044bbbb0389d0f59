//! Draws that nobody can predict.

pub(crate) fn fill_randomly(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("the system has a source of randomness");
}

pub(crate) fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    fill_randomly(&mut bytes);
    hex(&bytes)
}

/// Draws a number below `limit`. With a large `limit`, low numbers would be favoured.
pub(crate) fn random_below(limit: usize) -> usize {
    getrandom::u32().expect("the system has a source of randomness") as usize % limit
}

/// Draws a seed of 128 random bits.
pub(crate) fn secret_seed() -> String {
    random_hex::<16>()
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}
