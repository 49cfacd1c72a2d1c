"""The rest of a contest, simulated: who can still finish first, and whom to root for."""

from typing import NamedTuple

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.bracket.evidence import condition
from competition.bracket.sampling import simulate
from competition.errors import require_between
from competition.forecast import Forecast
from competition.outcomes import Outcomes
from competition.pairs import pair_keys, split_keys
from competition.rules import Metric
from evaluators.losses import losses

MAX_SIMULATIONS = 200_000
_CELLS_AT_ONCE = 2**17


class Finishes(NamedTuple):
    """`endings` is simulations x games to play: 2 x the open pair, + 1 if the lower id won."""

    endings: Ints
    win_chance: Floats
    expected_rank: Floats
    share_of_first: Floats  # by simulation, for the first entry
    rank: Floats  # likewise


def require_simulations(count: int) -> None:
    require_between("--simulations", count, 100, MAX_SIMULATIONS)


def simulate_endings(outcomes: Outcomes, truth: Forecast, count: int, random_seed: int) -> Ints:
    rng, open_keys, parts = np.random.default_rng(random_seed), outcomes.open_keys, []
    for tournament in outcomes.played:
        bracket, season = tournament.bracket, tournament.season
        # Play-ins are not scored, so an entry need not price them.
        chances = np.nan_to_num(truth.between(season, bracket.teams), nan=0.5)
        odds = condition(bracket, chances, [], outcomes.claims(tournament))
        winners, losers = (bracket.teams[lines] for lines in simulate(odds, count, rng))
        keys = pair_keys(season, winners, losers)
        to_play = np.isin(keys[:, 0], open_keys)
        parts.append((2 * np.searchsorted(open_keys, keys) + (winners < losers))[to_play])
    return np.concatenate(parts).T


def finishes(metric: Metric, so_far: Floats, probabilities: Floats, endings: Ints) -> Finishes:
    """From each entry's summed loss `so_far` and its probabilities for the sorted open pairs."""
    entries, pairs = probabilities.shape
    by_ending = np.empty((2 * pairs, entries), np.float32)
    for entry, row in enumerate(probabilities):  # one at a time, to keep the memory small
        both_ways = np.repeat(row.astype(np.float64), 2)
        by_ending[:, entry] = losses(metric, both_ways, np.arange(2 * pairs) % 2 == 1).values[0]
    win_chance, expected_rank, own = np.zeros(entries), np.zeros(entries), []
    for block in np.array_split(endings, -(-len(endings) * entries // _CELLS_AT_ONCE)):
        totals = np.tile(so_far, (len(block), 1))
        for game in block.T:
            totals += by_ending[game]
        ranks = _ranks_by_row(totals)
        shares = (ranks == 1) / (ranks == 1).sum(axis=1, keepdims=True)
        win_chance += shares.sum(axis=0) / len(endings)
        expected_rank += ranks.sum(axis=0) / len(endings)
        own.append(np.stack([shares[:, 0], ranks[:, 0]]))
    share_of_first, rank = np.hstack(own)
    return Finishes(endings, win_chance, expected_rank, share_of_first, rank)


def rooting_guide(outcomes: Outcomes, result: Finishes) -> pl.DataFrame:
    """For each game whose teams are known: the first entry's prospects under either result."""
    open_keys, rows = outcomes.open_keys, []
    for game in result.endings.T:
        lower_won = game % 2 == 1
        if game[0] // 2 * 2 == game.min() == game.max() - 1:
            _, *teams = split_keys(open_keys[[game[0] // 2]])
            sides = [
                (
                    -result.share_of_first[won].mean(),
                    result.rank[won].mean(),
                    outcomes.names_of(team)[0],
                )
                for won, team in zip((lower_won, ~lower_won), teams, strict=True)
            ]
            (chance, rank, team), (other_chance, other_rank, other) = sorted(sides)
            rows.append((team, other, abs(chance), abs(other_chance), rank, other_rank))
    columns = ["root_for", "against", "win_chance", "win_chance_otherwise"]
    guide = pl.DataFrame(rows, [*columns, "expected_rank", "expected_rank_otherwise"], orient="row")
    return (
        guide.sort(
            pl.col("win_chance_otherwise") - pl.col("win_chance"),
            pl.col("expected_rank") - pl.col("expected_rank_otherwise"),
        )
        if rows
        else guide
    )


def _ranks_by_row(totals: Floats) -> Ints:
    """Ties share the better rank."""
    order = np.argsort(totals, axis=1)
    ordered = np.take_along_axis(totals, order, axis=1)
    is_new = np.diff(ordered, axis=1, prepend=-np.inf) > 1e-9
    places = np.maximum.accumulate(is_new * np.arange(1, totals.shape[1] + 1), axis=1)
    ranks = np.empty_like(order)
    np.put_along_axis(ranks, order, places, axis=1)
    return ranks
