//! Ways of writing the spec that make generated clients easier to use. None changes what it means.

use utoipa::openapi::path::Operation;
use utoipa::openapi::schema::{AnyOf, ObjectBuilder};
use utoipa::openapi::security::SecurityRequirement;
use utoipa::openapi::{Components, Object, OpenApi, Ref, RefOr, Required, Schema, Type};

const TEXT_FORM: &str = " \
With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.";

pub(super) fn adjust_document(spec: &mut OpenApi) {
    spec.security = Some(optional_key());
    add_titles(spec.components.get_or_insert_default());
}

pub(super) fn adjust_operation(operation: &mut Operation) {
    describe_text_form(operation);
    inherit_optional_key(operation);
    describe_events(operation);
    accept_csv(operation);
    offer_zip_as_bytes(operation);
    make_body_optional(operation);
}

/// openapi-python-client names a variable after each schema, which clashes with a field of that
/// name, as in `Maps.maps`. It names the variable after the title instead, where there is one.
fn add_titles(components: &mut Components) {
    for (name, schema) in &mut components.schemas {
        if let RefOr::T(Schema::Object(object)) = schema
            && object.properties.contains_key(&name.to_lowercase())
        {
            object.title = Some(format!("{name}Reply"));
        }
    }
}

/// As a second media type, the picture would make the reply a union with text in typed clients.
fn describe_text_form(operation: &mut Operation) {
    let mut params = operation.parameters.iter().flatten();
    if params.any(|param| matches!(param, RefOr::T(param) if param.name == "format")) {
        for response in operation.responses.responses.values_mut() {
            if let RefOr::T(response) = response {
                response.description += TEXT_FORM;
            }
        }
    }
}

/// Some tools take the schema of an event stream to describe the whole text, and others one event.
fn describe_events(operation: &mut Operation) {
    let Some(RefOr::T(response)) = operation.responses.responses.get_mut("200") else { return };
    let Some(RefOr::T(stream)) = response.content.get_mut("text/event-stream") else { return };
    let text = || Object::with_type(Type::String);
    let mut data = text();
    data.content_media_type = "application/json".into();
    data.content_schema = Some(Box::new(Ref::from_schema_name("WatchEvent").into()));
    let event = ObjectBuilder::new().property("event", text()).property("data", data).build();
    let mut either = AnyOf::new();
    either.items = vec![event.into(), text().into()];
    stream.schema = Some(Schema::AnyOf(either).into());
}

fn optional_key() -> Vec<SecurityRequirement> {
    vec![SecurityRequirement::default(), SecurityRequirement::new("bearer", [""; 0])]
}

/// Generators demand a key for every route that lists one, even as optional. So a route where it is
/// optional lists nothing, and inherits that from the document.
fn inherit_optional_key(operation: &mut Operation) {
    operation.security = match operation.security.take() {
        None => Some(Vec::new()),
        Some(choices) => (choices != optional_key()).then_some(choices),
    };
}

/// A route that takes a file ignores its media type, and most such files are CSV.
fn accept_csv(operation: &mut Operation) {
    if let Some(RefOr::T(body)) = &mut operation.request_body
        && let Some(file) = body.content.get("application/octet-stream").cloned()
    {
        body.content.insert("text/csv".into(), file);
    }
}

/// openapi-python-client drops a reply whose only media type is one that it does not know.
fn offer_zip_as_bytes(operation: &mut Operation) {
    for response in operation.responses.responses.values_mut() {
        if let RefOr::T(response) = response
            && let Some(zip) = response.content.get("application/zip").cloned()
        {
            response.content.insert("application/octet-stream".into(), zip);
        }
    }
}

/// Marks the bodies that a request may leave out. Declaring such a body as an `Option` would make
/// its schema a union with null.
fn make_body_optional(operation: &mut Operation) {
    let can_do_without = matches!(
        operation.operation_id.as_deref(),
        Some("create_session" | "run_autopilot" | "get_hint" | "rejudge")
    );
    if let Some(RefOr::T(body)) = operation.request_body.as_mut().filter(|_| can_do_without) {
        body.required = Some(Required::False);
    }
}
