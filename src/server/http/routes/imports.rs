//! Class lists.

use encoding_rs::Encoding;
use utoipa::openapi::path::Parameter;

use crate::server::access::{ClientAddress, Host};
use crate::server::class_list::{ClassList, Field, ListOptions, MAX_FILE_BYTES};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::budgets;
use crate::server::http::query::{Pairs, Parameters, Parsed, Value, query};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::File;
use crate::server::players::ImportMode;
use crate::util::named::named_enum;
use crate::util::quoting::quote;
use crate::wire::{ImportReport, ListHeadings, Problem};

impl Value for &'static Encoding {
    fn read(_: &str, text: String) -> Result<Self, Problem> {
        Encoding::for_label_no_replacement(text.as_bytes()).ok_or_else(|| {
            Problem::invalid(format!(
                "unknown encoding {}; try one such as windows-1250, macintosh or shift_jis",
                quote(&text)
            ))
        })
    }
}

/// `encoding`, and one parameter such as `email_column` for each field.
impl Parameters for ListOptions {
    fn describe(_: &str, _: &str) -> Vec<Parameter> {
        let columns = Field::ALL.iter().flat_map(|field| {
            let description =
                format!("The heading of the column to read as `{field}`; empty for none.");
            Option::<String>::describe(&format!("{field}_column"), &description)
        });
        let description = "The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.";
        columns.chain(Option::<String>::describe("encoding", description)).collect()
    }

    fn take(_: &str, pairs: &mut Pairs) -> Result<Self, Problem> {
        let mut options =
            Self { encoding: Parameters::take("encoding", pairs)?, ..Self::default() };
        for &field in Field::ALL {
            let heading: Option<String> = Parameters::take(&format!("{field}_column"), pairs)?;
            options.columns.extend(heading.map(|heading| (field, heading)));
        }
        Ok(options)
    }
}

named_enum! {
    pub(super) enum Format as "format" {
        Csv = "csv",
        Json = "json",
    }
}

query! {
    pub(super) struct ImportQuery {
        /// `csv` (the default), or `json` for a report that also holds the CSV.
        format: Option<Parsed<Format>>,
        /// Changes nothing, and gives the report.
        dry_run: bool,
        /// Gives known players the name, e-mail and groups that the list has.
        update: bool,
        list: ListOptions,
    }
}

/// Import a class list
///
/// The body is the file as it was saved: CSV, `.xlsx` or `.ods`, of up to 8 MiB. A row that is bad
/// or in doubt stops the import before any change.
#[utoipa::path(
    post, path = "/v1/imports", tag = "host", params(ImportQuery), security(("bearer" = [])),
    request_body(content = inline(File), content_type = "application/octet-stream"),
    responses((status = 200, description = "The list with two more columns, `player` and `key`, or the report.",
        content((String = "text/csv"), (ImportReport = "application/json")))),
)]
pub(super) async fn import_players(
    app: AppState,
    host: Host,
    client: ClientAddress,
    ImportQuery { format, dry_run, update, list }: ImportQuery,
    body: Body<MAX_FILE_BYTES>,
) -> Reply {
    let list =
        app.service.sessions.on_worker(client, move || ClassList::read(&body.0, &list)).await??;
    let mode = ImportMode { updates: update, is_dry_run: dry_run };
    let reply = match (app.service.players.import(host, list, mode).await?, format) {
        (ImportReport { csv: Some(csv), .. }, None | Some(Parsed(Format::Csv))) => {
            reply::csv(csv.into(), "keys")
        }
        (report, _) => reply::json(&report),
    };
    // The keys are shown only once, so a full budget must not turn this reply away.
    Ok(budgets::exempt(reply))
}

query! {
    pub(super) struct HeadingsQuery {
        list: ListOptions,
    }
}

/// Read the headings of a class list
///
/// It answers even if none of them is known, so that the host can choose the columns.
#[utoipa::path(
    post, path = "/v1/imports/headings", tag = "host", params(HeadingsQuery), security(("bearer" = [])),
    request_body(content = inline(File), content_type = "application/octet-stream"),
    responses((status = 200, description = "The headings, from left to right.", body = ListHeadings)),
)]
pub(super) async fn read_headings(
    app: AppState,
    _: Host,
    client: ClientAddress,
    HeadingsQuery { list }: HeadingsQuery,
    body: Body<MAX_FILE_BYTES>,
) -> Reply {
    let read = move || ClassList::headings_of(&body.0, &list);
    let headings = app.service.sessions.on_worker(client, read).await??;
    Ok(reply::json(&ListHeadings { headings }))
}
