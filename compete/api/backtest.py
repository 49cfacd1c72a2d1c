"""`compete.backtest`: compare models and files over seasons, forward in time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Unpack

import polars as pl

from compete.api.judging import Judge, as_list
from compete.api.modelling import Modeller, ModelOptions, leagues_to_fit
from compete.api.replay import Replay, is_file, replay_late_games, replay_tournaments
from competition.errors import InputError, require_between, require_choice
from competition.notes import note
from competition.odds.reading import read_odds
from competition.outcomes import Outcomes
from competition.phrases import year_spans
from competition.rules import League, Seasons, parse_seasons, possessive
from competition.sources.data import Data
from competition.tables import TableSource
from competition.tournament import Tournament
from evaluators.backtest import Trial
from evaluators.comparison.bootstrap import Resamples
from submissions.catalogue import DEFAULT_MODEL
from submissions.model import Model
from submissions.settings import LAST_TUNING_SEASON


@dataclass(frozen=True)
class Backtest:
    """Every frame starts with a `league` column. `market` is a model wherever there are odds."""

    seasons: list[int]
    late_games: bool
    reference: str
    alpha: float
    pooled: pl.DataFrame
    by_season: pl.DataFrame
    comparisons: pl.DataFrame
    calibration: pl.DataFrame
    bookmakers: pl.DataFrame
    expected_scores: pl.DataFrame


def backtest(
    season: Seasons | None = None,
    *,
    model: str | Model | TableSource | Sequence[str | Model | TableSource] | None = None,
    data: TableSource | None = None,
    league: str | None = None,
    late_games: bool = False,
    reference: str | None = None,
    odds: TableSource | Sequence[TableSource] | None = None,
    bookmaker: str | None = None,
    kelly_fraction: float = 1.0,
    blend_odds: TableSource | Sequence[TableSource] | None = None,
    blend_weight: float = 0.5,
    bootstrap: int = 2000,
    alpha: float = 0.05,
    aliases: TableSource | None = None,
    entry_teams: TableSource | None = None,
    **options: Unpack[ModelOptions],
) -> Backtest:
    """A model is a name, a function, `package.module:function`, or an existing entry.

    Without `season`, every season since tuning is used. The reference is the first model.
    """
    require_between("--blend-weight", blend_weight, 0, 1)
    judge = Judge(data, aliases, entry_teams)
    assert judge.data is not None
    source, given = judge.data, as_list(model) or [DEFAULT_MODEL]
    leagues = leagues_to_fit(source, league)
    late_games = late_games or leagues == ("other",)
    if late_games and (odds is not None or blend_odds is not None or any(map(is_file, given))):
        raise InputError("odds and entry files cover tournaments, so late games cannot use them")
    seasons = {name: _seasons(source, name, season, late_games) for name in leagues}
    years = sorted(set().union(*seasons.values()))
    modeller = Modeller(
        source, [m for m in given if not is_file(m)], options, len(years), len(leagues)
    )
    histories = modeller.histories((name, year) for name in leagues for year in seasons[name])
    tournaments = [Tournament(history.season, history.league, source) for history in histories]
    market, blended = (
        read_odds(as_list(o), tournaments) if as_list(o) else None for o in (odds, blend_odds)
    )

    replays: dict[str, Replay] = {}
    for name in leagues:
        own = [history for history in histories if history.league == name]
        if late_games:
            replays[name] = replay_late_games(modeller, own)
        else:
            outcomes = Outcomes.of([t for t in tournaments if t.league == name])
            replays[name] = replay_tournaments(
                judge, modeller, given, own, outcomes, blended, blend_weight
            )
    names = next(iter(replays.values())).names
    reference = reference or names[0]
    require_choice("--reference", reference, tuple(names))
    seed = options.get("random_seed") or 0
    trials = {
        name: Trial(
            r.games,
            r.names,
            r.probabilities,
            market,
            bookmaker,
            kelly_fraction,
            Resamples(len(r.games), bootstrap, seed),
            alpha,
        )
        for name, r in replays.items()
    }

    def by_league(table: Callable[[str], pl.DataFrame]) -> pl.DataFrame:
        parts = [
            part.insert_column(0, pl.lit(n).alias("league"))
            for n in leagues
            if len(part := table(n))
        ]
        return pl.concat(parts, how="vertical_relaxed") if parts else pl.DataFrame()

    tuned = pl.col("model").is_in(next(iter(replays.values())).tuned)
    in_sample = tuned & (pl.col("season") <= LAST_TUNING_SEASON) & (pl.col("league") != "other")
    return Backtest(
        seasons=years,
        late_games=late_games,
        reference=reference,
        alpha=alpha,
        pooled=by_league(lambda name: trials[name].pooled()),
        by_season=by_league(lambda name: trials[name].by_season()).with_columns(
            in_sample=in_sample
        ),
        comparisons=by_league(lambda name: trials[name].comparisons(reference)),
        calibration=by_league(lambda name: trials[name].calibration()),
        bookmakers=by_league(lambda name: trials[name].bookmakers()),
        expected_scores=by_league(lambda name: replays[name].expected_scores),
    )


def _seasons(data: Data, league: League, season: Seasons | None, late_games: bool) -> list[int]:
    """The seasons asked for, less any that had games but no tournament, as 2020 did."""
    records = data[league]
    held = sorted(
        records.games if late_games else records.tournaments.keys() & records.games.keys()
    )
    if season is None:
        unseen = [year for year in held if year > LAST_TUNING_SEASON or league == "other"]
        asked = unseen or held[-10:]
    else:
        asked = list(parse_seasons(season))
        for year in asked:
            records.require_season(year)
    if not (usable := [year for year in asked if year in held]):
        raise InputError(
            f"{data.source} has no {possessive(league)} tournament results for "
            f"{year_spans(asked)}; "
            f"it has {year_spans(held)}"
        )
    if skipped := set(asked) - set(usable):
        note(f"No {possessive(league)} tournament results for {year_spans(skipped)}: left out.")
    return usable
