"""One league of a Kaggle download, in any edition's layout."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import cached_property

import polars as pl

from competition.bracket.tree import Bracket
from competition.columns import scores_in, seasons_in, team_ids_in
from competition.errors import InputError
from competition.files import File
from competition.names import Names
from competition.phrases import listing, year_spans
from competition.rules import SELECTION_SUNDAY, possessive, usual_day_zero
from competition.sources import editions
from competition.sources.editions import Edition
from competition.sources.records import (
    BySeason,
    Records,
    by_season,
    games_by_season,
    swap_sides,
)
from competition.tables import Layout, Table, read_table

EVERY_SEASON = 0  # stands for the season of a slots file that has no such column


class KaggleRecords(Records):
    def __init__(
        self, source: str, files: Mapping[str, File], edition: Edition, aliases: Mapping[str, str]
    ) -> None:
        """`files` are keyed by lower-case name without extension."""
        super().__init__(source)
        self.league, self.lettered = edition.league, edition.lettered
        self._files, self._edition, self._aliases = files, edition, aliases
        self._brackets: dict[int, Bracket] = {}

    @cached_property
    def games(self) -> BySeason:
        games = self._rows("games", editions.GAMES, games_in, required=True)
        # Tournament rows pasted into the regular season must not reach a model.
        return games_by_season(games.filter(pl.col("day") <= SELECTION_SUNDAY))

    @cached_property
    def tournaments(self) -> BySeason:
        games = self._rows("tournament", editions.GAMES, games_in)
        return games_by_season(games) if len(games) else {}

    @cached_property
    def box_scores(self) -> BySeason:
        return self._by_season("box_scores", editions.BOX_SCORES, _box_scores)

    @cached_property
    def names(self) -> Names:
        teams = self._rows("teams", editions.TEAMS, _teams, required=True)
        return Names(dict(teams.iter_rows()), self._spellings(), self._aliases)

    def day_zero(self, season: int) -> date:
        rows = self._calendar.get(season)
        return usual_day_zero(season) if rows is None else rows["day_zero"][0]

    def conferences(self, season: int) -> Mapping[int, str]:
        rows = self._conferences.get(season)
        return {} if rows is None else dict(rows.iter_rows())

    def bracket(self, season: int) -> Bracket | None:
        slots = self._slots.get(season, self._slots.get(EVERY_SEASON))
        if season not in self._brackets and season in self._seeds and slots is not None:
            feeders = {slot: (strong, weak) for slot, strong, weak in slots.iter_rows()}
            seeds = dict(self._seeds[season].iter_rows())
            self._brackets[season] = Bracket.build(season, seeds, feeders)
        return self._brackets.get(season)

    def require_bracket(self, season: int) -> Bracket:
        if bracket := self.bracket(season):
            return bracket
        self._present("seeds", required=True)
        self._present("slots", required=True)
        lacking = "slots" if season in self._seeds else "seeds"
        held = self._slots if season in self._seeds else self._seeds
        raise InputError(
            f"{self.source} has no {possessive(self.league)} {lacking} for {season}; "
            f"it has {year_spans(held)}"
        )

    @cached_property
    def _calendar(self) -> BySeason:
        return self._by_season("seasons", editions.SEASONS, _calendar)

    @cached_property
    def _conferences(self) -> BySeason:
        return self._by_season("conferences", editions.CONFERENCES, _conferences)

    @cached_property
    def _seeds(self) -> BySeason:
        return self._by_season("seeds", editions.SEEDS, _seeds)

    @cached_property
    def _slots(self) -> BySeason:
        return self._by_season("slots", editions.SLOTS, _slots)

    def _spellings(self) -> Iterator[tuple[str, int]]:
        for file in self._present("spellings"):
            table = read_table(file, editions.SPELLINGS)
            yield from zip(table.text("spelling"), table.integers("team"), strict=True)

    def _present(self, kind: str, required: bool = False) -> list[File]:
        names = self._edition.files[kind].split()
        files = [self._files[name.lower()] for name in names if name.lower() in self._files]
        if required and not files:
            held = listing(file.name for file in self._files.values())
            raise InputError(f"{self.source} has no {names[0]}.csv; it holds {held}")
        return files

    def _rows(
        self,
        kind: str,
        layout: Layout,
        convert: Callable[[Table], pl.DataFrame],
        required: bool = False,
    ) -> pl.DataFrame:
        parts = [convert(read_table(file, layout)) for file in self._present(kind, required)]
        if len(parts) > 1:
            return pl.concat(parts).unique(maintain_order=True)
        return parts[0] if parts else pl.DataFrame()

    def _by_season(
        self, kind: str, layout: Layout, convert: Callable[[Table], pl.DataFrame]
    ) -> BySeason:
        rows = self._rows(kind, layout, convert)
        return by_season(rows) if len(rows) else {}


def games_in(table: Table) -> pl.DataFrame:
    site = table.raw("site").fill_null("N")
    if not site.is_in(["H", "A", "N"]).all():
        site = site.str.strip_chars().str.to_uppercase()
        table.refuse_where(~site.is_in(["H", "A", "N"]), "site", "is not H, A or N")
    games = pl.DataFrame(
        {
            "season": seasons_in(table),
            "day": table.integers("day"),
            "home": team_ids_in(table, "winner"),
            "away": team_ids_in(table, "loser"),
            "home_score": scores_in(table, "winner_score"),
            "away_score": scores_in(table, "loser_score"),
            "neutral": site == "N",
            "overtimes": table.integers("overtimes", blanks=True).fill_null(0).clip(0, 20),
        }
    )
    table.refuse_where(games["home"] == games["away"], "loser", "is also the winner")
    table.refuse_where(~games["day"].is_between(0, 366), "day", "is not a day of the season")
    wrong_way = games["home_score"] <= games["away_score"]
    table.refuse_where(wrong_way, "winner_score", "is not above the loser's score")
    return swap_sides(games, pl.lit(site == "A"))


def _box_scores(table: Table) -> pl.DataFrame:
    """A row a team and game, in the statistics of `competition.players`."""

    def side(prefix: str, team: str) -> pl.DataFrame:
        box = {name: table.integers(prefix + name) for name in ("Score", *editions.BOX_STATISTICS)}
        box |= {"Pts": box.pop("Score"), "Reb": box.pop("OR") + box.pop("DR")}
        keys = {"season": season, "day": day, "team": team_ids_in(table, team)}
        return pl.DataFrame(keys | box)

    season, day = seasons_in(table), table.integers("day")
    sides = pl.concat([side("W", "winner"), side("L", "loser")])
    return sides.filter(pl.col("day") <= SELECTION_SUNDAY).sort("season", "day", "team")


def _teams(table: Table) -> pl.DataFrame:
    return pl.DataFrame([team_ids_in(table, "team"), table.text("name")])


def _calendar(table: Table) -> pl.DataFrame:
    return pl.DataFrame([seasons_in(table), table.times("day_zero", months=(10, 11)).dt.date()])


def _conferences(table: Table) -> pl.DataFrame:
    return pl.DataFrame([seasons_in(table), team_ids_in(table, "team"), table.text("conference")])


def _seeds(table: Table) -> pl.DataFrame:
    return pl.DataFrame([seasons_in(table), table.text("seed"), team_ids_in(table, "team")])


def _slots(table: Table) -> pl.DataFrame:
    slots = pl.DataFrame([table.text("slot"), table.text("strong"), table.text("weak")])
    return slots.with_columns(season=seasons_in(table) if "season" in table else EVERY_SEASON)
