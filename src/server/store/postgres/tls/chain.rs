//! Follows a server's certificate up to one of `sslrootcert`, by the rules that libpq has from OpenSSL.
//!
//! rustls cannot do this: it refuses a server's certificate of version 1, and one that is its own
//! authority, and the recipes in PostgreSQL's manual make both.

use rustls::CertificateError::{
    BadSignature, Expired, InvalidPurpose, NotValidYet, UnhandledCriticalExtension, UnknownIssuer,
};
use rustls::Error;
use rustls::pki_types::{CertificateDer, UnixTime};
use x509_cert::Version;
use x509_cert::der::oid::db::rfc5280::ID_KP_SERVER_AUTH;
use x509_cert::der::oid::{AssociatedOid, ObjectIdentifier};
use x509_cert::ext::pkix::{
    BasicConstraints, CertificatePolicies, ExtendedKeyUsage, KeyUsage, NameConstraints,
    SubjectAltName,
};

use super::certificate::{Algorithm, Certificate};

/// More than any real chain has. It bounds the work that a server can cause.
const MAX_INTERMEDIATES: usize = 8;

/// The extensions that may be marked critical.
const UNDERSTOOD: [ObjectIdentifier; 6] = [
    BasicConstraints::OID,
    CertificatePolicies::OID,
    ExtendedKeyUsage::OID,
    KeyUsage::OID,
    NameConstraints::OID,
    SubjectAltName::OID,
];

pub(super) struct Chain {
    /// Whether an authority may certify only some names. That is left for the caller to check.
    pub has_name_constraints: bool,
}

pub(super) fn verify(
    leaf: &Certificate<'_>,
    intermediates: &[CertificateDer<'_>],
    roots: &[CertificateDer<'_>],
    now: UnixTime,
    algorithms: &[Algorithm],
) -> Result<Chain, Error> {
    let roots: Vec<_> = roots.iter().flat_map(|root| Certificate::parse(root)).collect();
    let intermediates = intermediates.iter().take(MAX_INTERMEDIATES);
    let intermediates: Vec<_> = intermediates.flat_map(|it| Certificate::parse(it)).collect();

    check_usable(leaf, now)?;
    check_server_key(leaf)?;
    let mut chain = Chain { has_name_constraints: false };
    if is_self_issued(leaf) && roots.iter().any(|root| root.signed_bytes == leaf.signed_bytes) {
        return Ok(chain);
    }
    let mut subject = leaf;
    for depth in 0..=intermediates.len() {
        let mut failure = Error::from(UnknownIssuer);
        let candidates = roots.iter().map(|root| (root, true));
        let mut candidates = candidates
            .chain(intermediates.iter().filter(|it| !is_self_issued(it)).map(|it| (it, false)))
            .filter(|(issuer, _)| issuer.fields().subject == subject.fields().issuer);
        let found = candidates.find(|&(issuer, is_root)| {
            let checked = match subject.is_signed_by(issuer, algorithms) {
                true => check_usable(issuer, now).and(check_authority(issuer, is_root, depth)),
                false => Err(BadSignature.into()),
            };
            checked.map_err(|error| failure = error).is_ok()
        });
        let (issuer, is_root) = found.ok_or(failure)?;
        chain.has_name_constraints |= issuer.extension::<NameConstraints>()?.is_some();
        if is_root {
            return Ok(chain);
        }
        subject = issuer;
    }
    Err(UnknownIssuer.into())
}

/// What every certificate of a chain must satisfy, the root too.
fn check_usable(certificate: &Certificate<'_>, now: UnixTime) -> Result<(), Error> {
    let fields = certificate.fields();
    let mut extensions = fields.extensions.iter().flatten();
    let purposes = certificate.extension::<ExtendedKeyUsage>()?;
    if now.as_secs() < fields.validity.not_before.to_unix_duration().as_secs() {
        Err(NotValidYet.into())
    } else if now.as_secs() > fields.validity.not_after.to_unix_duration().as_secs() {
        Err(Expired.into())
    } else if extensions.any(|it| it.critical && !UNDERSTOOD.contains(&it.extn_id)) {
        Err(UnhandledCriticalExtension.into())
    } else if purposes.is_some_and(|purposes| !purposes.0.contains(&ID_KP_SERVER_AUTH)) {
        Err(InvalidPurpose.into())
    } else {
        Ok(())
    }
}

fn check_server_key(leaf: &Certificate<'_>) -> Result<(), Error> {
    let is_for_tls =
        |it: KeyUsage| it.digital_signature() || it.key_encipherment() || it.key_agreement();
    if leaf.extension()?.is_none_or(is_for_tls) { Ok(()) } else { Err(InvalidPurpose.into()) }
}

/// `depth` is the number of authorities between this one and the server.
fn check_authority(issuer: &Certificate<'_>, is_root: bool, depth: usize) -> Result<(), Error> {
    let may_sign = issuer.extension::<KeyUsage>()?.map(|usage| usage.key_cert_sign());
    let is_authority = match issuer.extension::<BasicConstraints>()? {
        Some(it) => it.ca && it.path_len_constraint.is_none_or(|max| depth <= max.into()),
        // Roots from before there were extensions cannot say that they are authorities.
        None => {
            let is_old = issuer.fields().version == Version::V1;
            is_root && is_self_issued(issuer) && (is_old || may_sign.is_some())
        }
    };
    if is_authority && may_sign != Some(false) { Ok(()) } else { Err(InvalidPurpose.into()) }
}

fn is_self_issued(certificate: &Certificate<'_>) -> bool {
    certificate.fields().subject == certificate.fields().issuer
}
