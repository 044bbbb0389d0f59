//! New contests. Every game is checked now, so that none fails when a player starts it.

use super::{Contests, fields};
use crate::game::{Mode, Options, Rules};
use crate::maze::{Generator, Limits, Map};
use crate::server::access::{Caller, ClientAddress, Host};
use crate::server::session::read_layout;
use crate::server::store::{CodeTerms, Contest, GeneratedMazes, Round};
use crate::util::clock::{Millis, duration, millis};
use crate::util::random::random_hex;
use crate::wire::{
    self, ContestName, ContestRequest, Layout, Name, Problem, line_of_text, named, named_or_default,
};

const MAX_LAYOUTS: usize = 200;
const DEFAULT_GAME_TIME: &str = "1h";

impl Contests {
    pub async fn create(
        &self,
        host: Host,
        client: ClientAddress,
        request: ContestRequest,
    ) -> Result<wire::Contest, Problem> {
        let now = self.sessions.now();
        let code = self.code_terms(&request).await?;
        let (contest, layouts) =
            self.sessions.on_worker(client, move || check(request, code, now)).await??;
        let name = ContestName(contest.name.clone());
        if !self.store.add_contest(contest, layouts).await? {
            return Err(Problem::name_taken());
        }
        self.describe(&Caller::Host(host), &name).await
    }
}

fn check(
    request: ContestRequest,
    code: Option<CodeTerms>,
    now: Millis,
) -> Result<(Contest, Vec<Layout>), Problem> {
    let Name(name) = named(&request.name)?;
    let generated = generated_mazes(&request)?;
    let options = Options {
        mode: named_or_default(request.mode)?,
        fuel: request.fuel,
        scan_radius: request.scan_radius,
        alarm_slack: request.alarm_slack,
        walls: named_or_default(request.walls)?,
    };
    options.check_within(Limits::Server)?;
    let opens_at = fields::instant("opens_at", request.opens_at.as_deref().unwrap_or("now"), now)?;
    let closes_at = request.closes_at.map(|text| match fields::instant("closes_at", &text, now)? {
        close if close <= now.min(opens_at) => Err(fields::has_passed("closes_at", now)),
        close => Ok(close),
    });
    let game_time = duration(request.game_time.as_deref().unwrap_or(DEFAULT_GAME_TIME))
        .map_err(|cause| Problem::invalid(format!("game_time: {cause}")).in_field("game_time"))?;
    let layouts = request.layouts.unwrap_or_default();
    let contest = Contest {
        id: 0,
        revision: 0,
        title: line_of_text("title", request.title)?.unwrap_or_else(|| name.clone()),
        name,
        created_at: now,
        opens_at,
        closes_at: closes_at.transpose()?,
        granted_until: None,
        game_time: millis(game_time).max(1),
        games: fields::count("games", request.games.unwrap_or(layouts.len() as u32))?,
        attempts: fields::count("attempts", request.attempts.unwrap_or(1))?,
        groups: fields::groups(request.groups)?,
        is_private: request.private.unwrap_or(false),
        is_revealed: false,
        options,
        generated,
        code,
        has_waiting_submissions: false,
    };
    contest.check_times(now)?;
    check_generated(&contest)?;
    let layouts = layouts.into_iter().map(|layout| clean_layout(layout, options));
    Ok((contest, layouts.collect::<Result<_, _>>()?))
}

/// `None` if the request has layouts instead.
fn generated_mazes(request: &ContestRequest) -> Result<Option<GeneratedMazes>, Problem> {
    let ContestRequest { games, generator, rows, cols, .. } = request;
    let are_own = request.own_mazes == Some(true);
    let refuse = |cause: &str| Err(Problem::invalid(cause));
    match request.layouts.as_ref().map(Vec::len) {
        None if games.is_none() => refuse("give layouts, or the number of games to generate"),
        None => {
            let generators = match generator {
                Some(name) => vec![named(name)?],
                None => Generator::ALL.to_vec(),
            };
            let size = wire::generated_size(*rows, *cols)?;
            Ok(Some(GeneratedMazes { generators, size, secret: random_hex::<32>(), are_own }))
        }
        Some(_) if are_own => refuse("own_mazes draws new mazes; give games instead of layouts"),
        Some(_) if generator.is_some() || games.or(*rows).or(*cols).is_some() => {
            refuse("give only one source: layouts; or games, generator, rows and cols")
        }
        Some(1..=MAX_LAYOUTS) => Ok(None),
        Some(count) => {
            refuse(&format!("a contest has from 1 to {MAX_LAYOUTS} layouts, not {count}"))
        }
    }
}

/// A generated maze can always be won with its default fuel, so only less fuel needs a check.
fn check_generated(contest: &Contest) -> Result<(), Problem> {
    let Some(mazes) = &contest.generated else { return Ok(()) };
    let ample = Map::ample_fuel(mazes.size);
    let Some(fuel) = contest.options.fuel.filter(|&fuel| fuel < ample) else { return Ok(()) };
    if mazes.are_own {
        return Err(Problem::invalid(format!(
            "own mazes cannot be checked in advance, so their fuel must be at least {ample}, not {fuel}"
        )));
    }
    (1..=contest.games).try_for_each(|number| {
        let recipe = mazes.recipe(0, Round { attempt: 1, number })?;
        let settled = Rules::settle(&recipe.generate(), contest.options);
        settled.map(drop).map_err(|error| in_maze(&number.to_string(), error.into()))
    })
}

fn clean_layout(Layout { name, text }: Layout, options: Options) -> Result<Layout, Problem> {
    let name = fields::required_text("a layout's name", name)?;
    let check = || {
        let map = read_layout(text.as_bytes(), options.mode == Mode::Escape)?;
        Rules::settle(&map, options)?;
        Ok(map.to_string())
    };
    let text = check().map_err(|problem| in_maze(&format!("{name:?}"), problem))?;
    Ok(Layout { name, text })
}

fn in_maze(name: &str, problem: Problem) -> Problem {
    Problem { cause: format!("maze {name}: {}", problem.cause).into(), ..problem }
}
