"""`compete.predict`: write a Kaggle submission, or forecast a list of fixtures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np
import polars as pl

from compete.api.fixtures import forecast_fixtures, read_fixtures
from compete.api.judging import as_list
from compete.api.modelling import (
    Modeller,
    ModelOptions,
    leagues_to_fit,
    one_season,
    report_last_game,
)
from competition.arrays import Bools, Ints
from competition.entry import read_entry
from competition.errors import InputError, require_between
from competition.forecast import Forecast
from competition.odds.reading import read_odds
from competition.outputs import FilePath, job
from competition.pairs import split_keys
from competition.required import required_keys, template_keys
from competition.rules import FIRST_WOMENS_ID, LEAGUES, Seasons, tournament_seasons
from competition.season import History
from competition.sources.data import Data, open_data
from competition.tables import TableSource, write_table
from competition.tournament import Tournament, seasons_of
from submissions.beliefs.market import blend_market
from submissions.beliefs.overrides import clipped, overridden
from submissions.catalogue import DEFAULT_MODEL
from submissions.model import Model, tournament_forecast


@dataclass(frozen=True)
class Prediction:
    """`submission` is `ID,Pred`, or with fixtures a row for each. `seasons` is what was fitted."""

    model: str
    rows: int
    output: str | None
    seasons: pl.DataFrame
    submission: pl.DataFrame


def predict(
    season: Seasons | None = None,
    *,
    model: str | Model = DEFAULT_MODEL,
    data: TableSource | None = None,
    league: str | None = None,
    template: TableSource | None = None,
    fixtures: TableSource | None = None,
    blend_odds: TableSource | Sequence[TableSource] | None = None,
    blend_weight: float = 0.5,
    override: str | Sequence[str] | None = None,
    clip: float = 0,
    aliases: TableSource | None = None,
    output: FilePath | None = None,
    **options: Unpack[ModelOptions],
) -> Prediction:
    """Forecast `season`, by default the data's last. Nothing is written without `output`."""
    require_between("--clip", clip, 0, 0.5)
    require_between("--blend-weight", blend_weight, 0, 1)
    prices, overrides = as_list(blend_odds), as_list(override)
    with job(output):
        source = open_data(data, aliases)
        if fixtures is not None:
            if template is not None or prices or overrides or clip:
                raise InputError(
                    "--fixtures takes no --template, --blend-odds, --override or --clip"
                )
            modeller = Modeller(source, [model], options)
            history, *_ = histories = modeller.histories([one_season(source, league, season)])
            games = read_fixtures(fixtures, history, source[history.league].names)
            table = forecast_fixtures(modeller.fit(modeller.models[0], history), history, games)
        else:
            keys = _rows(source, season, league, template)
            rows = _rows_by_tournament(source, keys)
            tournaments = list(rows)
            leagues = {tournament.league for tournament in tournaments}
            modeller = Modeller(
                source, [model], options, len(seasons_of(tournaments)), len(leagues)
            )
            histories = modeller.histories((t.league, t.season) for t in tournaments)
            forecast = _forecast(modeller, histories, list(rows.values()), keys)
            if prices:
                forecast = blend_market(
                    forecast, read_odds(prices, tournaments), tournaments, blend_weight
                )
            forecast = clipped(forecast, clip)
            if overrides:
                forecast = overridden(forecast, overrides, tournaments)
            table = forecast.to_frame(source.lettered)
        for history in {history.league: history for history in histories}.values():
            report_last_game(history, history.season == source[history.league].last_season)
        if output is not None:
            write_table(table, output)
        fitted = pl.DataFrame(
            {
                "season": h.season,
                "league": h.league,
                "games": len(h.games),
                "last_game": h.last_date,
            }
            for h in histories
        )
        written = None if output is None else str(output)
        return Prediction(modeller.models[0].name, len(table), written, fitted, table)


def _rows(
    data: Data, season: Seasons | None, league: str | None, template: TableSource | None
) -> Ints:
    if "other" in data.leagues:
        raise InputError(
            f"{data.source} is a table of games; say which to forecast with --fixtures FILE"
        )
    seasons = tournament_seasons(season)
    if template is not None:
        return template_keys(read_entry(template), seasons, league)
    first = leagues_to_fit(data, league)[0]
    if len(data.leagues) == 1 and first == "women":
        league = first
    return required_keys(data, seasons or [data[first].last_season], league)


def _rows_by_tournament(data: Data, keys: Ints) -> dict[Tournament, Bools]:
    seasons, low, _ = split_keys(keys)
    # The teams file has the last word, so that a men's league may outgrow Kaggle's range of ids.
    men = list(data["men"].names.names) if "men" in data.leagues else []
    is_women = (low >= FIRST_WOMENS_ID) & ~np.isin(low, men)
    rows = {
        Tournament(season, league, data): (seasons == season) & (is_women == (league == "women"))
        for season in np.unique(seasons).tolist()
        for league in LEAGUES
    }
    return {tournament: own for tournament, own in rows.items() if own.any()}


def _forecast(
    modeller: Modeller, histories: list[History], rows: list[Bools], keys: Ints
) -> Forecast:
    probabilities = np.empty(len(keys))
    for history, own in zip(histories, rows, strict=True):
        fit = modeller.fit(modeller.models[0], history)
        probabilities[own] = tournament_forecast(fit, history, keys[own]).probabilities
    return Forecast(keys, probabilities)
