//! `labyrinth healthcheck`

use std::time::Duration;

use anyhow::Context;

use super::{Outcome, complain, print};
use crate::server::ListenFlag;

const TIMEOUT: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    listen: ListenFlag,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Outcome> {
    let address = args.listen.local_address()?;
    let agent =
        ureq::Agent::config_builder().proxy(None).timeout_global(Some(TIMEOUT)).build().new_agent();
    let reply = agent.get(format!("http://{address}/readyz")).call();
    match reply.with_context(|| format!("the server at {address} is not ready")) {
        Ok(_) => print("ready").map(|()| Outcome::Success),
        Err(error) => {
            complain(&error);
            Ok(Outcome::Failure)
        }
    }
}
