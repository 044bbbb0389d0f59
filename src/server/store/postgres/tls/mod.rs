//! The `ssl*` parameters, with libpq's meanings and default files.

mod certificate;
mod chain;
mod verifier;

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, RootCertStore, SupportedProtocolVersion};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use self::certificate::Certificate;
use self::verifier::{Trust, Verifier};
use super::parameters::Parameters;

pub(super) struct Tls {
    /// The ways to connect, in the order to try them.
    pub modes: &'static [SslMode],
    pub connector: MakeRustlsConnect,
}

impl Tls {
    pub fn new(parameters: &Parameters) -> anyhow::Result<Self> {
        let is_system = parameters.get("sslrootcert") == Some("system");
        let default_mode = if is_system { "verify-full" } else { "prefer" };
        let mode = parameters.get("sslmode").unwrap_or(default_mode);
        let modes: &[_] = match mode {
            "disable" => &[SslMode::Disable],
            "allow" => &[SslMode::Disable, SslMode::Prefer],
            "prefer" => &[SslMode::Prefer, SslMode::Disable],
            "require" | "verify-ca" | "verify-full" => &[SslMode::Require],
            _ => bail!("sslmode is not disable, allow, prefer, require, verify-ca or verify-full"),
        };
        let is_required = matches!(modes, [SslMode::Require]);
        ensure!(
            is_required || !is_system,
            "sslrootcert=system cannot go with sslmode={mode}, which allows clear text; use verify-full"
        );
        ensure!(
            is_required || parameters.get("sslnegotiation") != Some("direct"),
            "sslnegotiation=direct needs sslmode=require, verify-ca or verify-full"
        );

        #[allow(
            deprecated,
            reason = "ureq uses ring too, and the other provider is slow to compile"
        )]
        let provider = Arc::new(ring::default_provider());
        let verifier = Verifier {
            trust: trust(parameters, mode)?,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&versions(parameters)?)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match file(parameters, "sslcert", "postgresql.crt") {
            Some(path) if mode != "disable" => {
                let identity = client_identity(&path, parameters, &provider)?;
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity)))
            }
            _ => builder.with_no_client_auth(),
        };
        config.enable_sni = parameters.get("sslsni") != Some("0");
        if parameters.get("sslnegotiation") == Some("direct") {
            config.alpn_protocols = vec![b"postgresql".into()];
        }
        Ok(Self { modes, connector: MakeRustlsConnect::new(config) })
    }
}

/// As in libpq, a root certificate is checked whenever there is one, whatever the mode.
fn trust(parameters: &Parameters, mode: &str) -> anyhow::Result<Trust> {
    let is_system = parameters.get("sslrootcert") == Some("system");
    let roots = file(parameters, "sslrootcert", "root.crt").filter(|_| !is_system);
    Ok(match (mode, roots) {
        ("disable", _) => Trust::Anyone,
        ("allow" | "prefer", Some(path)) if !path.exists() => Trust::Anyone,
        (_, Some(path)) => {
            if let Some(list) = default_file("root.crl") {
                bail!("{list:?} lists revoked certificates, which is not supported");
            }
            let roots = certificates(&path, "sslrootcert")?;
            Trust::Roots { roots, checks_name: mode == "verify-full" }
        }
        ("verify-ca", None) => bail!(
            "sslmode=verify-ca needs sslrootcert=FILE; with a public authority, use verify-full"
        ),
        (_, None) if is_system || mode == "verify-full" => Trust::Public(public_authorities()),
        (_, None) => Trust::Anyone,
    })
}

/// The system's certificate authorities. Where it has none, as in the container image, a
/// compiled-in list is used.
fn public_authorities() -> RootCertStore {
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if store.is_empty() {
        store.roots = webpki_roots::TLS_SERVER_ROOTS.to_vec();
    }
    store
}

fn versions(parameters: &Parameters) -> anyhow::Result<Vec<&'static SupportedProtocolVersion>> {
    let minor = |keyword, default| match parameters.get(keyword) {
        None => Ok(default),
        Some(name) => ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"]
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .with_context(|| format!("{keyword} is not TLSv1.2 or TLSv1.3")),
    };
    let range = minor("ssl_min_protocol_version", 2)?..=minor("ssl_max_protocol_version", 3)?;
    let allowed = [(2, &TLS12), (3, &TLS13)].into_iter().filter(|(minor, _)| range.contains(minor));
    Ok(allowed.map(|(_, version)| version).collect())
}

/// The client's certificate and key. They are put together by hand, because rustls would refuse a
/// version 1 certificate.
fn client_identity(
    path: &Path,
    parameters: &Parameters,
    provider: &CryptoProvider,
) -> anyhow::Result<CertifiedKey> {
    let chain = certificates(path, "sslcert")?;
    let key_path = file(parameters, "sslkey", "postgresql.key").context("sslcert needs sslkey")?;
    let key = private_key(&key_path)
        .and_then(|key| Ok(provider.key_provider.load_private_key(key)?))
        .with_context(|| format!("cannot use sslkey {key_path:?}"))?;
    let certified = Certificate::parse(&chain[0])?.public_key()?;
    ensure!(key.public_key().is_none_or(|it| it == certified), "sslkey is not the key of sslcert");
    Ok(CertifiedKey::new(chain, key))
}

fn private_key(path: &Path) -> anyhow::Result<PrivateKeyDer<'static>> {
    let metadata = fs::metadata(path)?;
    // libpq's rule: only root may share a key with a group.
    let forbidden = if metadata.uid() == 0 { 0o037 } else { 0o077 };
    ensure!(metadata.mode() & forbidden == 0, "others may read it; chmod 600 it");
    let bytes = fs::read(path)?;
    let key = PrivateKeyDer::from_pem_slice(&bytes).ok().or_else(|| bytes.try_into().ok());
    key.context("it holds no key, or one that needs a password")
}

/// Reads the certificates in a PEM file, and fails if there is none.
fn certificates(path: &Path, keyword: &str) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let all: Vec<_> = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read the certificates in {keyword} {path:?}"))?;
    ensure!(!all.is_empty(), "{keyword} {path:?} holds no certificate in PEM form");
    Ok(all)
}

fn file(parameters: &Parameters, keyword: &str, default_name: &str) -> Option<PathBuf> {
    parameters.get(keyword).map(PathBuf::from).or_else(|| default_file(default_name))
}

fn default_file(name: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".postgresql").join(name)).filter(|path| path.exists())
}
