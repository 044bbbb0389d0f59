//! What every handler can reach.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::budgets::Budgets;
use super::code_libraries::CodeLibraries;
use super::metrics::Metrics;
use super::proxies::TrustedProxies;
use crate::server::service::Service;

pub(crate) struct App {
    pub(super) service: Arc<Service>,
    address: SocketAddr,
    pub(super) proxies: TrustedProxies,
    pub(super) code_libraries: Option<CodeLibraries>,
    pub(super) metrics: Metrics,
    pub(super) budgets: Budgets,
    pub(super) shutdown: CancellationToken,
}

pub(super) type AppState = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(
        service: Arc<Service>,
        address: SocketAddr,
        trusted_proxies: Vec<ipnet::IpNet>,
        code_libraries: Option<CodeLibraries>,
        registry: prometheus::Registry,
        shutdown: CancellationToken,
    ) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            service,
            address,
            proxies: TrustedProxies(trusted_proxies),
            code_libraries,
            metrics: Metrics::new(registry)?,
            budgets: Budgets::new(),
            shutdown,
        }))
    }

    /// Whether only programs on this machine are meant to reach the server.
    pub(super) fn is_local_only(&self) -> bool {
        self.address.ip().to_canonical().is_loopback() && self.proxies.0.is_empty()
    }
}
