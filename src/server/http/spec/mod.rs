//! The OpenAPI document: what the routes declare, completed with what they all share.

mod contest_examples;
mod examples;
mod generators;
mod params;
mod player_examples;
mod program_examples;
mod samples;
mod values;

use utoipa::ToSchema;
use utoipa::openapi::path::{Operation, ParameterIn};
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{
    Components, Content, Header, Info, Object, OpenApi, PathItem, Ref, RefOr, Response, Schema,
    Type,
};

pub(super) use self::params::*;
use super::problem::{self, ProblemBody};
use crate::wire::Code;

const DESCRIPTION: &str = "\
Find the control room in a hidden maze, and get back before the alarm.

Replies may gain fields. `reason`, `code`, `goal` and the names of generators and strategies may \
gain values. Bodies are read whatever their `Content-Type`. A 4xx changes nothing. After a 503 or \
no reply, a request was stored whole or not at all: send it again with `turn`.";

/// Names for the routes to refer to. [`split_state`] gives them their schemas.
#[derive(ToSchema)]
pub(super) struct WatchState;
#[derive(ToSchema)]
pub(super) struct AutopilotState;

/// A file's bytes, as they are.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "only the derive reads the field")]
pub(super) struct File(Vec<u8>);

pub(super) fn to_yaml(mut spec: OpenApi) -> String {
    // The version of the API, which no release changes.
    spec.info = Info::new("Labyrinth", "1");
    spec.info.description = Some(DESCRIPTION.into());
    let components = spec.components.get_or_insert_default();
    split_state(components);
    components.schemas.insert("Problem".into(), <ProblemBody as utoipa::PartialSchema>::schema());
    values::describe_fields(components);
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(
        "The server's access key, where it has one, a player's key, the admin key, or the judges' key.",
    ));
    components.add_security_scheme("bearer", SecurityScheme::Http(bearer.build()));
    for PathItem { get, post, patch, delete, .. } in spec.paths.paths.values_mut() {
        for operation in [get, post, patch, delete].into_iter().flatten() {
            add_problems(operation, components);
            generators::adjust_operation(operation);
            examples::add(operation);
            values::describe_parameters(operation);
        }
    }
    generators::adjust_document(&mut spec);
    let yaml = spec.to_yaml().expect("the spec is plain data");
    // A reader of YAML 1.1 would take the bare time for a date, where the schema wants a string.
    let time = samples::time();
    yaml.replace(&format!("_at: {time}"), &format!("_at: '{time}'"))
}

/// One type writes four kinds of state, and generated clients do best with a plain object for each.
fn split_state(components: &mut Components) {
    let Some(RefOr::T(Schema::Object(whole))) = components.schemas.remove("State") else { return };
    let kinds: [(&str, &str, &[&str]); 4] = [
        ("State", "A game as its player sees it.", &["played", "notes"]),
        ("WatchState", "A game as a spectator sees it.", &["id", "played", "notes"]),
        ("AutopilotState", "A game, and the moves that the autopilot just made.", &["notes"]),
        ("WatchEvent", "A game, and the moves and notes since the event before.", &["id"]),
    ];
    for (name, description, absent) in kinds {
        let mut kind = whole.clone();
        kind.description = Some(description.into());
        kind.properties.retain(|field, _| !absent.contains(&field.as_str()));
        kind.required.retain(|field| !absent.contains(&field.as_str()));
        components.schemas.insert(name.into(), kind.into());
    }
}

/// Fills in the statuses that the route lists, and adds those that follow from its shape.
fn add_problems(operation: &mut Operation, components: &mut Components) {
    let has_param = |place: ParameterIn| {
        let mut params = operation.parameters.iter().flatten();
        params.any(|param| matches!(param, RefOr::T(param) if param.parameter_in == place))
    };
    let mut statuses = vec![405, 500, 503];
    statuses.extend(
        operation.responses.responses.keys().filter_map(|status| status.parse::<u16>().ok()),
    );
    statuses.extend(operation.security.iter().flat_map(|_| [401, 403, 429]));
    statuses.extend(has_param(ParameterIn::Path).then_some(404));
    statuses.extend(has_param(ParameterIn::Query).then_some(422));
    statuses.extend(operation.request_body.iter().flat_map(|_| [400, 408, 413, 415, 422]));
    for status in statuses.into_iter().filter(|&status| status >= 400) {
        let name = format!("Problem{status}");
        operation
            .responses
            .responses
            .insert(status.to_string(), Ref::from_response_name(&name).into());
        components.responses.insert(name, problem_response(status).into());
    }
}

fn problem_response(status: u16) -> Response {
    let codes: Vec<Code> =
        Code::ALL.iter().copied().filter(|&code| problem::status(code) == status).collect();
    let names: Vec<String> = codes.iter().map(|code| format!("`{code}`")).collect();
    let mut content = Content::new(Some(Ref::from_schema_name("Problem")));
    content.example = Some(examples::problem(codes[0]));
    let mut response = Response::new(names.join(", "));
    response.content.insert(problem::MEDIA_TYPE.into(), content.into());
    if matches!(codes[0], Code::RateLimited | Code::Unavailable) {
        let mut header = Header::new(Object::with_type(Type::Integer));
        header.description = Some("Seconds to wait.".into());
        response.headers.insert("Retry-After".into(), header.into());
    }
    response
}
