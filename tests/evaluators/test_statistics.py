import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from evaluators.calibration import calibration
from evaluators.comparison.bootstrap import Resamples, quantiles
from evaluators.comparison.paired import compare
from evaluators.comparison.ranking import rank_correlation, ranks, selection_adjusted_p
from evaluators.comparison.wilcoxon import signed_rank
from evaluators.losses import losses
from evaluators.scores import Scores


@pytest.mark.parametrize("games", [2, 7, 14, 50, 51, 126])
@pytest.mark.parametrize("digits", [1, 12], ids=["ties and zeros", "distinct"])
def test_wilcoxon_equals_scipy(games, digits):
    differences = np.random.default_rng(games).normal(0.1, 0.3, games).round(digits)
    assert signed_rank(differences).p_value == pytest.approx(stats.wilcoxon(differences).pvalue)


def test_the_bootstrap_agrees_with_scipy():
    values = np.random.default_rng(0).exponential(0.5, 63)
    summary = Resamples(63, 20_000, 0).summary(Scores(values[None])).row(0, named=True)
    expected = stats.bootstrap([values], np.mean, n_resamples=20_000, method="percentile", rng=0)
    assert (summary["low"], summary["high"]) == pytest.approx(
        tuple(expected.confidence_interval), rel=0.01
    )
    assert summary["mean"] == pytest.approx(values.mean(), rel=0.005)


def test_quantiles_skip_games_that_are_not_covered():
    rows = np.random.default_rng(0).random((3, 40))
    rows[1, ::3] = np.nan
    np.testing.assert_allclose(
        quantiles(rows, [0, 0.1, 1]), np.nanquantile(rows, [0, 0.1, 1], axis=1)
    )


def test_resamples_are_paired_and_only_shared_games_count():
    reference = np.random.default_rng(0).random(63)
    rows = np.array([reference + 0.01, reference, reference - 0.01])
    rows[2, :13] = np.nan
    tests = compare(Scores(rows), reference, Resamples(63, 500, 0), 0.01)
    assert tests["verdict"].to_list() == ["worse", "identical", "better"]
    assert tests["games"].to_list() == [63, 63, 50]
    assert tests["low"].to_list() == pytest.approx([0.01, 0, -0.01])
    assert (tests["wilcoxon_p"][1], tests["games_needed"][1]) == (1, None)


def test_wilcoxon_can_favour_the_entry_with_the_worse_mean():
    gaps = np.r_[np.full(60, -0.01) - np.arange(60) * 1e-5, 3, 4, 5]
    test = compare(Scores(gaps[None]), np.zeros(63), Resamples(63, 2000, 0), 0.01).row(
        0, named=True
    )
    assert test["difference"] > 0
    assert (test["wilcoxon_leans"], test["verdict"]) == ("better", "unclear")
    assert test["wilcoxon_p"] < 0.01
    z = stats.norm.ppf(0.995) + stats.norm.ppf(0.8)
    assert test["games_needed"] == np.ceil((z * gaps.std(ddof=1) / gaps.mean()) ** 2)


def test_the_adjusted_test_holds_its_level_where_the_plain_one_does_not():
    rng, plain, adjusted = np.random.default_rng(0), 0, 0
    for trial in range(600):
        resamples = Resamples(63, 500, trial)
        values = rng.normal(0, 1, (30, 63))
        best = values[values.mean(axis=1).argmin()]
        plain += min(signed_rank(row - best).p_value for row in values) < 0.05
        adjusted += selection_adjusted_p(Scores(values), resamples).min() < 0.05
    assert adjusted / 600 < 0.08
    assert plain / 600 > 0.6
    values[0] += 2
    assert selection_adjusted_p(Scores(values), resamples)[0] < 0.01


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=3, max_size=20))
def test_ranks_and_their_correlation_equal_scipy(pairs):
    first, second = np.array(pairs, float).T
    assert ranks(first).tolist() == stats.rankdata(first, "min").tolist()
    expected = (
        stats.spearmanr(first, second).statistic if np.ptp(first) and np.ptp(second) else None
    )
    assert rank_correlation(first, second) == pytest.approx(expected)


def test_losses_follow_kaggle():
    probabilities, won = np.array([0.8, 0.0, 1.0]), np.array([True, True, False])
    assert losses("log_loss", probabilities, won).values[0] == pytest.approx(
        -np.log([0.8, 1e-15, 1e-15])
    )
    assert losses("brier", probabilities, won).values[0] == pytest.approx([0.04, 1, 1])


def test_calibration_has_wilsons_interval():
    row = calibration(np.array([0.75] * 8 + [0.25] * 2), np.array([True] * 6 + [False] * 4)).row(
        0, named=True
    )
    assert (row["games"], row["predicted"], row["observed"]) == (10, 0.75, 0.8)
    assert (row["low"], row["high"]) == pytest.approx(
        tuple(stats.binomtest(8, 10).proportion_ci(method="wilson"))
    )
