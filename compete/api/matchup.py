"""`compete.matchup`: one game."""

from dataclasses import dataclass
from typing import Unpack

import polars as pl

from compete.api.fixtures import forecast_fixtures
from compete.api.modelling import Modeller, ModelOptions, one_season
from competition.errors import InputError
from competition.rules import possessive
from competition.sources.data import open_data
from competition.tables import TableSource
from submissions.catalogue import DEFAULT_MODEL
from submissions.model import Fit, Model


@dataclass(frozen=True)
class Matchup:
    """`probability` is that `team` wins. `teams` has a row for each side, that team first."""

    model: str
    season: int
    team: str
    opponent: str
    host: str | None
    probability: float
    draw_probability: float | None
    probability_at_full_strength: float | None  # before `without`
    absent: list[str]
    teams: pl.DataFrame


def matchup(
    team: str | int,
    opponent: str | int,
    season: int | str | None = None,
    *,
    host: str | int | None = None,
    model: str | Model = DEFAULT_MODEL,
    data: TableSource | None = None,
    league: str | None = None,
    aliases: TableSource | None = None,
    **options: Unpack[ModelOptions],
) -> Matchup:
    """The win probability and expected scores, on a neutral court unless `host` names a side."""
    source = open_data(data, aliases)
    modeller = Modeller(source, [model], options)
    (history,) = modeller.histories([one_season(source, league, season)])
    names, where = (
        source[history.league].names,
        f"the {possessive(history.league)} {history.season} season",
    )
    first, second = (names.require(str(name), history.teams, where) for name in (team, opponent))
    if first == second:
        raise InputError(f"both teams are {names[first]}; name two")
    home = first if host is None else names.require(str(host), (first, second), "this game")
    fixture = pl.DataFrame(
        {"home": [home], "away": [first + second - home], "neutral": [host is None]}
    )

    def sides(fit: Fit) -> tuple[pl.DataFrame, float | None]:
        game = forecast_fixtures(fit, history, fixture)
        columns = {
            "": "name",
            "_win": "probability",
            "_mean": "expected_score",
            "_low": "low",
            "_high": "high",
        }
        rows = [
            game.select(
                pl.col(side + end).alias(name)
                for end, name in columns.items()
                if side + end in game
            )
            for side in (("home", "away") if home == first else ("away", "home"))
        ]
        return pl.concat(rows), game["draw"][0] if "draw" in game else None

    absent, chosen = modeller.absent(history), modeller.models[0]
    whole = modeller.adjusted(chosen.model(history), history)
    teams, draw = sides(modeller.without_absent(whole, history))
    return Matchup(
        model=chosen.name,
        season=history.season,
        team=names[first],
        opponent=names[second],
        host=None if host is None else names[home],
        probability=teams["probability"][0],
        draw_probability=draw,
        probability_at_full_strength=None if absent is None else sides(whole)[0]["probability"][0],
        absent=[] if absent is None else [f"{p} ({names[t]})" for t, p, _ in absent.iter_rows()],
        teams=teams,
    )
