//! A connection string as libpq reads it: a URL or `keyword=value` pairs, completed by `PG*` variables.
//!
//! No error here quotes a value, as a slip in the string can put the password anywhere.

use std::collections::BTreeMap;
use std::env::{self, VarError};

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;

/// The keywords that have an effect, each with its variable if it has one.
const KEYWORDS: &[(&str, Option<&str>)] = &[
    ("application_name", Some("PGAPPNAME")),
    ("channel_binding", Some("PGCHANNELBINDING")),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT")),
    ("dbname", Some("PGDATABASE")),
    ("gssencmode", Some("PGGSSENCMODE")),
    ("host", Some("PGHOST")),
    ("hostaddr", Some("PGHOSTADDR")),
    ("keepalives", None),
    ("keepalives_count", None),
    ("keepalives_idle", None),
    ("keepalives_interval", None),
    ("keepalives_retries", None),
    ("options", Some("PGOPTIONS")),
    ("passfile", Some("PGPASSFILE")),
    ("password", Some("PGPASSWORD")),
    ("port", Some("PGPORT")),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION")),
    ("ssl_min_protocol_version", Some("PGSSLMINPROTOCOLVERSION")),
    ("sslcert", Some("PGSSLCERT")),
    ("sslkey", Some("PGSSLKEY")),
    ("sslmode", Some("PGSSLMODE")),
    ("sslnegotiation", Some("PGSSLNEGOTIATION")),
    ("sslrootcert", Some("PGSSLROOTCERT")),
    ("sslsni", Some("PGSSLSNI")),
    ("tcp_user_timeout", None),
    ("user", Some("PGUSER")),
];

/// Keywords that change nothing here. The text is always UTF-8, and the host always one that takes writes.
const IGNORED: &[&str] = &[
    "client_encoding",
    "fallback_application_name",
    "gssdelegation",
    "gsslib",
    "krbsrvname",
    "load_balance_hosts",
    "sslcompression",
    "target_session_attrs",
];

/// Keywords that are refused, even as variables: ignoring one could check less than was asked for.
const UNSUPPORTED: &[(&str, Option<&str>)] = &[
    ("require_auth", Some("PGREQUIREAUTH")),
    ("requirepeer", Some("PGREQUIREPEER")),
    ("service", Some("PGSERVICE")),
    ("sslcertmode", Some("PGSSLCERTMODE")),
    ("sslcrl", Some("PGSSLCRL")),
    ("sslcrldir", Some("PGSSLCRLDIR")),
    ("sslpassword", None),
];

const ENCODE_IT: &str = "in a URL, write a password's @ / ? & and % as %40 %2F %3F %26 and %25";

/// It has no `Debug`, as it may hold a password.
pub(super) struct Parameters(BTreeMap<String, String>);

/// Whether the text is meant as a connection string, even if it is a faulty one.
pub(in crate::server::store) fn is_connection_string(text: &str) -> bool {
    let names_a_keyword = |(at, _)| {
        let before: &str = &text[..at];
        let word = before.trim_end().rsplit([' ', '\t', '\n', ';']).next().unwrap_or_default();
        is_keyword(&word.to_ascii_lowercase())
    };
    after_scheme(text).is_some() || text.match_indices('=').any(names_a_keyword)
}

fn after_scheme(text: &str) -> Option<&str> {
    text.strip_prefix("postgres://").or_else(|| text.strip_prefix("postgresql://"))
}

fn is_keyword(word: &str) -> bool {
    IGNORED.contains(&word) || KEYWORDS.iter().chain(UNSUPPORTED).any(|(name, _)| *name == word)
}

impl Parameters {
    pub fn read(text: &str) -> anyhow::Result<Self> {
        let mut values = parse(text)?;
        for &(keyword, variable) in KEYWORDS.iter().chain(UNSUPPORTED) {
            let Some(variable) = variable else { continue };
            match values.get(keyword) {
                None => values.extend(read_variable(variable)?.map(|it| (keyword.into(), it))),
                Some(value) if value.is_empty() && is_protection(keyword) => ensure!(
                    read_variable(variable)?.is_none(),
                    "{keyword} is empty, which would hide {variable}; leave one of them out"
                ),
                Some(_) => {}
            }
        }
        let parameters = Self(values);
        for (keyword, variable) in UNSUPPORTED {
            let or_variable = variable.map(|name| format!(", nor is {name}")).unwrap_or_default();
            ensure!(parameters.get(keyword).is_none(), "{keyword} is not supported{or_variable}");
        }
        // As in libpq, this old variable counts only where nothing else gives an `sslmode`.
        ensure!(
            parameters.get("sslmode").is_some()
                || !read_variable("PGREQUIRESSL")?.is_some_and(|it| it.starts_with('1')),
            "PGREQUIRESSL is not supported; set PGSSLMODE=require instead"
        );
        Ok(parameters)
    }

