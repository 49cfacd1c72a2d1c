"""What `poisson-plus` hands the engine: scores, a weight for each game, a prior for each team."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.season import History
from submissions.poisson.gamma import Gamma
from submissions.poisson.schedule import Games
from submissions.poisson.strengths import games_of

REGULATION_MINUTES, OVERTIME_MINUTES = 40, 5
RECENCY_DAYS = 200


@dataclass(frozen=True)
class PlusSettings:
    """Margins are in `Scale.margin`s, so that no setting depends on the sport's scores."""

    carry_over: float  # the share of last season's strength that centres the prior
    prior_games: float  # how many games that prior is worth
    newcomer: float  # the margin that a new team is taken to have had
    recency: float  # a game RECENCY_DAYS old weighs exp(-recency)
    win_bonus: float  # margin credited for winning at all
    mismatch: float  # a game weighs exp(-mismatch x its expected margin)
    surprise: float  # and 1 / (1 + surprise x its residual squared): a heavy tail
    stretch: float  # the link's bend toward big favourites


class Scale(NamedTuple):
    score: float  # a team's mean score

    @property
    def margin(self) -> float:
        """The standard deviation of the difference of two such Poisson scores."""
        return float(np.sqrt(2 * self.score))


def evened_games(history: History, settings: PlusSettings) -> tuple[Games, Scale]:
    """Overtime becomes a tie at its 40-minute score, and the winner gets a bonus."""
    games, overtimes = games_of(history), history.games["overtimes"].to_numpy()
    minutes = REGULATION_MINUTES + OVERTIME_MINUTES * overtimes
    total = (games.home_score + games.away_score) * REGULATION_MINUTES / minutes
    scale = Scale(max(float(total.sum()), 1) / max(2 * len(total), 1))
    real = games.home_score - games.away_score
    margin = real * (overtimes == 0) + settings.win_bonus * scale.margin * np.sign(real)
    if real @ margin > 0:
        margin *= real @ real / (real @ margin)  # so that ratings stay in real points
    margin = np.clip(margin, -total, total)
    age = history.last_day - history.games["day"].to_numpy()
    weight = np.exp(-settings.recency * age / RECENCY_DAYS)
    home_score, away_score = (total + margin) / 2, (total - margin) / 2
    return games._replace(home_score=home_score, away_score=away_score, weight=weight), scale


def reweighted(
    games: Games, home: Floats, away: Floats, scale: Scale, settings: PlusSettings
) -> Games:
    """Given a first fit's expected scores, trust mismatches and freak results less."""
    expected = (home - away) / scale.margin
    residual = (games.home_score - games.away_score) / scale.margin - expected
    trust = np.exp(-settings.mismatch * np.abs(expected)) / (1 + settings.surprise * residual**2)
    return games._replace(weight=games.weight * trust)


def team_prior(
    history: History,
    last: Floats | None,
    experts: pl.DataFrame | None,
    scale: Scale,
    settings: PlusSettings,
    average: float = 0,
) -> tuple[Gamma, Gamma, Floats]:
    """Gamma priors for attack and defense, and the games that they are worth.

    `average` is the strength of the average team, which an expert's rating is counted from.
    """
    strength: Floats = np.zeros(len(history.teams))
    games = np.full(len(history.teams), float(settings.prior_games))
    if last is not None:
        newcomer = settings.newcomer * scale.margin / scale.score
        strength = settings.carry_over * np.nan_to_num(last, nan=newcomer)
    if experts is not None:
        rated, worth = history.index(experts["team"]), experts["games"].to_numpy()
        opinion = average + 2 * np.arcsinh(experts["points"].to_numpy() / (2 * scale.score))
        strength[rated] += (opinion - strength[rated]) * worth / (games[rated] + worth)
        games[rated] += worth
    shape, typical = games * scale.score, np.sqrt(scale.score)
    attack, defense = (typical * np.exp(sign * strength / 2) for sign in (1, -1))
    return Gamma(shape, shape / attack), Gamma(shape, shape / defense), games
