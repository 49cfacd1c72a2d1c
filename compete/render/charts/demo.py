"""The pictures of `demo`: those of its parts."""

from compete.api.demo import Demo
from compete.render.charts import bracket, leaderboard, score
from compete.render.charts.style import Chart


def pictures(result: Demo) -> dict[str, Chart]:
    field = leaderboard.pictures(result.leaderboard)
    del field["loss"]
    return score.pictures(result.score) | field | bracket.pictures(result.bracket)
