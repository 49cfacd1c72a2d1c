"""`blend` in words and tables."""

from compete.api.blend import Blend
from compete.render.view import SHARE, Column, View, section
from competition.phrases import counted


def view(result: Blend) -> View:
    rows = counted(result.rows, "row")
    verdict = f"Wrote {rows} to {result.output}." if result.output else f"Blended {rows}."
    weights = section("Weights", result.weights, "name", Column("weight", "Weight", SHARE), most=20)
    return View(f"A blend of {counted(len(result.weights), 'entry')}", [verdict], [weights])
