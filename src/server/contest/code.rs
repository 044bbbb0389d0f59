//! The settings that only a code contest has.

use std::time::Duration;

use super::Contests;
use crate::server::store::CodeTerms;
use crate::util::clock::{Millis, duration, millis};
use crate::util::quoting::quote;
use crate::wire::{Code, ContestRequest, Entry, Kind, Problem, named_or_default};

const DEFAULT_BOT_TIME: &str = "10s";
const MIN_BOT_TIME: Duration = Duration::from_secs(1);
pub(super) const MAX_BOT_TIME: Duration = Duration::from_secs(600);

impl Contests {
    /// Gives `None` for a contest whose players play the games themselves.
    pub(super) async fn code_terms(
        &self,
        request: &ContestRequest,
    ) -> Result<Option<CodeTerms>, Problem> {
        let languages = request.languages.clone().filter(|names| !names.is_empty());
        if named_or_default::<Entry>(request.entry.clone())? == Entry::Play {
            return match (&request.bot_time, languages) {
                (Some(_), _) => Err(only_for_code("bot_time")),
                (_, Some(_)) => Err(only_for_code("languages")),
                _ => Ok(None),
            };
        }
        let bot_time = bot_time(request.bot_time.as_deref(), MAX_BOT_TIME)?;
        let offered = self.offered_languages().await?;
        if offered.is_empty() {
            let cause = "a code contest needs a judge, and none has ever connected to this server; \
                start the server with --judge";
            return Err(Code::NoJudge.because(cause));
        }
        let Some(wanted) = languages else {
            return Ok(Some(CodeTerms { bot_time, languages: None }));
        };
        for name in &wanted {
            check_language(name, &offered, "the judges offer")
                .map_err(|it| it.in_field("languages"))?;
        }
        let languages = offered.into_iter().filter(|name| wanted.contains(name)).collect();
        Ok(Some(CodeTerms { bot_time, languages: Some(languages) }))
    }

    /// Refuses a language that no judge has ever offered.
    pub(in crate::server) async fn check_offered(&self, language: &str) -> Result<(), Problem> {
        check_language(language, &self.offered_languages().await?, "the judges offer")
    }

    async fn offered_languages(&self) -> Result<Vec<String>, Problem> {
        Ok(self.store.languages().await?.into_iter().map(|language| language.name).collect())
    }
}

/// `who_allows` begins the clause that lists the allowed languages.
pub(in crate::server) fn check_language(
    language: &str,
    allowed: &[String],
    who_allows: &str,
) -> Result<(), Problem> {
    if allowed.iter().any(|each| each == language) {
        return Ok(());
    }
    let (language, allowed) = (quote(language), allowed.join(", "));
    let cause = format!("the language {language} cannot be used here; {who_allows} {allowed}");
    Err(Problem::invalid(cause).of_kind(Kind::UnknownLanguage).in_field("language"))
}

/// Reads the time that a bot has for each game.
pub(in crate::server) fn bot_time(text: Option<&str>, most: Duration) -> Result<Millis, Problem> {
    let text = text.unwrap_or(DEFAULT_BOT_TIME);
    match duration(text) {
        Ok(time) if (MIN_BOT_TIME..=most).contains(&time) => Ok(millis(time)),
        _ => {
            let (most, text) = (humantime::format_duration(most), quote(text));
            let cause =
                format!("bot_time must be a time from 1s to {most} with its unit, not {text}");
            Err(Problem::invalid(cause).in_field("bot_time"))
        }
    }
}

pub(super) fn only_for_code(field: &str) -> Problem {
    Problem::invalid(format!("only a code contest has {field}")).in_field(field)
}
