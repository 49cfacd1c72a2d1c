"""The picks as a bracket that prints on one landscape page."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from compete.api.bracket import BracketResult
from compete.render.templating import filled
from compete.render.view import as_text, view_of
from competition.outputs import FilePath, write_file

WIDTH, HEIGHT, MARGIN, TOP = 1100, 850, 14, 46
BOX = 106
PLAY_INS_A_ROW, PLAY_IN_ROW = 4, 15
_MARKS = {True: "right", False: "wrong", None: ""}


class Label(NamedTuple):
    x: float
    y: float
    seed: int
    name: str
    chance: str
    mark: str  # right, wrong or empty

    @property
    def shown(self) -> str:
        return self.name if len(self.name) <= 18 else self.name[:17] + "\u2026"


def save_svg(result: BracketResult, path: FilePath) -> None:
    write_file(path, bracket_svg(result).encode())


def bracket_svg(result: BracketResult) -> str:
    layout = _Layout(result)
    return filled(
        "bracket.svg",
        view=view_of(result),
        result=result,
        size=(WIDTH, HEIGHT),
        box=BOX,
        labels=list(layout.labels()),
        joins=list(layout.joins()),
        play_ins=list(layout.play_ins()),
        champion=layout.label(layout.final),
    )


class _Layout:
    """The final's two halves face each other, with the champion above them."""

    def __init__(self, result: BracketResult) -> None:
        self._teams = {team["line"]: team for team in result.teams.iter_rows(named=True)}
        slots = result.picks.to_dicts()
        self._play_ins = [slot for slot in slots if slot["round"] == 0]
        self._games, self.final = [slot for slot in slots if slot["round"] > 0], slots[-1]
        # A place in the main draw is a team's line, or a play-in shown by its pick.
        self._places = {
            (line, line + 1): team | {"round": 0, "start": line, "stop": line + 1, "right": None}
            for line, team in self._teams.items()
            if team["play_in"] is None
        } | {(slot["start"], slot["stop"]): slot for slot in self._play_ins}
        self._nodes = self._places | {(slot["start"], slot["stop"]): slot for slot in self._games}
        self._bottom = HEIGHT - 24 - PLAY_IN_ROW * -(-len(self._play_ins) // PLAY_INS_A_ROW)

    def labels(self) -> Iterator[Label]:
        return (self.label(node) for node in self._nodes.values() if node is not self.final)

    def label(self, node: dict[str, Any]) -> Label:
        chance = node.get("probability")
        percent = "" if chance is None else f"{chance:.0%}"
        return Label(
            *self._position(node),
            node["seed"],
            as_text(node["name"]),
            percent,
            _MARKS[node["right"]],
        )

    def joins(self) -> Iterator[str]:
        """A path from each game's two teams to its winner."""
        for game in self._games[:-1]:
            x, y = self._position(game)
            for span in ((game["start"], game["middle"]), (game["middle"], game["stop"])):
                from_x, from_y = self._position(self._nodes[span])
                edge = from_x + BOX * (game["start"] < self.final["middle"])
                yield f"M{from_x + BOX / 2:.1f} {from_y:.1f}H{edge:.1f}V{y:.1f}H{x + BOX / 2:.1f}"

    def play_ins(self) -> Iterator[tuple[float, float, str]]:
        for index, slot in enumerate(self._play_ins):
            row, column = divmod(index, PLAY_INS_A_ROW)
            names = [self._teams[line]["name"] for line in (slot["start"], slot["middle"])]
            names.sort(key=lambda name: name != slot["name"])
            x = MARGIN + column * (WIDTH - 2 * MARGIN) / PLAY_INS_A_ROW
            text = f"Play-in ({slot['seed']}): {names[0][:18]} over {names[1][:18]}"
            yield x, self._bottom + 14 + row * PLAY_IN_ROW, as_text(text)

    def _position(self, node: dict[str, Any]) -> tuple[float, float]:
        rounds, is_left = self.final["round"], node["start"] < self.final["middle"]
        if node is self.final:
            return (WIDTH - BOX) / 2, TOP + 60
        side = sorted(
            start for start, _ in self._places if (start < self.final["middle"]) == is_left
        )
        rows = [row for row, start in enumerate(side) if node["start"] <= start < node["stop"]]
        y = TOP + (self._bottom - TOP) * (sum(rows) / len(rows) + 0.8) / len(side)
        # A finalist tucks back under the games before it, where the page has room.
        column = max(min(node["round"], rounds - 2), 0)
        x = MARGIN + column * min(BOX, (WIDTH / 2 - MARGIN - BOX - 6) / max(rounds - 2, 1))
        return (x if is_left else WIDTH - BOX - x), y
