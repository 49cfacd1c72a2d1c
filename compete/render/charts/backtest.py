"""The pictures of `backtest`, a set for each league."""

import altair as alt
import polars as pl

from compete.api.backtest import Backtest
from compete.render.charts.shapes import boxes, calibration, diagonal, intervals, labelled
from compete.render.charts.style import UNITS, Chart, axis, colours_of, plot, titled

MOST_ROWS = 60


def pictures(result: Backtest) -> dict[str, Chart]:
    made: dict[str, Chart] = {}
    for league in result.pooled["league"].unique(maintain_order=True):
        made |= {f"{league}_{name}": chart for name, chart in _of_league(result, league).items()}
    return made


def _of_league(result: Backtest, league: str) -> dict[str, Chart]:
    def own(frame: pl.DataFrame) -> pl.DataFrame:
        return frame.filter(league=league) if len(frame) else frame

    suffix, made = "" if league == "other" else f" ({league})", {}
    if len(tests := own(result.comparisons)):
        tests = tests.filter(metric="brier").with_columns(against="against " + pl.col("against"))
        tests = tests.with_columns(
            label=pl.col("model")
            + pl.when(against="against market").then(pl.lit(" v market")).otherwise(pl.lit(""))
        )
        spans = intervals(
            tests, "difference", "against", "Brier score less the other's (lower is better)", True
        )
        made["differences"] = titled(
            spans,
            f"Paired differences{suffix}",
            f"With {100 * (1 - result.alpha):g}% intervals",
            len(tests),
        )
    seasons = labelled(_few_models(own(result.by_season)), pl.format("{} {}", "season", "model"))
    made["loss_by_season"] = boxes(
        seasons, "model", UNITS["log_loss"], f"Log-loss by season{suffix}"
    )
    if len(books := own(result.bookmakers)):
        books = _few_models(books.drop_nulls("profit"))
        label = (
            pl.col("name")
            if books["model"].n_unique() == 1
            else pl.format("{}: {}", "name", "model")
        )
        title = f"Profit over the seasons, by bookmaker{suffix}"
        made["profit_by_bookmaker"] = boxes(
            labelled(books, label), "model", UNITS["profit"], title, True
        )
    made["calibration"] = calibration(own(result.calibration), f"Calibration{suffix}")
    if len(scores := own(result.expected_scores)):
        made["expected_scores"] = expected_scores(
            scores.filter(model=scores["model"][0], season=scores["season"].max())
        )
    return made


def _few_models(frame: pl.DataFrame) -> pl.DataFrame:
    """As many of the first models as keep the chart legible. The tables have them all."""
    models = frame["model"].unique(maintain_order=True)
    return frame.filter(
        pl.col("model").is_in(models[: max(1, MOST_ROWS * len(models) // len(frame))].implode())
    )


def expected_scores(scores: pl.DataFrame) -> Chart:
    """Tables 3 and 5."""
    inside = pl.col("score").is_between(pl.col("low"), pl.col("high"))
    scores = scores.with_columns(
        where=pl.when(inside).then(pl.lit("inside the interval")).otherwise(pl.lit("outside it"))
    ).sort("where")
    teams = plot(scores).encode(x=axis(alt.X, "mean", "Expected score (points)"))
    real = teams.mark_point(size=28, filled=True, opacity=0.9).encode(
        y=axis(alt.Y, "score", "Real score (points)"), color=colours_of(scores, "where")
    )
    spans = teams.mark_rule(color="#d4d4d4").encode(y="low:Q", y2="high:Q")
    means = scores["mean"].to_numpy()
    subtitle = f"{scores['model'][0]}, {scores['season'][0]}; grey bars are the 90% intervals"
    return titled(
        spans + diagonal(means.min(), means.max()) + real, "Expected and real scores", subtitle
    )
