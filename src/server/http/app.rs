//! What every handler can reach.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::budgets::Budgets;
use super::code_libraries::CodeLibraries;
use super::metrics::Metrics;
use super::proxies::TrustedProxies;
use crate::server::service::Service;

pub(crate) struct App {
    pub(super) service: Arc<Service>,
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
        trusted_proxies: Vec<ipnet::IpNet>,
        code_libraries: Option<CodeLibraries>,
        registry: prometheus::Registry,
        shutdown: CancellationToken,
    ) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            service,
            proxies: TrustedProxies(trusted_proxies),
            code_libraries,
            metrics: Metrics::new(registry)?,
            budgets: Budgets::new(),
            shutdown,
        }))
    }
}
