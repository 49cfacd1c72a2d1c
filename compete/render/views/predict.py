"""`predict` in words and tables."""

from compete.api.predict import Prediction
from compete.render.view import SHARE, Column, View, section
from competition.phrases import counted, year_spans


def view(result: Prediction) -> View:
    rows = counted(result.rows, "row")
    verdict = f"Wrote {rows} to {result.output}." if result.output else f"Forecast {rows}."
    fixtures = section(
        "Fixtures",
        result.submission if "home" in result.submission else result.submission.clear(),
        *("home", "away"),
        *(
            Column(key, key.replace("_", " ").capitalize(), SHARE)
            for key in ("home_win", "draw", "away_win")
        ),
        *(Column(f"{side}_mean", f"{side.capitalize()} score", ".1f") for side in ("home", "away")),
        most=40,
    )
    return View(f"{result.model}, {year_spans(result.seasons['season'])}", [verdict], [fixtures])
