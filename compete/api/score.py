"""`compete.score`: judge one entry."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from compete.api.field import Entries, Field, named_sources
from compete.api.filled import FilledJudge, FilledScore
from compete.api.judging import Judge, odds_for, require_seasons
from competition.arrays import Bools, Floats
from competition.bracket.picks import Filled
from competition.bracket.points import Scoring
from competition.entry import Entry
from competition.errors import InputError
from competition.notes import note, warn
from competition.odds.formats import FORMAT_HELP
from competition.outcomes import Outcomes
from competition.outputs import FilePath, job
from competition.pairs import format_ids, in_tournament
from competition.rules import FIRST_COMBINED_SEASON, Metric, Seasons, official_metric
from competition.tables import TableSource, write_table
from competition.tournament import seasons_of
from evaluators.benchmarks import Contender, benchmarks, labels, stacked
from evaluators.betting.books import Bettor
from evaluators.betting.kelly import require_fraction
from evaluators.calibration import calibration
from evaluators.comparison.bootstrap import Resamples
from evaluators.comparison.paired import compare
from evaluators.live import require_simulations, rooting_guide
from evaluators.losses import losses, mean_losses, on_winner


@dataclass(frozen=True)
class Score:
    """Frames are empty where they do not apply, and the losses None before any game."""

    name: str
    seasons: list[int]
    metric: Metric
    alpha: float
    games: int
    games_to_play: int | None  # None without data, when every listed game counts
    clipped: int
    log_loss: float | None = None
    brier: float | None = None
    accuracy: float | None = None
    comparison: dict[str, Any] | None = None  # with the --against entry or the field's winner
    win_chance: float | None = None
    expected_rank: float | None = None
    tournaments: pl.DataFrame = field(default_factory=pl.DataFrame)
    bootstrap: pl.DataFrame = field(default_factory=pl.DataFrame)
    benchmarks: pl.DataFrame = field(default_factory=pl.DataFrame)
    calibration: pl.DataFrame = field(default_factory=pl.DataFrame)
    by_game: pl.DataFrame = field(default_factory=pl.DataFrame)
    bookmakers: pl.DataFrame = field(default_factory=pl.DataFrame)
    ledger: pl.DataFrame = field(default_factory=pl.DataFrame)
    upcoming: pl.DataFrame = field(default_factory=pl.DataFrame)
    rooting: pl.DataFrame = field(default_factory=pl.DataFrame)


def score(
    entry: TableSource,
    *,
    data: TableSource | None = None,
    season: Seasons | None = None,
    league: str | None = None,
    results: TableSource | None = None,
    odds: TableSource | Sequence[TableSource] | None = None,
    against: TableSource | None = None,
    field: Entries | None = None,
    truth: TableSource | None = None,
    simulations: int = 10_000,
    bootstrap: int = 2000,
    alpha: float = 0.01,
    kelly_fraction: float = 1.0,
    bankroll: float | None = None,
    ledger: FilePath | None = None,
    points: str | Sequence[float] | None = None,
    seed_bonus: float = 0,
    upset_bonus: float = 0,
    aliases: TableSource | None = None,
    entry_teams: TableSource | None = None,
    random_seed: int = 0,
) -> Score | FilledScore:
    """Judge an `ID,Pred` entry, a picks file or a 2024 portfolio on the games played so far."""
    require_fraction(kelly_fraction)
    require_simulations(simulations)
    if odds is None and (ledger is not None or bankroll is not None):
        raise InputError(f"--ledger and --bankroll need --odds FILE: {FORMAT_HELP}")
    with job(ledger):
        judge = Judge(data, aliases, entry_teams, data_is_optional=results is not None)
        own = judge.read(entry)
        outcomes = Outcomes.of(judge.tournaments(own, season, league), results)
        if isinstance(own, Filled):
            return FilledJudge(outcomes, Scoring.parse(points, seed_bonus, upset_bonus)).score(own)
        played, market = own.covering(outcomes.keys), odds_for(odds, outcomes)
        result = _heading(own, outcomes, alpha, league)
        bettor = None if market is None else Bettor(market, outcomes, kelly_fraction, bankroll)
        if bettor:
            priced = outcomes.unplayed(bettor.odds.prices["key"].to_numpy())
            upcoming = bettor.upcoming(own.at(priced), priced, played)
            result = replace(result, upcoming=upcoming)
            if len(priced) and not result.games:
                return result
        outcomes.require_games()

        rivals = None if field is None else Field.of(judge, named_sources(field), outcomes)
        contenders = [
            Contender(result.name, "entry", played),
            *_references(judge, against, rivals, outcomes, result.metric),
            *benchmarks(outcomes, market, None if rivals is None else rivals.played),
        ]
        resamples = Resamples(result.games, bootstrap, random_seed)
        result = _with_losses(result, contenders, outcomes, resamples)
        if bettor and bettor.books(outcomes.keys):
            reference = next((c.probabilities for c in contenders if c.role == "reference"), None)
            table = bettor.table(played, reference, resamples, alpha)
            result = replace(result, bookmakers=table, ledger=bettor.ledger(played))
        elif bettor:
            warn("The odds price none of the games played.")
        if rivals and len(outcomes.open_keys):
            rivals = rivals.led_by(
                result.name, played, own.covering(outcomes.open_keys, "open pair")
            )
            true = None if truth is None else judge.read_entry(truth, "the truth")
            finish = rivals.prospects(outcomes, result.metric, true, simulations, random_seed)
            result = replace(
                result,
                win_chance=float(finish.win_chance[0]),
                expected_rank=float(finish.expected_rank[0]),
                rooting=rooting_guide(outcomes, finish),
            )
        if ledger is not None:
            write_table(result.ledger, ledger)
        return result


def _heading(entry: Entry, outcomes: Outcomes, alpha: float, league: str | None) -> Score:
    seasons, clipped = seasons_of(outcomes.played), entry.report_strays()
    leagues = {tournament.league for tournament in outcomes.played}
    if seasons[-1] >= FIRST_COMBINED_SEASON and len(leagues) == 1 and league is None:
        note(f"{entry.name} has only {leagues.pop()}'s rows; Kaggle scores both leagues together.")
    metric, name = official_metric(seasons[-1]), Path(entry.name).name
    return Score(name, seasons, metric, alpha, len(outcomes.games), outcomes.games_to_play, clipped)


def _references(
    judge: Judge,
    against: TableSource | None,
    rivals: Field | None,
    outcomes: Outcomes,
    metric: Metric,
) -> list[Contender]:
    found = []
    if against is not None:
        other = judge.read_entry(against, "the other entry")
        require_seasons(other.name, other.tournaments, outcomes.games["season"])
        found.append(Contender(Path(other.name).name, "reference", other.covering(outcomes.keys)))
    if rivals is not None:
        for name, reason in rivals.rejected.head(5).iter_rows():
            warn(f"Left {name} out of the field: {reason}")
        totals = losses(metric, rivals.played, outcomes.lower_won).totals()
        order = np.argsort(totals, kind="stable")
        role = "winner" if found else "reference"
        found.append(Contender(f"{rivals.names[order[0]]} (winner)", role, rivals.played[order[0]]))
        found += [Contender("100th best", "field", rivals.played[row]) for row in order[99:100]]
    return found


def _with_losses(
    result: Score, contenders: list[Contender], outcomes: Outcomes, resamples: Resamples
) -> Score:
    played, won = contenders[0].probabilities, outcomes.lower_won
    scores = losses(result.metric, stacked(contenders), won)
    own = losses(result.metric, np.tile(played, (len(contenders) - 1, 1)), won)
    tests = compare(own, scores.values[1:], resamples, result.alpha)
    tests = pl.DataFrame(labels(contenders[1:])).hstack(tests)
    boxes = pl.DataFrame(labels(contenders) | {"games": scores.games, "score": scores.totals()})
    totals: dict[str, Any] = _means(played, won)
    return replace(
        result,
        **totals,
        comparison=next(iter(tests.filter(role="reference").to_dicts()), None),
        tournaments=_by_tournament(played, outcomes),
        bootstrap=boxes.hstack(resamples.summary(scores)),
        benchmarks=tests,
        calibration=calibration(played, won),
        by_game=outcomes.games.select(
            "season",
            "league",
            "round",
            id=format_ids(outcomes.keys),
            winner="winner_name",
            loser="loser_name",
            probability=on_winner(played, won),
            loss=scores.values[0],
        ),
    )


def _means(played: Floats, won: Bools) -> dict[str, float]:
    return {name: float(value[0]) for name, value in mean_losses(played, won).items()}


def _by_tournament(played: Floats, outcomes: Outcomes) -> pl.DataFrame:
    rows = []
    for tournament in outcomes.played:
        games = in_tournament(outcomes.keys, tournament.season, tournament.league)
        if games.any():
            row = {"season": tournament.season, "league": tournament.league, "games": games.sum()}
            rows.append(row | _means(played[games], outcomes.lower_won[games]))
    return pl.DataFrame(rows)
