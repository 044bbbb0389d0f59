//! The judges that are alive, and the languages that they offer.

use super::Submissions;
use crate::server::access::Judge;
use crate::server::store::LiveJudge;
use crate::util::clock::Millis;
use crate::util::quoting::quote;
use crate::wire::judge::{Heartbeat, HeartbeatReply, Language};
use crate::wire::{Languages, Problem, line_of_text};

/// A judge counts as alive, and keeps its leases, for this long after a heartbeat.
pub(super) const LEASE_TIME: Millis = 10_000;
const MAX_LANGUAGES: usize = 100;
const MAX_LEASES: usize = 1000;

impl Submissions {
    /// A heartbeat that offers no language says that its judge is stopping.
    pub async fn heartbeat(&self, _: Judge, beat: Heartbeat) -> Result<HeartbeatReply, Problem> {
        if beat.languages.len() > MAX_LANGUAGES || beat.leases.len() > MAX_LEASES {
            return Err(Problem::invalid(format!(
                "a judge has at most {MAX_LANGUAGES} languages and {MAX_LEASES} leases"
            )));
        }
        beat.languages.iter().try_for_each(check_offer)?;
        if beat.languages.is_empty() {
            self.store.forget_judge(beat.judge).await?;
            self.new_work.notify_waiters();
            return Ok(HeartbeatReply { lost: beat.leases });
        }
        self.store.greet_judge(beat.judge, beat.languages, self.sessions.now()).await?;
        let mut lost = Vec::new();
        for lease in beat.leases {
            if !self.store.renew_lease(lease, self.sessions.now() + LEASE_TIME).await? {
                lost.push(lease);
            }
        }
        Ok(HeartbeatReply { lost })
    }

    pub async fn languages(&self) -> Result<Languages, Problem> {
        let judges = self.live_judges().await?.len() as u64;
        Ok(Languages { languages: self.store.languages().await?, judges })
    }

    pub(super) async fn live_judges(&self) -> Result<Vec<LiveJudge>, Problem> {
        Ok(self.store.judges_seen_since(self.sessions.now() - LEASE_TIME).await?)
    }
}

/// A name goes into logs and pages, and an extension into the names of files.
fn check_offer(language: &Language) -> Result<(), Problem> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_+#-".contains(c);
    for word in [&language.name, &language.extension] {
        if !(1..=32).contains(&word.len()) || !word.chars().all(is_plain) {
            return Err(Problem::invalid(format!(
                "a language's name and extension have 1 to 32 letters, digits and _+#-, unlike {}",
                quote(word)
            )));
        }
    }
    line_of_text("a language's version", Some(language.version.clone())).map(drop)
}
