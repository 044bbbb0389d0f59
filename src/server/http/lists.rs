//! Addresses take turns at the routes whose cost grows with what is stored, such as standings.
//!
//! A turn lasts until the reply is built. So a request that waits holds no rows, and however many
//! requests one address sends, a move finds only a few of them ahead of it.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::routing::MethodRouter;

use super::app::App;
use super::reply::Reply;
use crate::server::access::{ClientAddress, Turns};
use crate::server::store::READ_CONNECTIONS;
use crate::util::threads::cores;

pub(super) struct ListTurns(Arc<Turns>);

impl ListTurns {
    pub fn new() -> Self {
        // One address gets at most half of the cores, so that a move need not wait for a core.
        let per_client = (cores() / 2).clamp(1, READ_CONNECTIONS / 2);
        Self(Arc::new(Turns::new(per_client, Turns::MAX_WAITING)))
    }

    /// Only the route's `GET` and `HEAD` requests take turns, because a slow upload would keep its
    /// turn for a long time.
    pub fn apply(&self, route: MethodRouter<Arc<App>>) -> MethodRouter<Arc<App>> {
        route.route_layer(from_fn_with_state(self.0.clone(), take_turn))
    }
}

async fn take_turn(
    State(turns): State<Arc<Turns>>,
    client: ClientAddress,
    request: Request,
    next: Next,
) -> Reply {
    let is_read = request.method().is_safe();
    let _turn = if is_read { Some(turns.wait(Some(client)).await?) } else { None };
    Ok(next.run(request).await)
}
