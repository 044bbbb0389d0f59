//! The parameters of paths, as the spec describes them. `http::params` reads them.

#![expect(dead_code, reason = "only the derives read these fields")]

use utoipa::IntoParams;
use uuid::Uuid;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct IdParam {
    /// The session's `id`.
    id: Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct WatchIdParam {
    /// The session's `watch_id`.
    watch_id: Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct ContestParam {
    /// The contest's name, in any letter case.
    name: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct NameParam {
    /// The player's name, in any letter case.
    name: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct SubmissionParam {
    /// The submission's `id`.
    id: u64,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct RunParam {
    /// The run's `id`.
    id: Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct LeaseParam {
    /// The task's `lease`.
    lease: Uuid,
}
