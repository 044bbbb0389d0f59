//! The HTTP API and the pages.

mod accept;
mod body;
mod front;
mod gate;
mod metrics;
mod params;
mod picture;
mod problem;
mod reply;
mod routes;
mod spec;
mod wire;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

pub(crate) use self::accept::serve;
use self::body::BodyBudget;
pub(crate) use self::front::Front;
pub(crate) use self::gate::Gate;
use self::metrics::Metrics;
use crate::session::Host;

/// What every handler can reach.
pub(crate) struct App {
    host: Arc<Host>,
    gate: Gate,
    metrics: Metrics,
    body_budget: BodyBudget,
    shutdown: CancellationToken,
}

type AppState = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(
        host: Arc<Host>,
        gate: Gate,
        registry: prometheus::Registry,
        shutdown: CancellationToken,
    ) -> anyhow::Result<Arc<Self>> {
        let metrics = Metrics::new(registry)?;
        Ok(Arc::new(Self { host, gate, metrics, body_budget: BodyBudget::new(), shutdown }))
    }
}