    /// An empty value counts as none.
    pub fn get(&self, keyword: &str) -> Option<&str> {
        debug_assert!(is_keyword(keyword));
        self.0.get(keyword).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The items of a value that has one for each host.
    pub fn list(&self, keyword: &str) -> Vec<&str> {
        self.get(keyword).map_or_else(Vec::new, |value| value.split(',').collect())
    }
}

/// Whether the keyword can ask for more protection than a connection has without it.
fn is_protection(keyword: &str) -> bool {
    let starts = ["ssl", "require", "channel_binding", "gssencmode", "service"];
    starts.iter().any(|start| keyword.starts_with(start))
}

/// An empty variable counts as none.
fn read_variable(name: &str) -> anyhow::Result<Option<String>> {
    match env::var(name) {
        Err(VarError::NotUnicode(_)) => bail!("the variable {name} is not UTF-8"),
        value => Ok(value.ok().filter(|value| !value.is_empty())),
    }
}

fn parse(text: &str) -> anyhow::Result<BTreeMap<String, String>> {
    let pairs = after_scheme(text).map_or_else(|| parse_pairs(text), parse_url)?;
    if let Some((keyword, _)) = pairs.iter().find(|(keyword, _)| !is_keyword(keyword)) {
        match keyword.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '_') {
            true => bail!("{keyword} is not a connection parameter"),
            false => bail!("it has an unknown parameter; {ENCODE_IT}"),
        }
    }
    Ok(pairs.into_iter().collect())
}

/// Reads `user:password@host:port,host:port/dbname?keyword=value`, of which every part is optional.
fn parse_url(text: &str) -> anyhow::Result<Vec<(String, String)>> {
    let last_at_before = |end: char| text.split(end).next().and_then(|start| start.rfind('@'));
    let (credentials, rest) = match last_at_before('?').or_else(|| last_at_before('/')) {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => ("", text),
    };
    let (user, password) = split(credentials, ':');
    let (rest, query) = split(rest, '?');
    let (addresses, dbname) = split(rest, '/');
    let (hosts, ports): (Vec<_>, Vec<_>) = addresses.split(',').map(split_port).unzip();
    let (host, port) = (hosts.join(","), ports.join(","));

    let mut pairs = vec![
        ("user", user),
        ("password", password),
        ("host", &host),
        ("port", &port),
        ("dbname", dbname),
    ];
    pairs.retain(|(_, value)| !value.is_empty());
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        pairs.push(match pair {
            "ssl=true" => ("sslmode", "require"),
            _ => pair.split_once('=').context(format!("a parameter has no =; {ENCODE_IT}"))?,
        });
    }
    let decode = |text| anyhow::Ok(percent_decode_str(text).decode_utf8().context(ENCODE_IT)?);
    pairs
        .into_iter()
        .map(|(name, value)| Ok((decode(name)?.into(), decode(value)?.into())))
        .collect()
}

fn split(text: &str, separator: char) -> (&str, &str) {
    text.split_once(separator).unwrap_or((text, ""))
}

fn split_port(address: &str) -> (&str, &str) {
    match address.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((ipv6, rest)) => (ipv6, rest.trim_start_matches(':')),
        None => split(address, ':'),
    }
}

/// Reads `keyword=value keyword = 'a value'`. A backslash escapes the next character.
fn parse_pairs(text: &str) -> anyhow::Result<Vec<(String, String)>> {
    let mut pairs = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (keyword, after) = rest
            .split_once('=')
            .filter(|(keyword, _)| keyword.split_whitespace().count() == 1)
            .context("write keyword=value, with a value that has spaces in 'quotes'")?;
        let after = after.trim_start();
        let is_quoted = after.starts_with('\'');
        let mut letters = after[usize::from(is_quoted)..].chars();
        let mut value = String::new();
        loop {
            match letters.next() {
                Some('\\') => value.extend(letters.next()),
                Some('\'') if is_quoted => break,
                Some(letter) if is_quoted || !letter.is_whitespace() => value.push(letter),
                None if is_quoted => bail!("a quote is not closed"),
                _ => break,
            }
        }
        pairs.push((keyword.trim_end().to_owned(), value));
        rest = letters.as_str().trim_start();
    }
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_are_read_as_libpq_reads_them() {
        for (text, expected) in [
            ("postgres://", ""),
            ("postgresql://u:p%40+@h:1/d", "dbname=d|host=h|password=p@+|port=1|user=u"),
            ("postgres://u:a?b@h/d", "dbname=d|host=h|password=a?b|user=u"),
            ("postgres://u:a/b@c@h", "host=h|password=a/b@c|user=u"),
            ("postgres://[::1]:1,b/?ssl=true", "host=::1,b|port=1,|sslmode=require"),
            ("postgres://h/d?host=%2Frun&user=a@b", "dbname=d|host=/run|user=a@b"),
            (r" host = h password='a \'b\\' user=c\ d", r"host=h|password=a 'b\|user=c d"),
            ("password=a://b user=''", "password=a://b|user="),
        ] {
            assert!(is_connection_string(text), "{text}");
            let pairs = parse(text).unwrap().into_iter().map(|(name, it)| format!("{name}={it}"));
            assert_eq!(pairs.collect::<Vec<_>>().join("|"), expected);
        }
    }

    #[test]
    fn a_faulty_string_is_refused_without_its_password() {
        for text in [
            "host=h password=my hunter2",
            "host=h password=my hunter2 user=u",
            "host=h password='hunter2",
            "Host=h;Password=hunter2",
            "colour=red host=h password=hunter2",
            "postgres://h/d?password=my&hunter2",
            "postgres://h/d?password=my&hunter2=x",
            "postgres://u:hunter2%ff@h",
        ] {
            assert!(is_connection_string(text), "{text}");
            assert!(!format!("{:#}", parse(text).unwrap_err()).contains("hunter2"), "{text}");
        }
    }

    #[test]
    fn a_path_is_not_a_connection_string() {
        for path in ["games.db", "year=2027.db", "./host=a", "/data/user=1/games.db", "my host.db"]
        {
            assert!(!is_connection_string(path), "{path}");
        }
    }
}
