//! The one rule for comparing what people type: groups, names, e-mails and student ids.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// Two texts have the same key if they differ only in letter case, Unicode form, spacing, or the
/// apostrophes and dashes that a word processor puts in.
pub(crate) fn match_key(text: &str) -> String {
    let key: String = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        // This is the Unicode standard's "compatibility caseless match".
        false => {
            let folded = text.nfd().default_case_fold().nfkd().default_case_fold().nfkd();
            folded.map(plain_punctuation).collect()
        }
    };
    key.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn plain_punctuation(sign: char) -> char {
    match sign {
        '‘' | '’' => '\'',
        '\u{2010}'..='\u{2014}' => '-',
        _ => sign,
    }
}

/// The groups in a Canvas section, which is written as a list: `A and B`, or `A, B, and C`.
pub(crate) fn split_section(section: &str) -> impl Iterator<Item = &str> {
    let parts = section.split(" and ").flat_map(|part| part.split(','));
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// Leaves out each text that matches an earlier one.
pub(crate) fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    texts.into_iter().filter(|text| seen.insert(match_key(text))).collect()
}
