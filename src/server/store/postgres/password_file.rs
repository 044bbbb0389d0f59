//! libpq's `~/.pgpass`, whose lines are `host:port:database:user:password`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// The password on the first line that matches the host, port, database and user.
pub(super) fn look_up(path: &Path, wanted: [&str; 4]) -> Option<String> {
    if fs::metadata(path).ok()?.permissions().mode() & 0o077 != 0 {
        tracing::warn!(?path, "the password file is ignored, as others may read it; chmod 600 it");
        return None;
    }
    fs::read_to_string(path).ok()?.lines().find_map(|line| password_on(line, wanted))
}

fn password_on(line: &str, wanted: [&str; 4]) -> Option<String> {
    let mut letters = line.chars();
    let mut next_field = || {
        let mut field = String::new();
        loop {
            match letters.next() {
                Some('\\') => field.extend(letters.next()),
                Some(':') | None => return field,
                Some(letter) => field.push(letter),
            }
        }
    };
    let is_match = wanted.iter().all(|wanted| ["*", wanted].contains(&next_field().as_str()));
    is_match.then(next_field)
}

#[cfg(test)]
mod tests {
    use super::password_on;

    #[test]
    fn a_line_matches_by_its_fields_and_stars() {
        for (line, expected) in [
            (r"\:\:1:5432:games:me:a\:b\\", Some(r"a:b\")),
            ("*:*:*:*:secret", Some("secret")),
            ("*:5433:*:*:secret", None),
            ("#*:*:*:*:secret", None),
            ("*:*", None),
        ] {
            assert_eq!(password_on(line, ["::1", "5432", "games", "me"]).as_deref(), expected);
        }
    }
}
