"""`matchup` in words and tables."""

from compete.api.matchup import Matchup
from compete.render.view import Column, View, section
from compete.render.views.common import interval


def view(result: Matchup) -> View:
    venue = f"at {result.host}" if result.host else "on a neutral court"
    verdict = [
        f"{result.team} beats {result.opponent} with probability {result.probability:.1%} {venue}."
    ]
    if result.draw_probability is not None:
        verdict.append(f"A draw has probability {result.draw_probability:.1%}.")
    if result.probability_at_full_strength is not None:
        verdict.append(
            f"That is without {' and '.join(result.absent)}; "
            f"at full strength it is {result.probability_at_full_strength:.1%}."
        )
    expected = Column("expected_score", "Expected score", ".1f")
    teams = section("Teams", result.teams, "name", "probability", expected, interval("d", 0.9))
    return View(f"{result.model}, {result.season}", verdict, [teams])
