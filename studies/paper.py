"""Ruiz and Perez-Cruz (2015), reproduced through the public API.

Usage: python -m studies.paper DATA ODDS FOLDER. Writes FOLDER/report.html and the entries.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

import compete
from compete.api.backtest import Backtest
from compete.api.score import Score
from compete.render.charts.shapes import boxes
from compete.render.charts.style import UNITS, Chart, styled
from compete.render.html import page
from compete.render.terminal import print_view
from compete.render.view import Column, Section, View, section, view_of
from competition.outputs import write_file

SEASONS, LATER_SEASONS = "2011-2014", "2015-2024"
CONFIGURATIONS: dict[str, dict[str, Any]] = {
    "(10,10)": {"model": "poisson"},
    "(1,0)": {"model": "maher"},
    "(1,1)": {"model": "poisson", "team_factors": 1, "conference_factors": 1},
    "(5,15)": {"model": "poisson", "team_factors": 5, "conference_factors": 15},
    "10-model average": {"model": "poisson-average"},
}
PRIORS = ((1, 0.1), (1, 1), (1, 0.01), (0.3, 0.1), (3, 0.1), (10, 1))


def scored(entry: Any, **options: Any) -> Score:
    result = compete.score(entry, **options)
    assert isinstance(result, Score)
    return result


def betting(entries: dict[str, Path], data: str, odds: str) -> pl.DataFrame:
    """Table 4, for every season."""
    rows = []
    for season in range(2011, 2015):
        for name, path in entries.items():
            result = scored(path, data=data, odds=odds, season=season)
            rows.append(
                result.bookmakers.with_columns(
                    season=season, model=pl.lit(name), log_loss=result.log_loss
                )
            )
    return pl.concat(rows).with_columns(
        record=pl.concat_str("wins", "bets", "games", separator="/")
    )


def prior_trials(data: str) -> pl.DataFrame:
    """Other priors against the paper's on 2014; a second random seed shows the restarts' noise."""
    trials = [(shape, rate, 0) for shape, rate in PRIORS] + [(*PRIORS[0], 1)]
    entries = [
        compete.predict(
            2014, model="poisson", data=data, prior_shape=shape, prior_rate=rate, random_seed=seed
        ).submission
        for shape, rate, seed in trials
    ]
    return pl.DataFrame(
        trials, ["shape", "rate", "random_seed"], orient="row", strict=False
    ).with_columns(
        log_loss=pl.Series([scored(entry, data=data).log_loss for entry in entries]),
        gap=pl.Series(
            [((entry["Pred"] - entries[0]["Pred"]) ** 2).mean() for entry in entries]
        ).sqrt(),
    )


def named(result: Backtest, names: dict[str, str]) -> Backtest:
    frames = ("pooled", "by_season", "comparisons", "calibration", "bookmakers")
    renamed: dict[str, Any] = {
        frame: getattr(result, frame).with_columns(pl.col("^(model|against)$").replace(names))
        for frame in frames
    }
    return replace(result, **renamed)


def figures(
    entries: dict[str, Path], bets: pl.DataFrame, seasons: Backtest, data: str, odds: str
) -> list[Chart]:
    board = compete.charts(compete.leaderboard(entries, data=data, odds=odds, season=2014))
    over_seasons = compete.charts(seasons)
    profit = [
        styled(
            boxes(
                rows.with_columns(label=pl.format("{} at {}", "model", "name")),
                "model",
                UNITS["profit"],
                f"Profit in {season}",
                True,
            )
        )
        for (season,), rows in sorted(
            bets.partition_by("season", as_dict=True).items(), reverse=True
        )
    ]
    shared = [
        over_seasons[f"men_{name}"]
        for name in ("calibration", "loss_by_season", "profit_by_bookmaker")
    ]
    return [board["loss"], profit[0], board["profit_by_rank"], *shared, *profit[1:]]


def main(data: str, odds: str, folder: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    entries = {
        name: Path(folder, f"entry_{number}.csv") for number, name in enumerate(CONFIGURATIONS, 1)
    }
    for name, options in CONFIGURATIONS.items():
        print(f"Fitting {name}", file=sys.stderr)
        compete.predict(SEASONS, data=data, output=entries[name], **options)
    seasons = compete.backtest(SEASONS, model=list(entries.values()), data=data, odds=odds)
    seasons = named(seasons, {path.name: name for name, path in entries.items()})
    ratings = view_of(compete.ratings(2014, model="poisson", data=data))
    own, later = (
        compete.backtest(years, model="poisson", data=data, odds=odds)
        for years in (2014, LATER_SEASONS)
    )
    bets, scores = betting(entries, data, odds), own.expected_scores
    below, above = (scores["score"] < scores["low"]).sum(), (scores["score"] > scores["high"]).sum()
    profit = later.pooled.row(0, named=True)
    verdict = [
        f"On 2014 the (10,10) model has a log-loss of {own.pooled['log_loss'][0]:.3f} and a "
        "Kelly profit of "
        f"{own.pooled['profit'][0]:+.2f}. "
        f"Over {LATER_SEASONS} its profit is {profit['profit']:+.2f} "
        f"(95% interval {profit['profit_low']:+.2f} to {profit['profit_high']:+.2f}).",
        ratings.verdict[1],
        f"Of {len(scores)} scores, {below} fall below their 90% interval and {above} above it.",
    ]
    teams, conferences = ratings.sections
    sections: list[Section] = [
        conferences._replace(title="Table 1: conferences"),
        teams._replace(title="Table 2: teams", frame=teams.frame.head(64)),
        section(
            "Tables 3 and 5: scores",
            scores,
            "team",
            "opponent",
            "score",
            Column("mean", "Expected", ".1f"),
            Column(("low", "high"), "90% interval"),
            most=8,
        ),
        section(
            "Table 4: bets",
            bets,
            "season",
            "model",
            "log_loss",
            Column("name", "Bookmaker"),
            Column("record", "Wins/bets/games"),
            Column("mean_stake", "Mean stake", ".2f"),
            "profit",
        ),
        section(
            "Other priors, on 2014",
            prior_trials(data),
            "shape",
            "rate",
            "random_seed",
            "log_loss",
            Column("gap", "RMS from the first row", ".3f"),
        ),
        section(
            "The (10,10) model in later seasons",
            later.by_season.filter(model="poisson"),
            "season",
            "log_loss",
            "profit",
        ),
    ]
    view = View(
        "A generative model for predicting outcomes in college basketball, reproduced",
        verdict,
        sections,
    )
    drawn = [
        *figures(entries, bets, seasons, data, odds),
        compete.charts(own)["men_expected_scores"],
    ]
    write_file(Path(folder, "report.html"), page(view, drawn).encode())
    print_view(view, top=20)
    print(f"Wrote the report to {Path(folder, 'report.html')}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
