"""Run a backtest's models and files over one league's seasons."""

import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from compete.api.fixtures import forecast_fixtures
from compete.api.judging import Judge
from compete.api.modelling import Modeller
from competition.arrays import Floats
from competition.errors import InputError
from competition.forecast import Forecast
from competition.notes import progress
from competition.odds.market import Odds
from competition.outcomes import Outcomes
from competition.pairs import all_pairs, in_tournament, pair_keys
from competition.season import History
from submissions.beliefs.market import blend_market
from submissions.catalogue import MODELS
from submissions.model import Fit, ScoreFit, probabilities, tournament_forecast
from submissions.walk_forward import late_games


class Replay(NamedTuple):
    games: pl.DataFrame  # season, key and lower_won
    names: list[str]
    probabilities: Floats  # names x games; NaN for a season that a file lacks
    tuned: list[str]
    expected_scores: pl.DataFrame


def is_file(model: Any) -> bool:
    if isinstance(model, str):
        is_import = ":" in model and not PureWindowsPath(model).is_absolute()
        return model not in MODELS and not is_import and bool(re.search(r"[./\\]", model))
    return not callable(model)


def replay_tournaments(
    judge: Judge,
    modeller: Modeller,
    given: Sequence[Any],
    histories: list[History],
    outcomes: Outcomes,
    market: Odds | None,
    blend_weight: float,
) -> Replay:
    outcomes.require_games()
    keys, models = outcomes.keys, iter(modeller.models)
    rows: dict[str, Floats] = {}
    tuned, scores = [], [pl.DataFrame()]
    for model in given:
        if is_file(model):
            entry = judge.read_entry(model)
            rows[_unique(Path(entry.name).name, rows)] = row = np.full(len(keys), np.nan)
            for season, league in entry.tournaments:
                games = in_tournament(keys, season, league)
                row[games] = entry.covering(keys[games])
            continue
        chosen, forecasts = next(models), []
        name = _unique(chosen.name, rows)
        for history in progress(name, histories, len(histories)):
            fit = modeller.fit(chosen, history)
            # All pairs are asked for: the list of games that were played would show who advanced.
            forecasts.append(
                tournament_forecast(fit, history, all_pairs(history.season, list(history.seeds)))
            )
            if isinstance(fit, ScoreFit):
                played = modeller.data[history.league].main_draw(history.season)
                scores.append(_beside_real_scores(name, fit, history, played))
        forecast, added = Forecast.joined(forecasts), [name]
        rows[name] = forecast.at(keys)
        if market is not None:
            added.append(f"{name} + odds")
            rows[added[1]] = blend_market(forecast, market, list(outcomes.played), blend_weight).at(
                keys
            )
        tuned += added if chosen.listing.is_tuned else []
    table = outcomes.games.select("season", "key", lower_won=outcomes.lower_won)
    return Replay(
        table, list(rows), np.stack(list(rows.values())), tuned, pl.concat(scores, how="diagonal")
    )


def replay_late_games(modeller: Modeller, histories: list[History]) -> Replay:
    stretches = [stretch for history in histories for stretch in late_games(history)]
    if not stretches:
        raise InputError("there are too few days of games to forecast the late ones from the rest")
    games = pl.concat(games.with_columns(season=known.season) for known, games in stretches)
    home_is_lower = (games["home"] < games["away"]).to_numpy()
    rows: dict[str, Floats] = {}
    for chosen in modeller.models:
        steps = progress(chosen.name, stretches, len(stretches))
        home_wins = np.concatenate(
            [probabilities(modeller.fit(chosen, known), late) for known, late in steps]
        )
        rows[_unique(chosen.name, rows)] = np.where(home_is_lower, home_wins, 1 - home_wins)
    table = games.select(
        "season",
        key=pair_keys(games["season"], games["home"], games["away"]),
        lower_won=(pl.col("home_score") > pl.col("away_score")) == pl.Series(home_is_lower),
    )
    tuned = [
        name for name, chosen in zip(rows, modeller.models, strict=True) if chosen.listing.is_tuned
    ]
    return Replay(table, list(rows), np.stack(list(rows.values())), tuned, pl.DataFrame())


def _beside_real_scores(name: str, fit: Fit, history: History, games: pl.DataFrame) -> pl.DataFrame:
    """Tables 3 and 5: a row a team and game."""
    table = forecast_fixtures(fit, history, games).hstack(games.select("home_score", "away_score"))
    return pl.concat(
        table.select(
            pl.lit(name).alias("model"),
            pl.lit(history.season).alias("season"),
            pl.col(side).alias("team"),
            pl.col(other).alias("opponent"),
            *(pl.col(f"{side}_{part}").alias(part) for part in ("score", "mean", "low", "high")),
        )
        for side, other in (("home", "away"), ("away", "home"))
    )


def _unique(name: str, taken: dict[str, Floats]) -> str:
    return _unique(f"{name}'", taken) if name in taken or name == "market" else name
