//! What the host does with submissions.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::{Submissions, no_submission};
use crate::server::access::{ClientAddress, Host};
use crate::server::store::{CountedSource, RowId, SubmissionKey};
use crate::wire::{ContestName, Problem, Rejudge, RejudgeRequest};

type Archive = ZipWriter<Cursor<Vec<u8>>>;

const IN_MEMORY: &str = "the names differ, and writing to memory cannot fail";

impl Submissions {
    /// Removes the submission with its games, which gives its attempt back.
    pub async fn remove(&self, _: Host, name: &ContestName, id: RowId) -> Result<(), Problem> {
        let contest = self.contests.named(name).await?.id;
        let player = self.store.submission(contest, id).await?.ok_or_else(no_submission)?.player;
        let was_there = self.store.remove_submission(SubmissionKey { id, contest, player }).await?;
        // The player's next submission may have been waiting for this one.
        self.new_work.notify_waiters();
        if was_there { Ok(()) } else { Err(no_submission()) }
    }

    pub async fn rejudge(
        &self,
        _: Host,
        name: &ContestName,
        request: RejudgeRequest,
    ) -> Result<Rejudge, Problem> {
        let contest = self.contests.named(name).await?;
        let players = match request.player {
            Some(text) => vec![self.contests.find_player(&text).await?.id],
            None => self.store.players_to_rejudge(contest.id).await?,
        };
        let mut queued = 0;
        for player in players {
            let allowed = contest.attempts_with(self.store.grant(contest.id, player).await?);
            queued += self.store.rejudge(contest.id, player, allowed, self.sessions.now()).await?;
        }
        self.new_work.notify_waiters();
        Ok(Rejudge { queued })
    }

    /// A zip file with a folder for each player, which holds the program of their best attempt.
    pub async fn sources(
        &self,
        _: Host,
        client: ClientAddress,
        name: &ContestName,
    ) -> Result<Vec<u8>, Problem> {
        let contest = self.contests.named(name).await?;
        let (mut archive, mut after) = (Archive::new(Cursor::default()), 0);
        loop {
            let sources = self.store.counted_sources(contest.id, after).await?;
            let Some(last) = sources.last() else { break };
            after = last.player;
            let packing = self.sessions.on_worker(client, move || pack(archive, &sources));
            archive = packing.await?.expect(IN_MEMORY);
        }
        Ok(archive.finish().expect(IN_MEMORY).into_inner())
    }
}

fn pack(mut archive: Archive, sources: &[CountedSource]) -> ZipResult<Archive> {
    for CountedSource { player_name, extension, source, .. } in sources {
        archive
            .start_file(format!("{player_name}/bot.{extension}"), SimpleFileOptions::default())?;
        archive.write_all(source)?;
    }
    Ok(archive)
}
