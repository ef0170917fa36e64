//! The server's certificate, which follows its files.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use parking_lot::Mutex;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs::default_provider;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

pub struct Tls {
    paths: [PathBuf; 2],
    /// The files as last read, whether they were usable or not.
    seen: Mutex<[Vec<u8>; 2]>,
    acceptor: Mutex<TlsAcceptor>,
}

impl Tls {
    pub fn open(paths: &[PathBuf; 2]) -> anyhow::Result<Self> {
        let files = read(paths)?;
        Ok(Self { acceptor: acceptor(paths, &files)?.into(), seen: files.into(), paths: paths.clone() })
    }

    pub fn acceptor(&self) -> TlsAcceptor {
        self.acceptor.lock().clone()
    }

    /// A pair that is half replaced is an error, and the one before stays in use.
    pub fn refresh(&self) -> anyhow::Result<()> {
        let files = read(&self.paths)?;
        if std::mem::replace(&mut *self.seen.lock(), files.clone()) != files {
            *self.acceptor.lock() = acceptor(&self.paths, &files)?;
            tracing::info!("using the new certificate");
        }
        Ok(())
    }
}

fn read([cert, key]: &[PathBuf; 2]) -> anyhow::Result<[Vec<u8>; 2]> {
    let read = |setting: &str, path: &PathBuf| {
        fs::read(path).with_context(|| format!("cannot read {setting}, {}", path.display()))
    };
    Ok([read("tls_cert", cert)?, read("tls_key", key)?])
}

fn acceptor([cert_path, key_path]: &[PathBuf; 2], [cert, key]: &[Vec<u8>; 2]) -> anyhow::Result<TlsAcceptor> {
    let (cert_path, key_path) = (cert_path.display(), key_path.display());
    let chain: Vec<_> = CertificateDer::pem_slice_iter(cert).collect::<Result<_, _>>().unwrap_or_default();
    ensure!(!chain.is_empty(), "tls_cert, {cert_path}, is not a whole PEM certificate");
    // The parser's own error may quote the key.
    let key = PrivateKeyDer::from_pem_slice(key)
        .ok()
        .with_context(|| format!("tls_key, {key_path}, is not a PEM private key without a passphrase"))?;
    let config = ServerConfig::builder_with_provider(default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key);
    Ok(Arc::new(config.with_context(|| format!("{key_path} is not a usable key for {cert_path}"))?).into())
}
