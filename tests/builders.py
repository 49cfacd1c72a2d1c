"""Small worlds for the tests, and slow but plain answers to hold the product against."""

from datetime import date
from itertools import count, product

import numpy as np
import polars as pl
from hypothesis import strategies as st

from competition.bracket.tree import Bracket
from competition.season import GAME_SCHEMA, History
from submissions.poisson.gamma import Gamma
from submissions.poisson.schedule import Games
from submissions.poisson.updates import Factors


def history_of(games, **more):
    """From rows of home, away, home score and away score, a day apart on neutral courts."""
    rows = [(day, *game, True, 0) for day, game in enumerate(games)]
    teams = sorted({team for game in games for team in game[:2]})
    frame = pl.DataFrame(rows, GAME_SCHEMA, orient="row")
    return History("men", 2025, frame, {t: f"T{t}" for t in teams}, date(2024, 11, 4), **more)


def fixtures_of(pairs, neutral=True):
    return pl.DataFrame(pairs, ["home", "away"], orient="row").with_columns(neutral=neutral)


def rewrite(path, change):
    change(pl.read_csv(path)).write_csv(path)


def stop_tournaments(data, after_day):
    """Leave the 2025 tournaments half played."""
    for league in "MW":
        played = (pl.col("Season") < 2025) | (pl.col("DayNum") <= after_day)
        rewrite(data / f"{league}NCAATourneyCompactResults.csv", lambda t, p=played: t.filter(p))


def random_games(rng, teams, games):
    home = rng.integers(teams, size=games)
    away = (home + rng.integers(1, teams, size=games)) % teams
    scores = rng.uniform(0, 90, (2, games))
    return Games(home, away, *scores, rng.random(games) < 0.7, rng.uniform(0.2, 2, games))


def as_factors(state, conference, padded_teams=0):
    """A literal state or prior, laid out for the fast path with one restart."""

    def side(own, shared):
        parts = (
            np.hstack([a, b[conference]]) for a, b in zip(state[own], state[shared], strict=True)
        )
        padding = ((0, max(padded_teams - len(conference), 0)), (0, 0))
        return Gamma(*(np.pad(p, padding, "edge").astype(np.float32)[..., None] for p in parts))

    home = Gamma(*(np.full(1, part, np.float32) for part in state["gamma"]))
    return Factors(side("alpha", "eta"), side("beta", "rho"), home)


@st.composite
def brackets(draw):
    """A random tree of up to seven teams, with byes and play-ins, and random chances."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    seeds, feeders, numbers = {}, {}, count(1)

    def grow(size, depth):
        name = f"W{next(numbers):02}"
        if size == 1:
            seeds[name] = 1100 + len(seeds)
        elif size == 2 and depth and rng.random() < 0.5:
            seeds.update({name + "a": 1100 + len(seeds), name + "b": 1101 + len(seeds)})
            feeders[name] = (name + "a", name + "b")
        else:
            upper = int(rng.integers(1, size))
            feeders[name] = (grow(upper, depth + 1), grow(size - upper, depth + 1))
        return name

    grow(draw(st.integers(2, 7)), 0)
    upper = np.triu(rng.uniform(0.02, 0.98, (len(seeds),) * 2), 1)
    return Bracket.build(2025, seeds, feeders), upper + np.tril(1 - upper.T, -1)


def every_tournament(bracket, chances):
    """Each possible tournament: its probability, and the winner and loser of each slot."""
    for upsets in product((False, True), repeat=len(bracket.slots)):
        alive, winners, losers, probability = list(range(len(bracket.teams))), [], [], 1.0
        for slot, upset in zip(bracket.slots, upsets, strict=True):
            winner, loser = [alive[slot.start], alive[slot.middle]][:: -1 if upset else 1]
            alive[slot.start] = winner
            probability *= chances[winner, loser]
            winners.append(winner)
            losers.append(loser)
        yield probability, np.array(winners), np.array(losers)
