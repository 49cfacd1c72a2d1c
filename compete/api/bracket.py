"""`compete.bracket`: round odds, what-ifs and picks from any entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from compete.api.judging import Judge, as_list
from competition.arrays import Floats, Ints
from competition.bracket.claims import Claim, parse_claim, split_league
from competition.bracket.evidence import condition, possibilities
from competition.bracket.picks import picks_frame, portfolio_frame
from competition.bracket.points import Scoring, by_berth
from competition.bracket.public import read_public, seeded_public
from competition.bracket.reach import RoundOdds, is_certain
from competition.bracket.sampling import simulate
from competition.entry import Entry
from competition.errors import InputError, require_between, require_choice
from competition.forecast import Forecast
from competition.notes import note
from competition.outcomes import Outcomes
from competition.outputs import FilePath, job
from competition.pairs import format_ids, pair_keys
from competition.phrases import counted, year_spans
from competition.tables import TableSource, write_table
from competition.tournament import Tournament, seasons_of
from submissions.picks.search import MAX_POOL, best_for_pool
from submissions.picks.strategies import STRATEGIES, choose
from submissions.picks.tiebreaker import expected_total

MAX_SAMPLE = 35_000  # both leagues' rows still fit the reader's limit


@dataclass(frozen=True)
class PoolChance:
    size: int
    win_chance: float
    expected_points_win_chance: float
    even_chance: float


@dataclass(frozen=True)
class BracketResult:
    """In `teams`, `reach[i]` is the chance of winning `rounds[i]`; `play_in` may be null."""

    name: str
    season: int
    league: str
    as_of: str
    given: list[str]
    strategy: str
    rounds: list[str]
    expected_points: float
    tiebreaker: float | None
    pool: PoolChance | None
    sampled: int | None
    teams: pl.DataFrame
    picks: pl.DataFrame


def bracket(
    entry: TableSource,
    *,
    data: TableSource | None = None,
    season: int | None = None,
    league: str | None = None,
    results: TableSource | None = None,
    as_of: str | None = None,
    given: str | Sequence[str] | None = None,
    pick: str | Sequence[str] | None = None,
    strategy: str = "expected-points",
    points: str | Sequence[float] | None = None,
    seed_bonus: float = 0,
    upset_bonus: float = 0,
    pool_size: int | None = None,
    public_picks: TableSource | None = None,
    sample: int | None = None,
    aliases: TableSource | None = None,
    entry_teams: TableSource | None = None,
    output: FilePath | None = None,
    random_seed: int = 0,
) -> BracketResult:
    """Exact odds and picks. `output` gets the picks, or with `sample` a portfolio."""
    _check_options(strategy, as_of, pool_size, public_picks, sample, random_seed)
    scoring, rng = (
        Scoring.parse(points, seed_bonus, upset_bonus),
        np.random.default_rng(random_seed),
    )
    with job(output):
        judge = Judge(data, aliases, entry_teams)
        own = judge.read_entry(entry)
        own.report_strays()
        tournaments = _tournaments(judge, own, season, league, sample)
        outcomes, shown = Outcomes.of(tournaments, results), tournaments[0]
        claims, fixed = (_claims(as_list(texts), tournaments) for texts in (given, pick))
        known = {t: _known(outcomes, t, as_of) for t in tournaments}
        odds = {t: _round_odds(own, t, claims[t], known[t]) for t in tournaments}
        permitted = possibilities(shown.bracket, [*known[shown], *claims[shown], *fixed[shown]])
        picks, pool = choose(strategy, odds[shown], scoring, permitted), None
        if pool_size is not None:
            public = (
                seeded_public(shown.bracket)
                if public_picks is None
                else read_public(public_picks, shown)
            )
            picks, *chances = best_for_pool(odds[shown], public, scoring, permitted, pool_size, rng)
            pool = PoolChance(pool_size, chances[0], chances[1], 1 / pool_size)
        if output is not None and sample is not None:
            parts = [
                portfolio_frame(t, simulate(odds[t], sample, rng).winners) for t in tournaments
            ]
            write_table(pl.concat(parts).with_row_index("RowId", 1), output)
        elif output is not None:
            write_table(picks_frame(shown, picks), output)
        tree = shown.bracket
        return BracketResult(
            name=Path(own.name).name,
            season=shown.season,
            league=shown.league,
            as_of=as_of or ("now" if known[shown] else "start"),
            given=[claim.text for claim in claims[shown]],
            strategy=strategy if pool is None else "pool",
            rounds=[tree.round_name(round_) for round_ in range(1, tree.rounds + 1)],
            expected_points=float(scoring.expected(odds[shown])[tree.slot_rounds, picks].sum()),
            tiebreaker=expected_total(shown, picks),
            pool=pool,
            sampled=sample if output is not None else None,
            teams=_teams(shown, odds[shown]),
            picks=_picks(shown, picks, odds[shown], outcomes.claims(shown)),
        )


def _check_options(
    strategy: str,
    as_of: str | None,
    pool_size: int | None,
    public_picks: TableSource | None,
    sample: int | None,
    random_seed: int,
) -> None:
    require_choice("--strategy", strategy, STRATEGIES)
    require_between("--random-seed", random_seed, 0)
    if as_of is not None:
        require_choice("--as-of", as_of, ("start", "play-ins", "now"))
    if sample is not None:
        require_between("--sample", sample, 1, MAX_SAMPLE)
    if pool_size is not None:
        require_between("--pool-size", pool_size, 2, MAX_POOL)
        if strategy != STRATEGIES[0]:
            raise InputError("--pool-size searches for its own picks; leave out --strategy")
    elif public_picks is not None:
        raise InputError("--public-picks needs --pool-size N")


def _tournaments(
    judge: Judge, entry: Entry, season: int | None, league: str | None, sample: int | None
) -> list[Tournament]:
    tournaments = judge.tournaments(entry, season, league)
    if len(seasons := seasons_of(tournaments)) > 1:
        raise InputError(f"{entry.name} is a stage 1 file for {year_spans(seasons)}; give --season")
    if len(tournaments) > 1:
        note("The entry has both leagues: showing the men's. --league women shows the other.")
    return tournaments if sample else tournaments[:1]


def _claims(texts: list[str], tournaments: list[Tournament]) -> dict[Tournament, list[Claim]]:
    claims: dict[Tournament, list[Claim]] = {tournament: [] for tournament in tournaments}
    for text in texts:
        league = split_league(text)[0] or tournaments[0].league
        tournament = next((t for t in tournaments if t.league == league), None)
        if tournament is None:
            raise InputError(f"{text!r} is about the {league}'s bracket; give --league {league}")
        claims[tournament].append(parse_claim(text, tournament.bracket, tournament.names))
    return claims


def _known(outcomes: Outcomes, tournament: Tournament, as_of: str | None) -> list[Claim]:
    played = outcomes.claims(tournament)
    is_over = any(claim.through == tournament.bracket.rounds for claim in played)
    if as_of == "play-ins":
        return [claim for claim in played if claim.through == 0]
    return [] if as_of == "start" or (as_of is None and is_over) else played


def _round_odds(
    entry: Entry, tournament: Tournament, claims: list[Claim], known: list[Claim]
) -> RoundOdds:
    tree, season = tournament.bracket, tournament.season
    first, second = np.nonzero(np.triu(possibilities(tree, [*known, *claims]).can_meet))
    keys = pair_keys(season, tree.teams[first], tree.teams[second])
    probabilities = entry.at(keys)
    # A game that is already decided needs no probability.
    decided = np.isin(
        keys, [pair_keys(season, *tree.teams[[c.line, c.opponent or 0]]) for c in known]
    )
    if len(lacking := np.flatnonzero(np.isnan(probabilities) & ~decided)):
        pair = " v ".join(tournament.names.of(tree.teams[[first[lacking[0]], second[lacking[0]]]]))
        raise InputError(
            f"{entry.name} lacks {counted(len(lacking), 'pair')} that can occur, such as {pair} "
            f"({format_ids(keys[lacking[:1]])[0]}); add the rows, or use --as-of play-ins or now"
        )
    chances: Floats = Forecast(keys, np.nan_to_num(probabilities, nan=0.5)).between(
        season, tree.teams
    )
    return condition(tree, chances, claims, known)


def _teams(tournament: Tournament, odds: RoundOdds) -> pl.DataFrame:
    tree = tournament.bracket
    teams = {
        "team_id": tree.teams,
        "name": tournament.names.of(tree.teams),
        "seed": tree.seeds,
        "line": np.arange(len(tree.teams)),
        "play_in": np.where(tree.slot_at[0] >= 0, odds.reach[0], np.nan),
        "reach": odds.reach[1:].T.tolist(),
    }
    return pl.DataFrame(teams, nan_to_null=True)[np.lexsort(-odds.reach)]


def _picks(
    tournament: Tournament, picks: Ints, odds: RoundOdds, played: list[Claim]
) -> pl.DataFrame:
    """`right` is null while a pick can still come true. The last columns are its slot's lines."""
    tree = tournament.bracket
    real = possibilities(tree, played).reach
    still = np.where(
        tree.slot_rounds > 0, by_berth(tree, real)[tree.slot_rounds, picks], real[0, picks]
    )
    return picks_frame(tournament, picks).select(
        round="Round",
        slot="Slot",
        seed="Seed",
        team_id="TeamID",
        name="Team",
        probability=odds.reach[tree.slot_rounds, picks],
        right=pl.Series(
            [True if is_certain(p) else False if p == 0 else None for p in still], dtype=pl.Boolean
        ),
        start=pl.Series([slot.start for slot in tree.slots]),
        middle=pl.Series([slot.middle for slot in tree.slots]),
        stop=pl.Series([slot.stop for slot in tree.slots]),
    )
