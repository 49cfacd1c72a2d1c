"""Fit the models' constants and write settings.json. Usage: python -m studies.tune DATA [LEAGUE]

Only seasons up to LAST_TUNING_SEASON are forecast, each from what was known before: late
regular-season games, the tournament, and the second-tier tournaments. The loss is the Brier
score against a result softened by its margin, which is less noisy than the bare win.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.optimize import least_squares

import submissions
from competition.arrays import Floats
from competition.forecast import logistic
from competition.rules import LEAGUES, League
from competition.season import History
from competition.sources.data import Data, open_data
from competition.sources.editions import GAMES
from competition.sources.kaggle import games_in
from competition.sources.records import games_by_season
from competition.tables import read_table
from submissions.eigenvector import EigenvectorModel, EigenvectorSettings
from submissions.elo import EloModel, EloSettings
from submissions.model import Model, probabilities
from submissions.poisson.plus import PlusModel
from submissions.poisson.plus_inputs import PlusSettings
from submissions.settings import LAST_TUNING_SEASON

SETTINGS_FILE = Path(submissions.__file__).with_name("settings.json")
FIRST_LATE_SEASON = 2002
LATE_DAYS = ((104, 117), (118, 132))
# Late games are nearly all within a conference, so they say less about the tournament's.
TOURNAMENT_WEIGHT, SECOND_TIER_WEIGHT = 4, 2
SOFTNESS = 2.5  # points

# Each setting's start, least and greatest value.
SEARCHES: dict[str, tuple[Callable[[dict[str, float]], Model], dict[str, tuple[float, ...]]]] = {
    "poisson-plus": (
        lambda values: PlusModel(settings=PlusSettings(**values)),
        {
            "carry_over": (0.9, 0, 1),
            "prior_games": (3, 0.5, 20),
            "newcomer": (-1, -3, 0),
            "recency": (1, 0, 5),
            "win_bonus": (0.1, 0, 1),
            "mismatch": (0.2, 0, 1),
            "surprise": (0.1, 0, 1),
            # Brier's score ignores the far tails, so they are held to no thinner than a normal's.
            "stretch": (0.1, 0, 0.15),
        },
    ),
    "elo": (
        lambda values: EloModel(EloSettings(**values)),
        # Unbounded, the home advantage falls to 0, to make up for Elo's slow start on good teams.
        {"step": (0.2, 0.01, 1), "home_advantage": (0.5, 0.35, 2), "carry_over": (0.8, 0, 1)},
    ),
    "eigenvector": (
        lambda values: EigenvectorModel(EigenvectorSettings(**values)),
        {"teleport": (0.05, 0.005, 1)},
    ),
}

Trial = tuple[History, pl.DataFrame, float]


def trials(data: Data, league: League) -> list[Trial]:
    """What was known, the games to forecast, and their weight."""
    second_tier = data.files[f"{league[0]}secondarytourneycompactresults"]
    others = games_by_season(games_in(read_table(second_tier, GAMES)))
    found: list[Trial] = []
    for history, tournament in data[league].history(LAST_TUNING_SEASON + 1).earlier[2:]:
        found.append((history, tournament, TOURNAMENT_WEIGHT))
        if (games := others.get(history.season)) is not None:
            known = pl.all_horizontal(pl.col("home", "away").is_in(list(history.teams)))
            found.append((history, games.filter(known), SECOND_TIER_WEIGHT))
        for first, last in LATE_DAYS if history.season >= FIRST_LATE_SEASON else ():
            late = history.games.filter(pl.col("day").is_between(first, last))
            found.append((history.before(first), late, 1))
    return found


def residuals(model: Model, cases: list[Trial]) -> Floats:
    parts = []
    for history, games, weight in cases:
        margin = (games["home_score"] - games["away_score"]) * (games["overtimes"] == 0)
        error = probabilities(model(history), games) - logistic(margin.to_numpy() / SOFTNESS)
        parts.append(np.sqrt(weight) * error)
    return np.concatenate(parts)


def tune(name: str, cases: list[Trial]) -> dict[str, float]:
    build, ranges = SEARCHES[name]
    start, least, greatest = np.array(list(ranges.values())).T

    def errors(values: Floats) -> Floats:
        return residuals(build(dict(zip(ranges, values.tolist(), strict=True))), cases)

    def slopes(values: Floats) -> Floats:
        """The engine is float32, so the steps are far wider than scipy's own."""
        here, steps = errors(values), np.diag((greatest - least) / 200)
        return np.column_stack([(errors(values + step) - here) / step.max() for step in steps])

    found = least_squares(errors, start, slopes, (least, greatest), x_scale="jac", ftol=2e-5)
    print(f"{name}: loss {2 * found.cost:.1f} from {errors(start) @ errors(start):.1f}", flush=True)
    return dict(zip(ranges, found.x.round(3).tolist(), strict=True))


def store(key: str, value: Any) -> None:
    settings = json.loads(SETTINGS_FILE.read_bytes())
    settings[key] = settings[key] | value if isinstance(value, dict) else value
    SETTINGS_FILE.write_text(json.dumps(settings, indent=2) + "\n")


def main(path: str, *leagues: str) -> None:
    data = open_data(path)
    for league in (league for league in LEAGUES if league in leagues or not leagues):
        cases = trials(data, league)
        print(f"{league}: {sum(len(games) for _, games, _ in cases):,} games", flush=True)
        for name in SEARCHES:
            store(name, {league: tune(name, cases)})


if __name__ == "__main__":
    main(*sys.argv[1:])
