//! gzip, for the routes whose replies are large: pages, assets and records.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::MethodRouter;
use http_body_util::BodyExt;
use tower::{Service, service_fn};
use tower_http::CompressionLevel;
use tower_http::compression::Compression;

use super::app::App;
use super::negotiation::accepts_gzip;
use crate::server::access::{ClientAddress, Shares};

/// A compressor takes about 300 KiB until its reply has been read. If none is free, the reply is
/// sent uncompressed.
const MAX_COMPRESSORS: usize = 40;

pub(super) struct Compressors(Shares);

impl Compressors {
    pub fn new() -> Self {
        Self(Shares::new(MAX_COMPRESSORS))
    }

    pub fn apply(&self, route: MethodRouter<Arc<App>>) -> MethodRouter<Arc<App>> {
        route.route_layer(from_fn_with_state(self.0.clone(), compress))
    }
}

async fn compress(
    State(free): State<Shares>,
    client: ClientAddress,
    request: Request,
    next: Next,
) -> Response {
    let accepts_gzip = accepts_gzip(request.headers());
    // A compressor is taken only once the reply is ready, so a request that waits holds none.
    let response = next.run(request).await;
    let compressor = accepts_gzip.then(|| free.take(client, 1)).flatten();

    // The client's own header is not passed on: `Compression` would answer some with a 406.
    let encoding = if compressor.is_some() { "gzip" } else { "identity" };
    let mut request = Request::new(response);
    request.headers_mut().insert(header::ACCEPT_ENCODING, HeaderValue::from_static(encoding));
    let ready =
        service_fn(async |request: Request<Response>| Ok::<_, Infallible>(request.into_body()));
    let Ok(response) =
        Compression::new(ready).quality(CompressionLevel::Fastest).call(request).await;

    match compressor.filter(|_| response.headers().contains_key(header::CONTENT_ENCODING)) {
        None => response.map(Body::new),
        Some(compressor) => response.map(|body| {
            Body::new(body.map_frame(move |frame| {
                let _held_until_the_body_is_dropped = &compressor;
                frame
            }))
        }),
    }
}
