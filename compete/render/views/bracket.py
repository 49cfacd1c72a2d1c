"""`bracket` in words and tables."""

import polars as pl

from compete.api.bracket import BracketResult
from compete.render.view import SHARE, Column, View, section

_AS_OF = {
    "start": "as of the start, before any game",
    "play-ins": "as of the play-ins' end",
    "now": "as of now, given the games played",
}


def view(result: BracketResult) -> View:
    rounds = list(enumerate(result.rounds))
    teams = result.teams.with_columns(pl.col("reach").list.get(i).alias(name) for i, name in rounds)
    odds = section(
        "Chance of winning each round",
        teams,
        *("seed", "name", Column("play_in", "Play-in", SHARE)),
        *(Column(name, name, SHARE) for name in result.rounds),
        most=80,
    )
    marked = pl.col("name") + pl.col("right").replace_strict(
        {True: " [right]", False: " [wrong]"}, default=""
    )
    by_round = (
        result.picks.group_by("round")
        .agg(picks=marked.str.join(", "))
        .sort("round", descending=True)
    )
    by_round = by_round.with_columns(
        pl.col("round").replace_strict(dict(enumerate(["Play-in", *result.rounds])))
    )
    picks = section(f"Picks ({result.strategy})", by_round, Column("round", "Winning the"), "picks")
    title = f"{result.name}: the {result.league}'s {result.season} bracket, {_AS_OF[result.as_of]}"
    return View(title, _verdict(result), [odds, picks])


def _verdict(result: BracketResult) -> list[str]:
    favourite = result.teams.row(0, named=True)
    given = f"Given that {' and '.join(result.given)}, " if result.given else ""
    verdict = [
        f"{given}{favourite['name']} is the likeliest champion, at {favourite['reach'][-1]:.1%}. "
        f"The picks crown {result.picks['name'][-1]} and expect "
        f"{result.expected_points:.1f} points."
    ]
    if pool := result.pool:
        verdict.append(
            f"In a pool of {pool.size:,} they finish first in {pool.win_chance:.2%} of fresh "
            "simulations, against "
            f"{pool.expected_points_win_chance:.2%} for the expected-points bracket and "
            f"{pool.even_chance:.2%} for 1/N."
        )
    if result.tiebreaker is not None:
        verdict.append(f"Tiebreaker: about {result.tiebreaker:.0f} points in the final.")
    if result.sampled:
        verdict.append(f"Wrote a portfolio of {result.sampled:,} brackets for each league.")
    return verdict
