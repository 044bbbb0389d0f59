//! What the HTTP layer counts.

use std::time::Duration;

use axum::http::StatusCode;
use prometheus::{
    HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, Result, TextEncoder,
};

use crate::server::session::register;

const BUCKETS: [f64; 10] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5, 10.0];

pub(super) struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    durations: HistogramVec,
    pub connections: IntGauge,
}

impl Metrics {
    pub fn new(registry: Registry) -> Result<Self> {
        let requests = Opts::new("http_requests_total", "Requests answered.");
        let durations =
            HistogramOpts::new("http_request_duration_seconds", "The time until a reply began.");
        Ok(Self {
            requests: register(
                &registry,
                IntCounterVec::new(requests, &["method", "route", "status"])?,
            )?,
            durations: register(
                &registry,
                HistogramVec::new(durations.buckets(BUCKETS.into()), &["route"])?,
            )?,
            connections: register(
                &registry,
                IntGauge::new("http_connections", "Open connections.")?,
            )?,
            registry,
        })
    }

    pub fn count(&self, method: &str, route: &str, status: StatusCode, took: Duration) {
        self.requests.with_label_values(&[method, route, status.as_str()]).inc();
        self.durations.with_label_values(&[route]).observe(took.as_secs_f64());
    }

    pub fn to_text(&self) -> String {
        TextEncoder::new()
            .encode_to_string(&self.registry.gather())
            .expect("every family has a metric")
    }
}
