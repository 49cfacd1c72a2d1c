"""`demo` in words and tables: its parts, one after another."""

from compete.api.demo import Demo
from compete.render.view import View, view_of


def view(result: Demo) -> View:
    parts = [view_of(part) for part in (result.score, result.leaderboard, result.bracket)]
    verdict = [part.verdict[0] for part in parts]
    verdict[1:1] = parts[0].verdict[1:]
    sections = [s._replace(most=s.most and 13) for part in parts for s in part.sections]
    return View("A synthetic league: no team, game or price in it is real", verdict, sections)
