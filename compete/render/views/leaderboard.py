"""`leaderboard` in words and tables."""

from compete.api.leaderboard import Leaderboard
from compete.render.view import MEASURES, MONEY, Column, View, section
from compete.render.views.common import games_phrase, interval, rejected_section
from competition.phrases import counted, year_spans


def view(result: Leaderboard) -> View:
    by_profit = result.by == "profit"
    losses = sorted(("log_loss", "brier"), key=lambda metric: metric != result.metric)
    span = interval(MONEY if by_profit else ".3f")
    scores: tuple[str | Column, ...] = (
        ("profit", span, *losses) if by_profit else (losses[0], span, losses[1], "profit")
    )
    entries = section(
        "Entries",
        result.entries,
        "rank",
        "name",
        *scores,
        "loss_rank" if by_profit else "profit_rank",
        "wilcoxon_p",
        Column("adjusted_p", "Adjusted p", ".3f"),
        *("win_chance", "expected_rank", "identical_to"),
        caption=(
            "Both p-values are against the winner; the adjusted one allows for the whole field."
        ),
        most=50,
    )
    title = (
        f"Leaderboard by {MEASURES[result.by]}, "
        f"{year_spans(result.seasons)} ({' and '.join(result.leagues)})"
    )
    benchmarks = section("Benchmarks", result.benchmarks, "name", *scores)
    return View(title, _verdict(result), [entries, benchmarks, rejected_section(result.rejected)])


def _verdict(result: Leaderboard) -> list[str]:
    first, others = result.entries.row(0, named=True), len(result.entries) - 1
    score = format(first[result.by], MONEY if result.by == "profit" else ".5f")
    verdict = [
        f"{first['name']} leads {counted(others + 1, 'entry')} with a "
        f"{MEASURES[result.by]} of {score} "
        f"on {games_phrase(result.games, result.games_to_play)}.",
        f"At {result.alpha:g}, "
        f"{result.tied_by_wilcoxon:,} of the other {others:,} cannot be told from it "
        "by Wilcoxon's test, "
        f"and {result.tied_by_bootstrap:,} by a bootstrap that allows for the many "
        "comparisons and for the winner being picked afterwards.",
    ][: 2 if others else 1]
    if result.bookmaker:
        leagues = " and ".join(f"{league}'s" for league in result.bookmaker_leagues)
        verdict.append(
            f"Profit is at {result.bookmaker}, "
            f"which priced {result.bookmaker_games} of the {leagues} games."
        )
    if result.rank_correlation is not None:
        verdict[-1] += (
            f" Ranks by {MEASURES[result.metric]} and by profit correlate at "
            f"{result.rank_correlation:.2f}."
        )
    if result.by == "profit":
        verdict.append(
            "One tournament's profit is mostly luck: see the intervals and the benchmarks."
        )
    if len(result.rejected):
        verdict.append(f"Rejected: {counted(len(result.rejected), 'entry')}.")
    return verdict
