//! Users' text in messages.

/// Quotes a user's text for a message: short, and with no control character left in it.
pub(crate) fn quote(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    match text.char_indices().nth(MAX_CHARS) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Text with its control characters spelled out, so that a terminal shows them and obeys none.
pub(crate) fn printable(text: &str) -> String {
    let spell = |c: char| match c {
        '\t' => " ".into(),
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(spell).collect()
}
