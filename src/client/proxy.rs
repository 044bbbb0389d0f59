//! Which proxy to use, by curl's rules. ureq's own would send `http://` through `HTTPS_PROXY`.

use std::fmt;
use std::net::IpAddr;

use anyhow::Context;
use ipnet::IpNet;
use ureq::Proxy;
use ureq::http::Uri;

pub(super) struct ChosenProxy {
    pub proxy: Proxy,
    variable: &'static str,
}

/// `read` gives the value of an environment variable.
pub(super) fn choose(
    server: &Uri,
    read: impl Fn(&str) -> Option<String>,
) -> anyhow::Result<Option<ChosenProxy>> {
    let first_set = |names: &[&'static str]| {
        names.iter().find_map(|&name| Some((name, read(name).filter(|it| !it.is_empty())?)))
    };
    let host = server.host().unwrap_or_default();
    if first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, list)| is_exempt(host, &list)) {
        return Ok(None);
    }
    // `HTTP_PROXY` is not read: under CGI, a request's `Proxy` header sets it.
    let names: &[_] = match server.scheme_str() {
        Some("https") => &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        _ => &["http_proxy", "all_proxy", "ALL_PROXY"],
    };
    let Some((variable, address)) = first_set(names) else { return Ok(None) };
    // The value is not quoted, as it may hold a password.
    let proxy = Proxy::new(&address).ok();
    let proxy = proxy.with_context(|| format!("{variable} is not the address of a proxy"))?;
    Ok(Some(ChosenProxy { proxy, variable }))
}

/// The list is `*`, or holds addresses, networks, and domains that include their subdomains.
fn is_exempt(host: &str, list: &str) -> bool {
    let bare = |name: &str| name.trim_matches(['[', ']', '.']).to_ascii_lowercase();
    let host = bare(host);
    let covers = |entry: String| match (host.parse::<IpAddr>(), entry.parse::<IpNet>()) {
        (Ok(address), Ok(network)) => network.contains(&address),
        (Ok(address), Err(_)) => entry.parse() == Ok(address),
        (Err(_), _) => host == entry || host.ends_with(&format!(".{entry}")),
    };
    list.trim() == "*" || list.split([',', ' ']).map(bare).any(covers)
}

impl fmt::Display for ChosenProxy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { proxy, variable } = self;
        write!(out, "the proxy {}:{} that {variable} names", proxy.host(), proxy.port())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(server: &str, set: &[(&str, &str)]) -> Option<&'static str> {
        let read = |name: &str| Some(set.iter().find(|it| it.0 == name)?.1.into());
        choose(&server.parse().unwrap(), read).unwrap().map(|it| it.variable)
    }

    #[test]
    fn each_scheme_has_its_own_variables() {
        let set = ["HTTPS_PROXY", "HTTP_PROXY"].map(|name| (name, "proxy.test:3128"));
        assert_eq!(chosen("http://maze.test", &set), None);
        assert_eq!(chosen("https://maze.test", &set), Some("HTTPS_PROXY"));
        let set = [("http_proxy", "a.test:1"), ("https_proxy", ""), ("ALL_PROXY", "b.test:2")];
        assert_eq!(chosen("http://maze.test", &set), Some("http_proxy"));
        assert_eq!(chosen("https://maze.test", &set), Some("ALL_PROXY"));
        assert_eq!(chosen("http://maze.test", &[set[0], ("NO_PROXY", "maze.test")]), None);
    }

    #[test]
    fn no_proxy_takes_domains_addresses_and_networks() {
        for (host, list, expected) in [
            ("maze.test", "*", true),
            ("www.Maze.test", "other.test, maze.test", true),
            ("maze.test", ".maze.test", true),
            ("amaze.test", "maze.test,", false),
            ("192.0.2.7", "192.0.2.0/24", true),
            ("192.0.2.7", "2.7", false),
            ("[::1]", "::1", true),
        ] {
            assert_eq!(is_exempt(host, list), expected, "{host} in {list}");
        }
    }
}
