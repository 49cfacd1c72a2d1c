"""`score` in words and tables."""

from typing import Any

import polars as pl

from compete.api.score import Score
from compete.render.view import LOSS, MEASURES, MONEY, SHARE, Column, Section, View, section
from compete.render.views.common import calibration_section, games_phrase, interval
from competition.phrases import counted, year_spans

GAMES_SHOWN = 5


def view(result: Score) -> View:
    title = f"{result.name}, {year_spans(result.seasons)}"
    stakes = section(
        "Stakes on games not yet played",
        result.upcoming,
        *("bookmaker", "team", "opponent", "probability", "odds", "stake"),
        most=40,
    )
    if not result.games:
        return View(title, ["No game has been played yet, so there is nothing to score."], [stakes])
    return View(
        title, _verdict(result), [*_losses(result), *_betting(result), stakes, _rooting(result)]
    )


def _verdict(result: Score) -> list[str]:
    scores = {"log_loss": result.log_loss, "brier": result.brier}
    other, own = (
        next(name for name in scores if name != result.metric),
        result.bootstrap.row(0, named=True),
    )
    verdict = [
        f"Official {MEASURES[result.metric]} {scores[result.metric]:.5f} on "
        f"{games_phrase(result.games, result.games_to_play)}; 95% interval {own['low']:.3f} to "
        f"{own['high']:.3f}. {MEASURES[other].capitalize()} {scores[other]:.5f}, "
        f"accuracy {result.accuracy:.1%}."
    ]
    if test := result.comparison:
        verdict.append(_comparison(result, test))
    if len(result.bookmakers):
        book = result.bookmakers.row(0, named=True)
        verdict.append(
            f"Kelly bets of up to $1 a game at {book['name']} made {book['profit']:+.2f} "
            f"(95% interval {book['low']:+.2f} to {book['high']:+.2f}), "
            f"winning {book['wins']} of {counted(book['bets'], 'bet')}."
        )
    if result.win_chance is not None:
        verdict.append(
            f"It finishes first in {result.win_chance:.1%} of simulated endings, "
            f"with an expected rank of {result.expected_rank:.1f}."
        )
    return verdict


def _comparison(result: Score, test: dict[str, Any]) -> str:
    if test["verdict"] == "identical":
        return f"It is identical to {test['name']} on these games."
    standing = (
        "cannot be told from" if test["verdict"] == "unclear" else f"is {test['verdict']} than"
    )
    leaning = {"better": "this entry", "worse": "the other", "neither": "neither"}[
        test["wilcoxon_leans"]
    ]
    significant = "significant" if test["wilcoxon_p"] < result.alpha else "not significant"
    needed = test["games_needed"]
    return (
        f"It {standing} {test['name']}: the mean difference is {test['difference']:+.5f} "
        f"({100 * (1 - result.alpha):g}% interval {test['low']:+.5f} to {test['high']:+.5f}). "
        f"In the typical game, Wilcoxon's test points to {leaning} "
        f"(p = {test['wilcoxon_p']:.3g}, {significant} at {result.alpha:g})."
    ) + (f" Telling the two apart takes about {needed:,} games." if needed else "")


def _losses(result: Score) -> list[Section]:
    measure, by_loss = MEASURES[result.metric], result.by_game.sort("loss", descending=True)
    metrics = sorted(("log_loss", "brier"), key=lambda metric: metric != result.metric)
    points = {"mean": "Mean", "minimum": "Min", "p10": "10%", "p25": "25%", "median": "Median"}
    points |= {"p75": "75%", "p90": "90%", "maximum": "Max"}
    game = (
        "id",
        "winner",
        "loser",
        Column("probability", "Gave the winner", SHARE),
        Column("loss", "Loss", ".3f"),
    )
    several = result.tournaments if len(result.tournaments) > 1 else result.tournaments.clear()
    return [
        section("By tournament", several, "season", "league", "games", *metrics, "accuracy"),
        section(
            f"Bootstrap of the {measure}",
            result.bootstrap.filter(pl.col("role").is_in(["entry", "reference"])),
            "name",
            *(Column(key, heading, ".4f") for key, heading in points.items()),
        ),
        section(
            f"Beside others, by {measure}",
            result.benchmarks,
            "name",
            "games",
            Column("reference_score", "Theirs", LOSS),
            Column("score", "Entry's", LOSS),
            Column("difference", "Difference", "+.4f"),
            interval("+.4f", 1 - result.alpha),
            Column("verdict", "Entry is"),
            caption="Each on the games that both cover. A negative difference favours the entry.",
        ),
        calibration_section(result.calibration),
        section("Games that cost the most", by_loss.head(GAMES_SHOWN), *game),
        section("Games that earned the most", by_loss.reverse().head(GAMES_SHOWN), *game),
    ]


def _betting(result: Score) -> list[Section]:
    if not len(result.bookmakers):
        return []
    books = result.bookmakers.with_columns(
        record=pl.concat_str("wins", "bets", "games", separator="/")
    )
    name, reference = Column("name", "Bookmaker"), result.comparison and result.comparison["name"]
    return [
        section(
            "Kelly profit, with $1 a game",
            books,
            name,
            Column("record", "Wins/bets/games"),
            Column("skipped", "No odds"),
            Column("mean_stake", "Mean stake", ".2f"),
            "profit",
            Column("return_on_stakes", "Return", "+.1%"),
            interval(MONEY),
            *([Column("reference_profit", "Theirs", MONEY)] if reference else []),
            "wilcoxon_p",
            caption=(
                f"Wilcoxon's test is on each game's profit, against {reference or 'not betting'}."
            ),
        ),
        section(
            "One bankroll, compounded day by day",
            books if "final_bankroll" in books else books.clear(),
            name,
            Column("final_bankroll", "Final", ",.2f"),
            Column("largest_drawdown", "Largest drawdown", SHARE),
        ),
    ]


def _rooting(result: Score) -> Section:
    return section(
        "Whom to root for",
        result.rooting,
        *("root_for", "against", "win_chance", Column("win_chance_otherwise", "Otherwise", SHARE)),
        *("expected_rank", Column("expected_rank_otherwise", "Otherwise", ".1f")),
    )
