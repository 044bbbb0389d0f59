//! Query parameters. [`query!`] declares each once: for the spec, for reading it, and for the
//! refusal that lists what a route takes.

use std::str::FromStr;

use axum::extract::Query;
use axum::http::Uri;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::{KnownFormat, ObjectBuilder, RefOr, Required, SchemaFormat, Type};

use crate::server::store::Page;
use crate::util::quoting::quote;
use crate::wire::{Problem, named};

/// Declares a struct that a route can take as an argument, and name in its `params(…)`.
///
/// A field is one parameter, which the field's comment describes. Its type is `bool`, or an
/// `Option` of a [`Value`]. A field may also be a [`Page`] or another such struct, which stands
/// for all of its parameters.
macro_rules! query {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[doc = $doc:literal])* $field_vis:vis $field:ident: $type:ty,)+
        }
    ) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[doc = $doc])* $field_vis $field: $type,)+
        }

        const _: () = {
            use utoipa::openapi::path::{Parameter, ParameterIn};
            use $crate::server::http::query::{Pairs, Parameters, read};
            use $crate::wire::Problem;

            impl Parameters for $name {
                fn describe(_: &str, _: &str) -> Vec<Parameter> {
                    [$(<$type>::describe(stringify!($field), concat!($($doc),*))),+].concat()
                }

                fn take(_: &str, pairs: &mut Pairs) -> Result<Self, Problem> {
                    Ok(Self { $($field: Parameters::take(stringify!($field), pairs)?,)+ })
                }
            }

            impl utoipa::IntoParams for $name {
                fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
                    Self::describe("", "")
                }
            }

            impl<S: Sync> axum::extract::FromRequestParts<S> for $name {
                type Rejection = Problem;

                async fn from_request_parts(
                    parts: &mut axum::http::request::Parts,
                    _: &S,
                ) -> Result<Self, Problem> {
                    read(&parts.uri, "")
                }
            }
        };
    };
}

pub(super) use query;

/// The names and values that have not been taken yet. Of a repeated name, the last value counts.
pub(super) struct Pairs(Vec<(String, String)>);

/// The type of a field of a [`query!`] struct. `name` and `description` are those of the field.
pub(super) trait Parameters: Sized {
    fn describe(name: &str, description: &str) -> Vec<Parameter>;

    fn take(name: &str, pairs: &mut Pairs) -> Result<Self, Problem>;
}

/// What one parameter can hold.
pub(super) trait Value: Sized {
    fn schema() -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::String)
    }

    fn read(name: &str, text: String) -> Result<Self, Problem>;
}

/// Reads a query, and refuses a parameter that `T` does not have. `remark` ends that refusal.
pub(super) fn read<T: Parameters>(uri: &Uri, remark: &str) -> Result<T, Problem> {
    let mut pairs = Pairs(Query::try_from_uri(uri).map_err(Problem::invalid)?.0);
    let query = T::take("", &mut pairs)?;
    let Some((unknown, _)) = pairs.0.first() else { return Ok(query) };
    let mut names: Vec<_> = T::describe("", "").into_iter().map(|it| it.name).collect();
    let last = names.pop().unwrap_or_default();
    let known = if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) };
    let unknown = quote(unknown);
    Err(Problem::invalid(format!(
        "unknown query parameter {unknown}; this route takes {known}{remark}"
    )))
}

impl<T: Value> Parameters for Option<T> {
    fn describe(name: &str, description: &str) -> Vec<Parameter> {
        let parameter = ParameterBuilder::new()
            .name(name)
            .parameter_in(ParameterIn::Query)
            .description(Some(description.trim()))
            .required(Required::False)
            .schema(Some(RefOr::T(T::schema().build().into())));
        vec![parameter.build()]
    }

    fn take(name: &str, pairs: &mut Pairs) -> Result<Self, Problem> {
        let last = pairs.0.extract_if(.., |(each, _)| each == name).last();
        last.map(|(_, text)| T::read(name, text).map_err(|it| it.in_field(name))).transpose()
    }
}

/// It is false if it is absent.
impl Parameters for bool {
    fn describe(name: &str, description: &str) -> Vec<Parameter> {
        Option::<Self>::describe(name, description)
    }

    fn take(name: &str, pairs: &mut Pairs) -> Result<Self, Problem> {
        Ok(<Option<Self> as Parameters>::take(name, pairs)?.unwrap_or(false))
    }
}

impl Value for bool {
    fn schema() -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::Boolean)
    }

    fn read(name: &str, text: String) -> Result<Self, Problem> {
        let refusal =
            |_| Problem::invalid(format!("{name} is true or false, not {}", quote(&text)));
        text.to_ascii_lowercase().parse().map_err(refusal)
    }
}

impl Value for String {
    fn read(_: &str, text: String) -> Result<Self, Problem> {
        Ok(text)
    }
}

/// A value that its type parses, such as the name of an enum's variant.
pub(super) struct Parsed<T>(pub T);

impl<T: FromStr<Err: ToString>> Value for Parsed<T> {
    fn read(_: &str, text: String) -> Result<Self, Problem> {
        named(&text).map(Self)
    }
}

/// A whole number from `MIN` to `MAX`.
pub(super) struct Number<const MIN: u64, const MAX: u64>(pub u64);

impl<const MIN: u64, const MAX: u64> Value for Number<MIN, MAX> {
    fn schema() -> ObjectBuilder {
        let format = if MAX > u32::MAX.into() { KnownFormat::Int64 } else { KnownFormat::Int32 };
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .format(Some(SchemaFormat::KnownFormat(format)))
            .minimum(Some(MIN))
            .maximum((MAX < u32::MAX.into()).then_some(MAX))
    }

    fn read(name: &str, text: String) -> Result<Self, Problem> {
        text.parse().ok().filter(|number| (MIN..=MAX).contains(number)).map(Self).ok_or_else(|| {
            let text = quote(&text);
            Problem::invalid(format!(
                "{name} must be a whole number from {MIN} to {MAX}, not {text}"
            ))
        })
    }
}

/// A number above 0 and up to `MAX`, which may have decimals.
pub(super) struct Positive<const MAX: u32>(pub f64);

impl<const MAX: u32> Value for Positive<MAX> {
    fn schema() -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::Number).exclusive_minimum(Some(0)).maximum(Some(MAX))
    }

    fn read(name: &str, text: String) -> Result<Self, Problem> {
        text.parse().ok().filter(|&it| 0.0 < it && it <= f64::from(MAX)).map(Self).ok_or_else(
            || {
                let text = quote(&text);
                Problem::invalid(format!(
                    "{name} must be a number above 0 and up to {MAX}, not {text}"
                ))
            },
        )
    }
}

query! {
    struct PageBounds {
        /// The most entries to give; 50 if absent.
        limit: Option<Number<1, 1000>>,
        /// How many to skip first.
        offset: Option<Number<0, { u32::MAX as u64 }>>,
    }
}

impl Parameters for Page {
    fn describe(name: &str, description: &str) -> Vec<Parameter> {
        PageBounds::describe(name, description)
    }

    fn take(name: &str, pairs: &mut Pairs) -> Result<Self, Problem> {
        let PageBounds { limit, offset } = PageBounds::take(name, pairs)?;
        let (limit, offset) = (limit.map_or(50, |it| it.0), offset.map_or(0, |it| it.0));
        Ok(Self { limit: limit as u32, offset: offset as u32 })
    }
}

query! {
    /// The query of a list that has no filter.
    pub(super) struct Paging {
        pub page: Page,
    }
}
