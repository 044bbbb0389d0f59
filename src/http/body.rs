//! The one reader of request bodies. It ignores `Content-Type`, as `curl -d` sends a wrong one.

use std::sync::Arc;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use bytes::Bytes;
use http_body_util::BodyExt;
use serde::de::{DeserializeOwned, IgnoredAny};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::App;
use crate::maze::decode;
use crate::wire::{Code, Problem};

const MAX_BYTES: usize = 512 << 10;
const DEADLINE: Duration = Duration::from_secs(8);
/// Bodies longer than this share one budget of memory while they arrive.
const SMALL: usize = 16 << 10;
const BUDGET: usize = 128 << 20;

pub(super) struct BodyBudget(Semaphore);

impl BodyBudget {
    pub fn new() -> Self {
        Self(Semaphore::new(BUDGET))
    }
}

pub(super) struct Body(pub Bytes);

impl FromRequest<Arc<App>> for Body {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        let reading = tokio::time::timeout(DEADLINE, read(request.into_body(), &app.body_budget));
        let too_slow = |_| {
            let seconds = DEADLINE.as_secs();
            Code::RequestTimeout
                .because(format!("the body took over {seconds} seconds; send it at once"))
        };
        reading.await.map_err(too_slow)?.map(Self)
    }
}

async fn read(mut body: axum::body::Body, budget: &BodyBudget) -> Result<Bytes, Problem> {
    let too_large = || Code::TooLarge.because("the body is over 512 KiB; send a smaller one");
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let mut shares: Vec<SemaphorePermit> = Vec::new();
    while let Some(frame) = body.frame().await {
        let broken =
            |_| Code::MalformedRequest.because("the body broke off, or its chunks are ill-formed");
        let Ok(data) = frame.map_err(broken)?.into_data() else { continue };
        if bytes.len() + data.len() > MAX_BYTES {
            return Err(too_large());
        }
        bytes.extend_from_slice(&data);
        while bytes.len() > (shares.len() + 1) * SMALL {
            let busy =
                |_| Code::Unavailable.because("too many large bodies are arriving; try again");
            shares.push(budget.0.try_acquire_many(SMALL as u32).map_err(busy)?);
        }
    }
    Ok(bytes.into())
}

impl Body {
    /// The body as a JSON object, which may be empty or `null`; `None` if it is some other text.
    pub fn json_or_text<T: DeserializeOwned + Default>(&self) -> Result<Option<T>, Problem> {
        let text = decode(&self.0);
        match text.trim() {
            "" | "null" => Ok(Some(T::default())),
            text if text.starts_with('{') => read_object(text).map(Some),
            text if text.starts_with(['[', '"'])
                && serde_json::from_str::<IgnoredAny>(text).is_ok() =>
            {
                Err(Code::InvalidRequest.because("a JSON body must be an object, such as {}"))
            }
            _ => Ok(None),
        }
    }

    pub fn json<T: DeserializeOwned + Default>(&self) -> Result<T, Problem> {
        let not_json =
            || Code::MalformedRequest.because("the body must be a JSON object, such as {}");
        self.json_or_text()?.ok_or_else(not_json)
    }

    /// A body that is not JSON.
    pub fn words(&self) -> Result<std::borrow::Cow<'_, str>, Problem> {
        let text = decode(&self.0);
        if text.trim_start().starts_with('[')
            || text.contains(|c: char| c.is_control() && !c.is_whitespace())
        {
            return Err(
                Code::MalformedRequest.because("the body is neither a JSON object nor plain words")
            );
        }
        Ok(text)
    }
}

fn read_object<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    serde_json::from_str(text).or_else(|_| {
        // Only a refusal pays for finding out what exactly is wrong.
        serde_json::from_str::<IgnoredAny>(text).map_err(|error| {
            Code::MalformedRequest.because(format!("the body is not valid JSON: {error}"))
        })?;
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(
            |error| {
                let plain = error
                    .to_string()
                    .replace("u32", "a whole number")
                    .replace("u64", "a whole number");
                Code::InvalidRequest.because(
                    plain.replace(char::is_control, " ").chars().take(400).collect::<String>(),
                )
            },
        )
    })
}
