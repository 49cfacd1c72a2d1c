"""What the verbs that fit a model share: its options, its history, and the user's beliefs."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import date
from typing import Any, TypedDict

import polars as pl

from compete.api.judging import as_list
from competition.errors import InputError
from competition.notes import note, warn
from competition.phrases import listing, quoted
from competition.players import read_players, with_players
from competition.rules import (
    SELECTION_SUNDAY,
    League,
    Seasons,
    chosen_leagues,
    parse_seasons,
    possessive,
)
from competition.season import History
from competition.sources.conferences import with_conferences
from competition.sources.data import Data
from competition.tables import TableSource
from submissions.beliefs.absences import absent_players, as_adjustments, read_absences
from submissions.beliefs.adjustments import ADJUSTMENTS, PRIORS, TeamNumbers
from submissions.catalogue import MODELS, Chosen, choose_model
from submissions.model import Fit, Model, RosterFit, ScoreFit
from submissions.options import PoissonOptions


class ModelOptions(TypedDict, total=False):
    """Keywords of `predict`, `ratings`, `matchup` and `backtest`, as on the command line."""

    team_factors: int
    conference_factors: int
    restarts: int
    prior_shape: float
    prior_rate: float
    home_prior_shape: float
    home_prior_rate: float
    tolerance: float
    max_iterations: int
    random_seed: int
    conferences: TableSource
    priors: TableSource
    adjust: TableSource
    players: TableSource
    players_as_of: date | str
    without: TableSource | Sequence[TableSource]


class Modeller:
    def __init__(
        self,
        data: Data,
        models: Sequence[str | Model],
        options: ModelOptions,
        seasons: int = 1,
        leagues: int = 1,
    ) -> None:
        """`seasons` and `leagues` count those that will be forecast."""
        for unknown in options.keys() - ModelOptions.__annotations__:
            raise TypeError(f"unexpected keyword argument {unknown!r}")
        given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
        self.data, self._conferences = data, given.get("conferences")
        self._priors, self._adjust = (
            TeamNumbers.read(given[key], layout, seasons, leagues) if key in given else None
            for key, layout in (("priors", PRIORS), ("adjust", ADJUSTMENTS))
        )
        self._players = (
            read_players(given["players"], seasons, leagues) if "players" in given else None
        )
        self._as_of = _as_date(given.get("players_as_of"))
        self._absences = read_absences(as_list(given.get("without")))
        if self._absences and (self._players is None or seasons > 1):
            raise InputError("--without needs one season, and its players from --players FILE")
        settings = PoissonOptions(
            **{f.name: given[f.name] for f in fields(PoissonOptions) if f.name in given}
        )
        experts = None if self._priors is None else self._experts
        self.models = [choose_model(model, settings, experts) for model in models]
        _check_use(given, self.models)

    def histories(self, wanted: Iterable[tuple[League, int]]) -> list[History]:
        histories = [self._history(league, season) for league, season in wanted]
        if self._players is not None and all(history.players is None for history in histories):
            seasons = listing(f"the {possessive(h.league)} {h.season}" for h in histories)
            raise InputError(f"{self._players.name} has no rows for {seasons} season")
        if self._absences and sum(history.players is not None for history in histories) > 1:
            raise InputError("the players are of both leagues, so --without needs --league")
        return histories

    def _history(self, league: League, season: int) -> History:
        records = self.data[league]
        history = records.history(season, any(c.listing.reads_box_scores for c in self.models))
        if self._conferences is not None:
            history = with_conferences(history, records.names, self._conferences)
        if self._players is not None:
            history = with_players(history, records.names, self._players, self._as_of)
        return history

    def fit(self, chosen: Chosen, history: History) -> Fit:
        return self.without_absent(self.adjusted(chosen.model(history), history), history)

    def adjusted(self, fit: Fit, history: History) -> Fit:
        if self._adjust is None or not isinstance(fit, ScoreFit):
            return fit
        return fit.adjusted(
            dict(self._adjust.of(history, self.data[history.league].names).iter_rows())
        )

    def absent(self, history: History) -> pl.DataFrame | None:
        if not self._absences or history.players is None:
            return None
        return absent_players(history, self.data[history.league].names, self._absences)

    def without_absent(self, fit: Fit, history: History) -> Fit:
        absent = self.absent(history)
        if absent is None:
            return fit
        if isinstance(fit, RosterFit):
            return fit.without(absent)
        if not isinstance(fit, ScoreFit):
            raise InputError("--without needs bayesnet or a Poisson model")
        points = as_adjustments(absent)
        note(
            "Absences: " + listing(f"{history.teams[t]} {p:+.1f} points" for t, p in points.items())
        )
        return fit.adjusted(points)

    def _experts(self, history: History) -> pl.DataFrame:
        assert self._priors is not None
        return self._priors.of(history, self.data[history.league].names)


def leagues_to_fit(data: Data, league: str | None) -> tuple[League, ...]:
    """A plain table, or a download of one league, needs no `--league`."""
    if "other" in data.leagues or (league is None and len(data.leagues) == 1):
        return tuple(data.leagues)
    return chosen_leagues(league, ["men"])


def one_season(data: Data, league: str | None, season: Seasons | None) -> tuple[League, int]:
    """By default the men's league and the data's last season."""
    leagues = leagues_to_fit(data, league)
    seasons = [data[leagues[0]].last_season] if season is None else parse_seasons(season)
    if len(leagues) > 1 or len(seasons) > 1:
        raise InputError("give one league and one season here")
    return leagues[0], seasons[0]


def report_last_game(history: History, is_latest: bool) -> None:
    note(
        f"{possessive(history.league).capitalize()} {history.season}: "
        f"last game on {history.last_date}."
    )
    if is_latest and history.league != "other" and history.last_day < SELECTION_SUNDAY - 1:
        warn(
            f"The {possessive(history.league)} games stop "
            f"{SELECTION_SUNDAY - history.last_day} days "
            "before Selection Sunday. Kaggle updates the data then: "
            "download it again before you submit."
        )


def _as_date(given: date | str | None) -> date | None:
    try:
        return None if given is None else date.fromisoformat(str(given)[:10])
    except ValueError:
        raise InputError(f"--players-as-of is {quoted(given)}; write it as YYYY-MM-DD") from None


def _check_use(given: dict[str, Any], models: Sequence[Chosen]) -> None:
    """A belief that no model would heed is an error; an idle setting gets a warning."""
    taken = {"random_seed"}.union(*(chosen.listing.options for chosen in models))
    for option in sorted(given.keys() - taken):
        takers = [name for name, model in MODELS.items() if option in model.options]
        message = f"--{option.replace('_', '-')} applies only to {', '.join(takers)}"
        if option in ("priors", "adjust"):
            raise InputError(message)
        if takers:
            warn(f"{message}, so it has no effect here.")
