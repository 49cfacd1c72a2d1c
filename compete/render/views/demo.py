"""`demo` in words and tables: its parts, one after another."""

from compete.api.demo import Demo
from compete.render.view import View, view_of


def view(result: Demo) -> View:
    parts = [
        view_of(part)
        for part in (result.prediction, result.score, result.leaderboard, result.bracket)
    ]
    verdict = [sentence for part in parts for sentence in part.verdict[:3]]
    sections = [
        section._replace(most=section.most and 12) for part in parts for section in part.sections
    ]
    return View("A synthetic league: no team, game or price in it is real", verdict, sections)
