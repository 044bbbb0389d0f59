//! Filling the grades into the teacher's own gradebook export.

use std::collections::{HashMap, HashSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;

use super::grading::two_decimals;
use super::{Contests, Grading, fields};
use crate::server::access::{ClientAddress, Host};
use crate::server::class_list::{ClassList, ListOptions, Person, Target};
use crate::server::players::identify;
use crate::server::spreadsheet::looks_like_formula;
use crate::server::store::{Contest, Entrant, Player};
use crate::util::clock::Millis;
use crate::util::matching::match_key;
use crate::util::quoting::quote;
use crate::wire::{ContestName, FilledGradebook, LeftRow, MissingPlayer, Problem, WhyLeft};

/// What Canvas and Moodle, Blackboard, and Brightspace write after the name of an assignment.
const AFTER_NAME: [&str; 3] = [" (", " [", " points grade"];
/// Brightspace requires this to be the last column.
const LAST_COLUMN: &str = "end-of-line indicator";

/// A gradebook export, and what to write into it.
pub(crate) struct Gradebook {
    pub file: Bytes,
    pub options: ListOptions,
    pub heading: String,
    pub grading: Grading,
}

impl Contests {
    pub async fn fill_gradebook(
        &self,
        _: Host,
        client: ClientAddress,
        name: &ContestName,
        gradebook: Gradebook,
    ) -> Result<FilledGradebook, Problem> {
        let contest = self.named(name).await?;
        let entrants = self.entrants(&contest).await?;
        let (players, now) = (self.store.all_players().await?, self.sessions.now());
        self.sessions
            .on_worker(client, move || gradebook.fill(&contest, &entrants, &players, now))
            .await?
    }
}

impl Gradebook {
    fn fill(
        self,
        contest: &Contest,
        entrants: &[Entrant],
        players: &[Player],
        now: Millis,
    ) -> Result<FilledGradebook, Problem> {
        let heading =
            fields::required_text("heading", self.heading).map_err(|it| it.in_field("heading"))?;
        let list = ClassList::read(&self.file, &self.options)?;
        let target = target(&list, &heading).map_err(|it| it.in_field("heading"))?;
        let matches = identify(&list.people, players, false)?;

        let by_id: HashMap<_, _> = entrants.iter().map(|it| (it.player.id, it)).collect();
        let (mut cells, mut left) = (HashMap::new(), Vec::new());
        for (person, player) in list.people.iter().zip(&matches) {
            let grade = player
                .ok_or(WhyLeft::NoPlayer)
                .and_then(|player| by_id.get(&player.id).ok_or(WhyLeft::NotAnEntrant))
                .and_then(|entrant| grade(contest, entrant, self.grading, now));
            for &line in &person.lines {
                match grade {
                    Ok(grade) => cells.extend([(line, two_decimals(grade))]),
                    Err(reason) => left.push(LeftRow { line, who: label(person), reason }),
                }
            }
        }
        let listed: HashSet<_> = matches.iter().flatten().map(|player| player.id).collect();
        let missing = entrants
            .iter()
            .filter(|it| !listed.contains(&it.player.id))
            .filter(|it| contest.is_for(&it.player) || it.has_result())
            .map(|Entrant { player, .. }| MissingPlayer {
                name: player.name.clone(),
                full_name: player.details.full_name.clone(),
            });
        Ok(FilledGradebook {
            file: STANDARD.encode(list.with_column(target, &cells)?),
            column: match target {
                Target::Existing(column) => list.headings[column].clone(),
                Target::New { heading, .. } => heading.into(),
            },
            added: matches!(target, Target::New { .. }),
            converted: list.encoding().is_none(),
            filled: cells.len(),
            left,
            skipped: list.skipped.clone(),
            missing: missing.collect(),
        })
    }
}

/// A player with no result gets 0 only once it is certain that none will come.
fn grade(
    contest: &Contest,
    entrant: &Entrant,
    grading: Grading,
    now: Millis,
) -> Result<f64, WhyLeft> {
    if entrant.has_result() {
        Ok(grading.grade(contest, entrant).value)
    } else if entrant.is_pending {
        Err(WhyLeft::Pending)
    } else if !contest.is_for(&entrant.player) {
        Err(WhyLeft::NotAnEntrant)
    } else if contest.can_play(&entrant.player, &entrant.participation(), now) {
        Err(WhyLeft::CanStillPlay)
    } else {
        Ok(0.0)
    }
}

/// The column for the grades: the best fit for the heading, or else a new one.
fn target<'a>(list: &ClassList, heading: &'a str) -> Result<Target<'a>, Problem> {
    let wanted = match_key(heading);
    let keys: Vec<_> = list.headings.iter().map(|it| match_key(it.trim())).collect();
    let names_it = |key: &str| {
        key.strip_prefix(&wanted)
            .is_some_and(|rest| AFTER_NAME.iter().any(|it| rest.starts_with(it)))
    };
    // Moodle puts the kind of activity first, as in `Assignment: Maze (Real)`.
    let names_it_after_a_kind =
        |key: &str| key.split_once(": ").is_some_and(|(_, rest)| names_it(rest));
    let fits: [&dyn Fn(&str) -> bool; 3] =
        [&|key| key == wanted, &names_it, &names_it_after_a_kind];
    for fits in fits {
        let columns: Vec<_> = (0..keys.len()).filter(|&column| fits(&keys[column])).collect();
        match columns[..] {
            [] => {}
            [column] => {
                return check_holds_no_person(list, column).map(|()| Target::Existing(column));
            }
            _ => {
                let found: Vec<_> =
                    columns.iter().take(10).map(|&it| quote(&list.headings[it])).collect();
                return Err(Problem::invalid(format!(
                    "the heading {} fits several columns: {}; give the whole heading of one",
                    quote(heading),
                    found.join(", ")
                )));
            }
        }
    }
    if looks_like_formula(heading) {
        return Err(Problem::invalid(
            "a spreadsheet would run that heading as a formula; choose another",
        ));
    }
    let before = keys.iter().position(|key| key == LAST_COLUMN).unwrap_or(keys.len());
    Ok(Target::New { before, heading })
}

fn check_holds_no_person(list: &ClassList, column: usize) -> Result<(), Problem> {
    let heading = list.headings[column].trim();
    if list.columns_used().any(|(_, used)| used == heading) {
        let cause = format!(
            "the column {} says who a student is; name a column for grades",
            quote(heading)
        );
        return Err(Problem::invalid(cause));
    }
    Ok(())
}

/// What the row calls its person.
fn label(Person { details, .. }: &Person) -> String {
    let known_as = [&details.full_name, &details.student_id, &details.email];
    known_as.into_iter().find_map(Clone::clone).unwrap_or_default()
}
