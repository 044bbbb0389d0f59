//! The flags of every command that reads a class list or a gradebook.

use anyhow::{Context, anyhow};

use crate::client;
use crate::server::class_list::Field;
use crate::util::quoting::printable;
use crate::wire::{Code, Kind};

#[derive(clap::Args)]
pub(in crate::cli) struct ListFlags {
    /// Read a field from the column with this heading, or with no heading not at all; it may repeat
    /// [fields: name, first_name, last_name, email, student_id, group, handle]
    #[arg(long = "column", value_name = "FIELD=HEADING", value_parser = column)]
    columns: Vec<(Field, String)>,
    /// The file's encoding, such as windows-1250 [default: UTF-8, UTF-16 or Windows-1252]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl ListFlags {
    /// The flags as the parameters of a query.
    pub fn query(&self) -> String {
        let columns = self.columns.iter().map(|(field, it)| (format!("{field}_column"), it));
        let encoding = self.encoding.iter().map(|name| ("encoding".to_owned(), name));
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(columns.chain(encoding))
            .finish()
    }

    /// Words the server's refusal of a list, with the flag that may cure it.
    pub fn advise(error: anyhow::Error) -> anyhow::Error {
        let Some(problem) = client::problem(&error).filter(|it| it.is(Code::InvalidRequest)) else {
            return error;
        };
        let advice = match problem.kind {
            Some(Kind::ListColumns) => ". `--column FIELD=HEADING` chooses the column of a field",
            Some(Kind::ListEncoding) => ", or name its encoding with --encoding",
            Some(Kind::NeedsUpdate) => {
                ". If they are one person, `players import --update` accepts the row"
            }
            _ => "",
        };
        anyhow!("{}{advice}", printable(&problem.cause))
    }
}

fn column(text: &str) -> anyhow::Result<(Field, String)> {
    let (field, heading) = text.split_once('=').context("write it as in email=Correo")?;
    Ok((field.trim().parse()?, heading.into()))
}
