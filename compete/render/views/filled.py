"""Scores of filled brackets in words and tables."""

from compete.api.filled import FilledBoard, FilledScore
from compete.render.view import Column, View, section
from compete.render.views.common import rejected_section
from competition.phrases import counted

_SCORES = ("brier", Column("points", "Points", "g"), Column("possible", "Still possible", "g"))


def view(result: FilledScore | FilledBoard) -> View:
    games = counted(result.games, "game")
    if isinstance(result, FilledBoard):
        first = result.entries.row(0, named=True)
        verdict = f"{first['name']} leads {counted(len(result.entries), 'entry')} after {games}."
        entries = section("Entries", result.entries, "rank", "name", *_SCORES, most=50)
        return View(
            f"Brackets, {result.season}", [verdict], [entries, rejected_section(result.rejected)]
        )
    if result.brier is not None:
        verdict = f"Brier score {result.brier:.5f} over the rounds, on {games}."
    else:
        verdict = (
            f"{result.points:g} points after {games}, and {result.possible:g} more still possible."
        )
    leagues = section(
        "By league", result.leagues, "league", "brackets", *_SCORES, Column("right", "Right picks")
    )
    return View(f"{result.name}, {result.season}", [verdict], [leagues])
