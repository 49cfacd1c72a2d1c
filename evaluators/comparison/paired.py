"""Is one forecast better than another, on the games that both cover?"""

from statistics import NormalDist

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.errors import require_between
from evaluators.comparison.bootstrap import Resamples, quantiles
from evaluators.comparison.wilcoxon import signed_rank
from evaluators.scores import Scores

POWER = 0.8
# With fewer games the bootstrap cannot see how much a difference varies.
FEWEST_GAMES = 10


def compare(scores: Scores, reference: Floats, resamples: Resamples, alpha: float) -> pl.DataFrame:
    """A row for each row of `scores`, against `reference` (one row, or one for each).

    `verdict` rests on the bootstrap interval of the difference, at level 1 - alpha, because that
    is the quantity that is ranked. Wilcoxon's test is about the typical game, and may disagree.
    """
    require_between("--alpha", alpha, 1e-6, 0.5)
    gaps = scores.less(reference)
    low, high = quantiles(resamples.totals(gaps), [alpha / 2, 1 - alpha / 2])
    tests = [signed_rank(row) for row in gaps.values]
    clear = np.sign(low) * (low * high > 0) * (gaps.games >= FEWEST_GAMES)
    identical = ~np.nan_to_num(gaps.values).any(axis=1) & (gaps.games > 0)
    return pl.DataFrame(
        {
            "games": gaps.games,
            "score": _where_covered(scores.values, gaps),
            "reference_score": _where_covered(reference, gaps),
            "difference": gaps.totals(),
            "low": low,
            "high": high,
            "verdict": np.where(identical, "identical", _words(clear * gaps.direction, "unclear")),
            "wilcoxon_p": np.array([test.p_value for test in tests]),
            "wilcoxon_leans": _words(np.array([t.lean for t in tests]) * gaps.direction, "neither"),
            "games_needed": games_needed(gaps, alpha),
        },
        nan_to_null=True,
    ).with_columns(pl.col("games_needed").cast(pl.Int64, strict=False))


def games_needed(gaps: Scores, alpha: float) -> Floats:
    """About how many such games would show the difference four times in five."""
    z = NormalDist().inv_cdf(1 - alpha / 2) + NormalDist().inv_cdf(POWER)
    mean = Scores(gaps.values).totals()
    spread = Scores((gaps.values - mean[:, None]) ** 2).totals()
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        needed = np.ceil(z**2 * spread * gaps.games / (gaps.games - 1) / mean**2)
    return np.where(np.isfinite(needed), np.maximum(needed, FEWEST_GAMES), np.nan)


def _where_covered(values: Floats, gaps: Scores) -> Floats:
    return Scores(np.where(gaps.covered, values, np.nan), gaps.is_profit).totals()


def _words(signs: Floats, neither: str) -> list[str]:
    return ["better" if sign < 0 else "worse" if sign > 0 else neither for sign in signs]
