//! Groups of players, and keys for many players at once.

use qrcode::QrCode;
use qrcode::render::svg;

use crate::server::access::{ClientAddress, Host};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::budgets;
use crate::server::http::query::{Paging, query};
use crate::server::http::reply::{self, Reply};
use crate::wire::{
    GroupList, GroupRemoval, KeysRequest, NewKeys, Problem, QrCodes, QrCodesRequest,
};

const MAX_QR_CODES: usize = 100;
const MAX_QR_BYTES: usize = 512;

/// List the groups
#[utoipa::path(
    get, path = "/v1/groups", tag = "host", params(Paging), security(("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = GroupList)),
)]
pub(super) async fn list_groups(app: AppState, host: Host, Paging { page }: Paging) -> Reply {
    Ok(reply::json(&app.service.players.groups(host, page).await?))
}

query! {
    pub(super) struct RemovalQuery {
        /// The group to remove. It must be given.
        name: Option<String>,
        /// Changes nothing, and says who would be removed.
        dry_run: bool,
    }
}

/// Remove a group with its players
///
/// A player who is also in another group only leaves this one. After a 503 or no reply, some
/// players may be left, and the same request removes them.
#[utoipa::path(
    delete, path = "/v1/groups", tag = "host", params(RemovalQuery), security(("bearer" = [])),
    responses((status = 200, description = "Who was in the group.", body = GroupRemoval), (status = 404)),
)]
pub(super) async fn remove_group(
    app: AppState,
    host: Host,
    RemovalQuery { name, dry_run }: RemovalQuery,
) -> Reply {
    let name = name.ok_or_else(|| Problem::invalid("name the group to remove").in_field("name"))?;
    Ok(reply::json(&app.service.players.remove_group(host, name, dry_run).await?))
}

/// Give many players new keys
#[utoipa::path(
    post, path = "/v1/keys", tag = "host", request_body = KeysRequest, security(("bearer" = [])),
    responses((status = 200, description = "The new keys. The old ones have stopped working.", body = NewKeys), (status = 404)),
)]
pub(super) async fn replace_keys(app: AppState, host: Host, body: Body) -> Reply {
    let keys = app.service.players.replace_keys(host, body.json()?).await?;
    // The keys are shown only once, so a full budget must not turn this reply away.
    Ok(budgets::exempt(reply::json(&keys)))
}

/// Draw QR codes
///
/// They are for sign-in slips. The texts go in the body, as they hold keys, and none is stored.
#[utoipa::path(
    post, path = "/v1/qr-codes", tag = "host", request_body = QrCodesRequest, security(("bearer" = [])),
    responses((status = 200, description = "The codes, in the order of the texts.", body = QrCodes)),
)]
pub(super) async fn draw_qr_codes(
    app: AppState,
    _: Host,
    client: ClientAddress,
    body: Body,
) -> Reply {
    let QrCodesRequest { texts } = body.json()?;
    if texts.len() > MAX_QR_CODES || texts.iter().any(|text| text.len() > MAX_QR_BYTES) {
        let cause =
            format!("send at most {MAX_QR_CODES} texts, of up to {MAX_QR_BYTES} bytes each");
        return Err(Problem::invalid(cause).in_field("texts"));
    }
    let draw = move || texts.iter().map(|text| qr_code(text)).collect::<Result<_, _>>();
    let svgs = app.service.sessions.on_worker(client, draw).await??;
    Ok(reply::json(&QrCodes { svgs }))
}

fn qr_code(text: &str) -> Result<String, Problem> {
    let code = QrCode::new(text).map_err(Problem::invalid)?;
    Ok(code.render::<svg::Color>().module_dimensions(4, 4).build())
}
