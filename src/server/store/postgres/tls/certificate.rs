//! One certificate of any version: its key, its signature and its names.

use std::net::IpAddr;

use rustls::CertificateError;
use rustls::pki_types::{ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer};
use x509_cert::TbsCertificate;
use x509_cert::der::asn1::AnyRef;
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{self, Decode, Encode, Reader, SliceReader};
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::spki::AlgorithmIdentifierOwned;

pub(super) type Algorithm = &'static dyn SignatureVerificationAlgorithm;

pub(super) struct Certificate<'a> {
    /// The bytes that the issuer signed, as they came: encoding them again could change them.
    pub signed_bytes: &'a [u8],
    parsed: x509_cert::Certificate,
}

impl<'a> Certificate<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, rustls::Error> {
        let parse = || {
            let signed_bytes = SliceReader::new(AnyRef::from_der(bytes)?.value())?.tlv_bytes()?;
            Ok(Self { signed_bytes, parsed: x509_cert::Certificate::from_der(bytes)? })
        };
        parse().map_err(bad_encoding)
    }

    pub fn fields(&self) -> &TbsCertificate {
        &self.parsed.tbs_certificate
    }

    pub fn extension<'s, T: Decode<'s> + AssociatedOid>(
        &'s self,
    ) -> Result<Option<T>, rustls::Error> {
        Ok(self.fields().get().map_err(bad_encoding)?.map(|(_is_critical, value)| value))
    }

    pub fn public_key(&self) -> Result<SubjectPublicKeyInfoDer<'static>, rustls::Error> {
        Ok(self.fields().subject_public_key_info.to_der().map_err(bad_encoding)?.into())
    }

    /// Whether this certificate's key made the signature, with one of the algorithms.
    pub fn has_signed(
        &self,
        message: &[u8],
        signature: &[u8],
        algorithms: impl Iterator<Item = Algorithm>,
    ) -> bool {
        let key = &self.fields().subject_public_key_info;
        let key_bytes = key.subject_public_key.raw_bytes();
        algorithms
            .filter(|algorithm| is_encoded_as(&key.algorithm, &algorithm.public_key_alg_id()))
            .any(|algorithm| algorithm.verify_signature(key_bytes, message, signature).is_ok())
    }

    pub fn is_signed_by(&self, issuer: &Certificate<'_>, algorithms: &[Algorithm]) -> bool {
        let is_named =
            |it: &Algorithm| is_encoded_as(&self.fields().signature, &it.signature_alg_id());
        let signature = self.parsed.signature.raw_bytes();
        issuer.has_signed(self.signed_bytes, signature, algorithms.iter().copied().filter(is_named))
    }

    /// libpq's rule: the common name counts only if no alternative name is of the host's kind.
    pub fn check_name(&self, server: &ServerName<'_>) -> Result<(), rustls::Error> {
        let host = server.to_str();
        let (mut names, mut addresses) = (Vec::new(), Vec::new());
        for name in self.extension::<SubjectAltName>()?.into_iter().flat_map(|names| names.0) {
            match name {
                GeneralName::DnsName(name) => names.push(name.to_string()),
                GeneralName::IpAddress(bytes) => addresses.push(ip_address(bytes.as_bytes())?),
                _ => {}
            }
        }
        let address = host.parse::<IpAddr>().ok();
        let lacks_its_kind =
            if address.is_some() { addresses.is_empty() } else { names.is_empty() };
        if lacks_its_kind {
            names.extend(self.common_name());
        }
        if names.iter().any(|name| matches(name, &host))
            || address.is_some_and(|address| addresses.contains(&address))
        {
            return Ok(());
        }
        names.extend(addresses.iter().map(IpAddr::to_string));
        let expected = server.to_owned();
        Err(CertificateError::NotValidForNameContext { expected, presented: names }.into())
    }

    fn common_name(&self) -> Option<String> {
        let mut attributes = self.fields().subject.0.iter().flat_map(|part| part.0.iter());
        let name = attributes.find(|attribute| attribute.oid == COMMON_NAME)?;
        String::from_utf8(name.value.value().into()).ok()
    }
}

/// A leading `*` stands for one whole label.
fn matches(pattern: &str, host: &str) -> bool {
    match (pattern.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((_, host_domain))) => domain.eq_ignore_ascii_case(host_domain),
        _ => pattern.eq_ignore_ascii_case(host),
    }
}

fn ip_address(bytes: &[u8]) -> Result<IpAddr, rustls::Error> {
    let ipv4 = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
    let address = ipv4.or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from));
    address.map_err(|_| CertificateError::BadEncoding.into())
}

/// rustls names an algorithm by its encoding, without the outer tag and length.
fn is_encoded_as(algorithm: &AlgorithmIdentifierOwned, contents: &[u8]) -> bool {
    let encoded = algorithm.to_der().unwrap_or_default();
    AnyRef::from_der(&encoded).is_ok_and(|sequence| sequence.value() == contents)
}

fn bad_encoding(_: der::Error) -> rustls::Error {
    CertificateError::BadEncoding.into()
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_wildcard_stands_for_one_label() {
        assert!(matches("*.Example.test", "db.example.test"));
        assert!(matches("DB.example.test", "db.example.test"));
        for pattern in ["*.test", "*", "d*.example.test", "*.db.example.test", "example.test"] {
            assert!(!matches(pattern, "db.example.test"), "{pattern}");
        }
    }
}
