//! The values that fields can have, where the wire types declare only text.
//!
//! The server reads most names in any letter case and in several spellings, so its requests hold
//! plain strings. The spec offers typed clients the one spelling that replies use.

use serde_json::Value;
use utoipa::openapi::path::Operation;
use utoipa::openapi::schema::{AnyOf, ArrayItems, OneOf, SchemaType};
use utoipa::openapi::{Components, KnownFormat, Object, Ref, RefOr, Schema, SchemaFormat, Type};

use crate::autopilot::{Goal, Strategy};
use crate::game::{Mode, Reason, Status, Walls};
use crate::maze::{Direction, Generator};
use crate::record::Forfeit;
use crate::wire::{Code, ContestState, Entry, Extent, Kind, ProgramState, WhyLeft};

/// The sets that never grow. Each is an enum with this name.
const CLOSED_SETS: [(&str, &[&str]); 8] = [
    ("ContestState", ContestState::NAMES),
    ("Direction", Direction::NAMES),
    ("Entry", Entry::NAMES),
    ("Mode", Mode::NAMES),
    ("ProgramState", ProgramState::NAMES),
    ("Status", Status::NAMES),
    ("View", Extent::NAMES),
    ("Walls", Walls::NAMES),
];

/// The enum for a field of this schema, or for a parameter of this operation.
fn closed_set(owner: &str, field: &str) -> Option<&'static str> {
    Some(match (owner, field) {
        ("Contest" | "Entrant", "state") => "ContestState",
        ("Run" | "Submission" | "list_submissions", "state") => "ProgramState",
        (_, "direction" | "directions" | "played") => "Direction",
        (_, "entry") => "Entry",
        (_, "mode") => "Mode",
        (_, "status") => "Status",
        (_, "walls") => "Walls",
        _ => return None,
    })
}

/// The values known so far of a set that may grow.
fn open_set(owner: &str, field: &str) -> Option<Vec<&'static str>> {
    Some(match (owner, field) {
        ("LeftRow", "reason") => WhyLeft::NAMES.into(),
        ("Problem", "code") => Code::NAMES.into(),
        ("Problem", "kind") => Kind::NAMES.into(),
        (_, "generator") => Generator::NAMES.into(),
        (_, "goal") => Goal::NAMES.into(),
        (_, "reason") => [Reason::NAMES, Forfeit::NAMES].concat(),
        (_, "strategy") => Strategy::NAMES.into(),
        _ => return None,
    })
}

pub(super) fn describe_fields(components: &mut Components) {
    for (owner, schema) in &mut components.schemas {
        describe_fields_of(owner, schema);
    }
    for (name, values) in CLOSED_SETS {
        let enum_values = Some(values.iter().copied().map(Value::from).collect());
        let mut schema = Object::with_type(Type::String);
        schema.enum_values = enum_values;
        components.schemas.insert(name.into(), schema.into());
    }
}

pub(super) fn describe_parameters(operation: &mut Operation) {
    let owner = operation.operation_id.as_deref().unwrap_or_default();
    for parameter in operation.parameters.iter_mut().flatten() {
        let RefOr::T(parameter) = parameter else { continue };
        let set = if parameter.name == "view" {
            Some("View")
        } else {
            closed_set(owner, &parameter.name)
        };
        if let (Some(set), Some(schema)) = (set, &mut parameter.schema) {
            refer_to(set, schema);
        }
    }
}

fn describe_fields_of(owner: &str, schema: &mut RefOr<Schema>) {
    match schema {
        RefOr::T(Schema::AllOf(all)) => {
            all.items.iter_mut().for_each(|part| describe_fields_of(owner, part));
        }
        RefOr::T(Schema::Object(object)) => {
            for (field, schema) in &mut object.properties {
                describe_field(owner, field, schema);
            }
        }
        _ => {}
    }
}

fn describe_field(owner: &str, field: &str, schema: &mut RefOr<Schema>) {
    if let Some(set) = closed_set(owner, field) {
        return refer_to(set, schema);
    }
    let RefOr::T(Schema::Object(text)) = schema else { return };
    match (owner, field, open_set(owner, field)) {
        (_, _, Some(known)) => list_known(&known, text),
        ("SessionRequest", "seed", _) => *schema = or_else(Object::with_type(Type::Integer), text),
        // The text may be `now`. Generated clients need a choice of its own for their type of time.
        ("ContestChanges", "opens_at" | "closes_at", _) => {
            let mut time = Object::with_type(Type::String);
            time.format = Some(SchemaFormat::KnownFormat(KnownFormat::DateTime));
            *schema = or_else(time, text);
        }
        _ => {}
    }
}

/// Replaces a string, or the strings of a list, with a reference to the enum named `set`. Any other
/// type is left as it is.
fn refer_to(set: &str, schema: &mut RefOr<Schema>) {
    let mut reference = Ref::from_schema_name(set);
    match schema {
        RefOr::T(Schema::Array(list)) => {
            if let ArrayItems::RefOrSchema(item) = &mut list.items {
                refer_to(set, item);
            }
        }
        RefOr::T(Schema::Object(text)) if text.schema_type == Type::String.into() => {
            reference.description = text.description.take().unwrap_or_default();
            *schema = reference.into();
        }
        RefOr::T(Schema::Object(text)) if text.schema_type == text_or_null() => {
            let mut choice = OneOf::new();
            choice.items = vec![reference.into(), Object::with_type(Type::Null).into()];
            choice.description = text.description.take();
            *schema = Schema::OneOf(choice).into();
        }
        _ => {}
    }
}

fn text_or_null() -> SchemaType {
    SchemaType::from_iter([Type::String, Type::Null])
}

fn list_known(known: &[&str], text: &mut Object) {
    let description = text.description.get_or_insert_default();
    let quoted: Vec<String> = known.iter().map(|name| format!("`{name}`")).collect();
    if !quoted.iter().all(|name| description.contains(name)) {
        *description += &format!("\n\nThe values so far are {}.", quoted.join(", "));
    }
    text.examples = known.iter().copied().map(Value::from).collect();
}

/// A schema that allows `first` beside what `second` allows. It takes over the latter's description.
fn or_else(first: Object, second: &mut Object) -> RefOr<Schema> {
    let mut choice = AnyOf::new();
    choice.description = second.description.take();
    choice.items = vec![first.into(), second.clone().into()];
    Schema::AnyOf(choice).into()
}
