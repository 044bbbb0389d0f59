//! The HTTP API and the pages.

mod accept;
mod body;
mod front;

mod metrics;
mod params;
mod picture;
mod problem;
mod proxies;
mod reply;
mod routes;
mod spec;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

pub(crate) use self::accept::serve;
use self::body::BodyBudget;
pub(crate) use self::front::Front;
use self::metrics::Metrics;
use self::proxies::TrustedProxies;
use crate::service::Service;

/// What every handler can reach.
pub(crate) struct App {
    service: Arc<Service>,
    proxies: TrustedProxies,
    metrics: Metrics,
    body_budget: BodyBudget,
    shutdown: CancellationToken,
}

type AppState = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(
        service: Arc<Service>,
        trusted_proxies: Vec<ipnet::IpNet>,
        registry: prometheus::Registry,
        shutdown: CancellationToken,
    ) -> anyhow::Result<Arc<Self>> {
        let metrics = Metrics::new(registry)?;
        Ok(Arc::new(Self {
            service,
            proxies: TrustedProxies(trusted_proxies),
            metrics,
            body_budget: BodyBudget::new(),
            shutdown,
        }))
    }
}
