"""`backtest` in words and tables."""

import polars as pl

from compete.api.backtest import Backtest
from compete.render.view import MEASURES, MONEY, Column, View, section
from compete.render.views.common import calibration_section, interval
from competition.phrases import counted, listing, year_spans

_STANDINGS = {
    "better": "better than",
    "worse": "worse than",
    "unclear": "level with",
    "identical": "identical to",
}


def view(result: Backtest) -> View:
    who = ("league", "model")
    comparisons = result.comparisons
    if len(comparisons):
        comparisons = comparisons.with_columns(pl.col("metric").replace(MEASURES))
    sections = [
        section(
            "Pooled",
            result.pooled,
            *(*who, "games", "brier", interval(".4f", prefix="brier_"), "log_loss", "accuracy"),
            *("profit", interval(MONEY, prefix="profit_")),
        ),
        section(
            "Paired differences",
            comparisons,
            *(*who, "against", "metric", "games", Column("difference", "Difference", "+.4f")),
            *(interval("+.4f", 1 - result.alpha), "verdict"),
            caption="On the games that both cover. A negative difference favours the model.",
        ),
        section(
            "By season",
            result.by_season,
            *("league", "season", "model", "games", "brier", "log_loss", "profit"),
            Column("in_sample", "In-sample"),
            most=100,
        ),
        calibration_section(result.calibration, most=50),
    ]
    games = "late regular-season games" if result.late_games else "tournaments"
    return View(f"Backtest on {games}, {year_spans(result.seasons)}", _verdict(result), sections)


def _verdict(result: Backtest) -> list[str]:
    verdict = []
    for pooled in result.pooled.filter(pl.col("model") != "market").partition_by("league"):
        best = pooled.sort("games", "brier", descending=[True, False]).row(0, named=True)
        league = "" if best["league"] == "other" else f"{best['league'].capitalize()}: "
        sentence = (
            f"{league}{best['model']} has a Brier score of {best['brier']:.4f} on "
            f"{counted(best['games'], 'game')}"
        )
        verdict.append(sentence + (", the lowest." if len(pooled) > 1 else "."))
        if len(result.comparisons):
            tests = result.comparisons.filter(
                league=best["league"], model=best["model"], metric="brier"
            )
            for test in tests.iter_rows(named=True):
                verdict[-1] += (
                    f" It is {_STANDINGS[test['verdict']]} {test['against']} "
                    f"({test['difference']:+.4f}, "
                    f"interval {test['low']:+.4f} to {test['high']:+.4f})."
                )
    bets = result.pooled.drop_nulls("profit")
    if len(bets):
        clear = bets.filter(pl.col("profit_low") * pl.col("profit_high") > 0)
        named = listing(
            f"{model} ({profit:+.1f})"
            for model, profit in clear.select("model", "profit").iter_rows()
        )
        verdict.append(
            f"Profit differs from zero for {named}."
            if len(clear)
            else "No model's profit differs from zero."
        )
    if len(tuned := result.by_season.filter("in_sample")):
        verdict.append(
            f"In-sample: {year_spans(tuned['season'])}, "
            f"used to tune {listing(tuned['model'].unique().sort())}."
        )
    return verdict
