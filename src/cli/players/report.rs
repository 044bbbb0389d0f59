//! What an import did, in words.

use crate::server::class_list::Field;
use crate::util::quoting::quote;
use crate::wire::{Difference, ImportReport, ImportedPerson};

pub(super) fn report(report: &ImportReport) -> Vec<String> {
    let columns = Field::ALL.iter().filter_map(|field| {
        report.columns.get(field.name()).map(|heading| format!("{field} from {}", quote(heading)))
    });
    let mut lines = vec![format!("columns: {}", columns.collect::<Vec<_>>().join(", "))];
    lines.extend(report.encoding.as_ref().map(|encoding| match &report.accented_name {
        Some(name) => format!("encoding: {encoding}; if \"{name}\" is misspelt, give --encoding"),
        None => format!("encoding: {encoding}"),
    }));
    for row in &report.skipped {
        lines.push(format!("line {}: skipped \"{}\", which is not a student", row.line, row.text));
    }
    lines.extend(report.people.iter().flat_map(|person| remarks(person, report.updated)));

    let ImportReport { new, unchanged, different, updated, .. } = *report;
    let is_dry_run = report.csv.is_none();
    lines.push(format!("{new} new, {unchanged} unchanged, {different} different"));
    let closing = [
        (is_dry_run, "this was a dry run, so nothing was changed"),
        (
            !is_dry_run && different > 0 && !updated,
            "to apply the differences, import again with --update",
        ),
        (!is_dry_run && new > 0, "the new keys are shown only this once"),
    ];
    lines.extend(closing.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line.into()));
    lines
}

fn remarks(person: &ImportedPerson, is_updated: bool) -> Vec<String> {
    let details = &person.details;
    let name =
        details.full_name.as_ref().or(details.student_id.as_ref()).map_or("", String::as_str);
    let player = person.player.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    let differences = person.differences.iter().map(|Difference { field, stored, listed }| {
        let field = field.replace('_', " ");
        let stored = stored.as_ref().map_or("none".into(), |it| format!("\"{it}\""));
        match is_updated {
            true => format!("{field} changed from {stored} to \"{listed}\""),
            false => format!("{field} {stored} on the server, \"{listed}\" in the list"),
        }
    });
    let filled = person
        .filled_in
        .iter()
        .map(|field| format!("gets the {} from the list", field.replace('_', " ")));
    let namesake = person
        .namesake
        .iter()
        .map(|other| format!("new, but has the same name as the player {other}"));
    let remarks = differences.chain(filled).chain(namesake);
    remarks.map(|remark| format!("line {}: {name}{player}: {remark}", person.line)).collect()
}
