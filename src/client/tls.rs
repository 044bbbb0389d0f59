//! Which servers to trust.

use std::env;
use std::sync::Arc;

use anyhow::{anyhow, bail};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

/// Trusts the authorities in `SSL_CERT_FILE` and `SSL_CERT_DIR`, or else the system's. A system
/// that has none, such as a bare container, gets Mozilla's list.
pub(super) fn config() -> anyhow::Result<TlsConfig> {
    let found = rustls_native_certs::load_native_certs();
    let roots = match env::var_os("SSL_CERT_FILE").filter(|file| !file.is_empty()) {
        _ if !found.certs.is_empty() => {
            found.certs.iter().map(|der| Certificate::from_der(der).to_owned()).into()
        }
        Some(file) => bail!("no certificate can be read from SSL_CERT_FILE, which is {file:?}"),
        None => RootCerts::WebPki,
    };
    #[allow(deprecated, reason = "rustls' other provider takes minutes to compile")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Ok(TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider).build())
}

/// Adds the cure to an error that is about the server's certificate.
pub(super) fn explain(error: ureq::Error) -> anyhow::Error {
    let cause = match &error {
        ureq::Error::Rustls(cause) => Some(cause),
        ureq::Error::Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref()),
        _ => None,
    };
    match cause {
        Some(cause @ rustls::Error::InvalidCertificate(_)) => {
            anyhow!(
                "{cause}; SSL_CERT_FILE can name an authority of your own, or a self-signed certificate that has CA:FALSE"
            )
        }
        _ => error.into(),
    }
}
