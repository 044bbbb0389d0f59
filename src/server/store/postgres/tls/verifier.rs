//! Decides whether to believe a server.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{
    WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature,
    verify_tls13_signature_with_raw_key,
};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use super::certificate::Certificate;
use super::chain;

#[derive(Debug)]
pub(super) enum Trust {
    /// The connection is encrypted, but the server may be anybody.
    Anyone,
    /// The certificates of `sslrootcert`, by libpq's rules.
    Roots { roots: Vec<CertificateDer<'static>>, checks_name: bool },
    /// The public authorities, by the stricter rules of the web.
    Public(RootCertStore),
}

#[derive(Debug)]
pub(super) struct Verifier {
    pub trust: Trust,
    pub algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let algorithms = self.algorithms.all;
        let by_web_rules = |store: &RootCertStore, checks_name: bool| {
            let leaf = ParsedCertificate::try_from(certificate)?;
            verify_server_cert_signed_by_trust_anchor(
                &leaf,
                store,
                intermediates,
                now,
                algorithms,
            )?;
            if checks_name { verify_server_name(&leaf, name) } else { Ok(()) }
        };
        match &self.trust {
            Trust::Anyone => {}
            Trust::Public(store) => by_web_rules(store, true)?,
            Trust::Roots { roots, checks_name } => {
                let leaf = Certificate::parse(certificate)?;
                let chain = chain::verify(&leaf, intermediates, roots, now, algorithms)?;
                // Only rustls knows how to hold an authority to the names it may certify.
                if chain.has_name_constraints {
                    let mut store = RootCertStore::empty();
                    store.add_parsable_certificates(roots.iter().cloned());
                    by_web_rules(&store, *checks_name)?;
                } else if *checks_name {
                    leaf.check_name(name)?;
                }
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        if is_read_by_rustls(certificate) {
            return verify_tls12_signature(message, certificate, signed, &self.algorithms);
        }
        let mapping = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let candidates = mapping.flat_map(|(_, algorithms)| algorithms.iter().copied());
        match Certificate::parse(certificate)?.has_signed(message, signed.signature(), candidates) {
            true => Ok(HandshakeSignatureValid::assertion()),
            false => Err(CertificateError::BadSignature.into()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        if is_read_by_rustls(certificate) {
            return verify_tls13_signature(message, certificate, signed, &self.algorithms);
        }
        let key = Certificate::parse(certificate)?.public_key()?;
        verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// Whether rustls can parse the certificate. It cannot parse one of version 1.
fn is_read_by_rustls(certificate: &CertificateDer<'_>) -> bool {
    ParsedCertificate::try_from(certificate).is_ok()
}
