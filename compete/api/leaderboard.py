"""`compete.leaderboard`: rank many entries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from compete.api.field import Entries, Field, contest_of, named_sources
from compete.api.filled import FilledBoard, FilledJudge
from compete.api.judging import Judge, odds_for
from competition.arrays import Floats
from competition.bracket.picks import Filled
from competition.bracket.points import Scoring
from competition.errors import InputError, require_choice
from competition.notes import warn
from competition.odds.formats import FORMAT_HELP
from competition.odds.market import Odds
from competition.outcomes import Outcomes
from competition.outputs import FilePath, job
from competition.rules import Metric, Seasons, official_metric
from competition.tables import TableSource, write_table
from competition.tournament import seasons_of
from evaluators.benchmarks import Contender, benchmarks, labels, stacked
from evaluators.betting.kelly import always_the_underdog, place_bets, require_fraction
from evaluators.comparison.bootstrap import Resamples
from evaluators.comparison.paired import compare
from evaluators.comparison.ranking import rank_correlation, ranks, selection_adjusted_p
from evaluators.live import require_simulations
from evaluators.losses import losses, mean_losses
from evaluators.scores import Scores

UNDERDOG = "Always the underdog"
NO_ODDS = (
    f"--by profit needs --odds FILE with prices for these games: {FORMAT_HELP}; "
    "sportsbookreviewsonline.com has past seasons and the-odds-api.com the current one"
)


@dataclass(frozen=True)
class Leaderboard:
    """`low` and `high` in `entries` and `benchmarks` are the 95% interval of `by`."""

    seasons: list[int]
    leagues: list[str]
    by: str
    metric: Metric
    alpha: float
    games: int
    games_to_play: int | None
    bookmaker: str | None
    bookmaker_games: int
    bookmaker_leagues: list[str]
    rank_correlation: float | None  # between the ranks by `metric` and by profit
    tied_by_wilcoxon: int  # entries that the test cannot tell from the winner
    tied_by_bootstrap: int
    entries: pl.DataFrame
    benchmarks: pl.DataFrame
    bootstrap: pl.DataFrame
    rejected: pl.DataFrame


def leaderboard(
    entries: Entries,
    *,
    data: TableSource | None = None,
    season: Seasons | None = None,
    league: str | None = None,
    results: TableSource | None = None,
    by: str | None = None,
    odds: TableSource | Sequence[TableSource] | None = None,
    bookmaker: str | None = None,
    kelly_fraction: float = 1.0,
    truth: TableSource | None = None,
    simulations: int = 10_000,
    bootstrap: int = 2000,
    alpha: float = 0.01,
    points: str | Sequence[float] | None = None,
    seed_bonus: float = 0,
    upset_bonus: float = 0,
    aliases: TableSource | None = None,
    entry_teams: TableSource | None = None,
    output: FilePath | None = None,
    random_seed: int = 0,
) -> Leaderboard | FilledBoard:
    """Rank files, a folder, a zip, or a mapping of names to frames."""
    if by is not None:
        require_choice("--by", by.replace("_", "-"), ("log-loss", "brier", "profit"))
    if odds is None and (by == "profit" or bookmaker is not None):
        raise InputError(NO_ODDS)
    require_fraction(kelly_fraction)
    require_simulations(simulations)
    with job(output):
        judge = Judge(data, aliases, entry_teams, data_is_optional=results is not None)
        sources = named_sources(entries)
        tournaments, typical = contest_of(judge, sources, season, league)
        outcomes = Outcomes.of(tournaments, results)
        outcomes.require_games()
        board: Leaderboard | FilledBoard
        if isinstance(typical, Filled):
            scoring = Scoring.parse(points, seed_bonus, upset_bonus)
            board = FilledJudge(outcomes, scoring).rank(judge, sources, typical)
        else:
            resamples = Resamples(len(outcomes.games), bootstrap, random_seed)
            contest = _Contest.of(outcomes, by, odds_for(odds, outcomes), bookmaker, kelly_fraction)
            field = Field.of(judge, sources, outcomes)
            board = _ranked(field, contest, resamples, alpha)
            table = board.entries
            if len(outcomes.open_keys) and len(field.complete):
                true = None if truth is None else judge.read_entry(truth, "the truth")
                finish = field.prospects(outcomes, contest.metric, true, simulations, random_seed)
                names = pl.Series(field.names).gather(field.complete)
                live = {"win_chance": finish.win_chance, "expected_rank": finish.expected_rank}
                table = table.join(pl.DataFrame({"name": names} | live), "name", "left")
            board = replace(board, entries=table.sort("rank", "name"))
        if output is not None:
            write_table(board.entries, output)
        return board


@dataclass(frozen=True)
class _Contest:
    outcomes: Outcomes
    by: str
    metric: Metric
    odds: Odds | None
    bookmaker: str | None
    prices: tuple[Floats, Floats]
    kelly_fraction: float

    @classmethod
    def of(
        cls,
        outcomes: Outcomes,
        by: str | None,
        odds: Odds | None,
        book: str | None,
        fraction: float,
    ) -> "_Contest":
        metric = official_metric(seasons_of(outcomes.played)[-1])
        by = (by or metric).replace("-", "_")
        if by != "profit":
            metric = "brier" if by == "brier" else "log_loss"
        book = None if odds is None else odds.choose(book, outcomes.keys)
        if book is None and by == "profit":
            raise InputError(NO_ODDS)
        if book is None and odds is not None:
            warn("The odds price none of the games played.")
        unpriced = np.full(len(outcomes.keys), np.nan)
        prices = odds.at(book, outcomes.keys) if odds and book else (unpriced, unpriced)
        return cls(outcomes, by, metric, odds, book, prices, fraction)

    def profits(self, probabilities: Floats) -> Scores:
        bets = place_bets(probabilities, *self.prices, self.kelly_fraction)
        return bets.scores(self.outcomes.lower_won)

    def scores(self, probabilities: Floats) -> Scores:
        if self.by == "profit":
            return self.profits(probabilities)
        return losses(self.metric, probabilities, self.outcomes.lower_won)

    def totals(self, probabilities: Floats, resamples: Resamples) -> pl.DataFrame:
        means = mean_losses(probabilities, self.outcomes.lower_won)
        totals = pl.DataFrame(
            means | {"profit": self.profits(probabilities).totals()}, nan_to_null=True
        )
        return totals.hstack(resamples.summary(self.scores(probabilities)).select("low", "high"))


def _ranked(field: Field, contest: _Contest, resamples: Resamples, alpha: float) -> Leaderboard:
    outcomes, scores = contest.outcomes, contest.scores(field.played)
    table = contest.totals(field.played, resamples)
    rank = ranks(scores.direction * scores.totals())
    order = np.argsort(rank, kind="stable")
    tests = compare(scores, scores.values[order[0]], resamples, alpha)
    adjusted = selection_adjusted_p(scores, resamples)
    loss, profit = table[contest.metric].to_numpy(), table["profit"].to_numpy()
    table = pl.DataFrame({"rank": rank, "name": field.names}).with_columns(
        *table,
        *tests.select("wilcoxon_p", "wilcoxon_leans"),
        adjusted_p=adjusted,
        loss_rank=ranks(loss),
        profit_rank=ranks(-profit) if contest.bookmaker else pl.lit(None, pl.Int64),
        identical_to=_twins(field),
    )
    beside = benchmarks(outcomes, contest.odds, field.played)
    shown = [Contender(field.names[row], "entry", field.played[row]) for row in order[:5]]
    shown += [Contender("100th best", "field", field.played[row]) for row in order[99:100]] + beside
    boxed = losses(contest.metric, stacked(shown), outcomes.lower_won)
    priced = ~np.isnan(contest.prices[0])
    return Leaderboard(
        seasons=seasons_of(outcomes.played),
        leagues=sorted(outcomes.games["league"].unique()),
        by=contest.by,
        metric=contest.metric,
        alpha=alpha,
        games=len(outcomes.games),
        games_to_play=outcomes.games_to_play,
        bookmaker=contest.bookmaker,
        bookmaker_games=int(priced.sum()),
        bookmaker_leagues=sorted(outcomes.games.filter(priced)["league"].unique()),
        rank_correlation=rank_correlation(loss, -profit) if contest.bookmaker else None,
        tied_by_wilcoxon=int((tests["wilcoxon_p"] >= alpha).sum()) - 1,
        tied_by_bootstrap=int((adjusted >= alpha).sum()) - 1,
        entries=table,
        benchmarks=_benchmark_rows(beside, contest, resamples),
        bootstrap=pl.DataFrame(labels(shown) | {"games": boxed.games}).hstack(
            resamples.summary(boxed)
        ),
        rejected=field.rejected,
    )


def _benchmark_rows(
    beside: list[Contender], contest: _Contest, resamples: Resamples
) -> pl.DataFrame:
    rows = [row for row in beside if row.role != "bookmaker" or row.name == contest.bookmaker]
    if contest.bookmaker:
        rows.append(Contender(UNDERDOG, "strategy", always_the_underdog(*contest.prices)))
    table = pl.DataFrame(labels(rows)).hstack(contest.totals(stacked(rows), resamples))
    # Backing every underdog is a way to bet, not a forecast, so it has no loss.
    losses_of = [
        "log_loss",
        "brier",
        "accuracy",
        *(() if contest.by == "profit" else ("low", "high")),
    ]
    return table.with_columns(pl.when(pl.col("role") != "strategy").then(pl.col(losses_of)))


def _twins(field: Field) -> pl.Series:
    """For each entry, another with the same probability for every game that can count."""
    groups: dict[int, list[str]] = {}
    marks = [
        hash((a.tobytes(), b.tobytes())) for a, b in zip(field.played, field.open, strict=True)
    ]
    for mark, name in zip(marks, field.names, strict=True):
        groups.setdefault(mark, []).append(name)
    twins = (
        next((other for other in groups[mark][:2] if other != name), None)
        for mark, name in zip(marks, field.names, strict=True)
    )
    return pl.Series(list(twins), dtype=pl.String)
