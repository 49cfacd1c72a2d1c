"""What `score`, `leaderboard`, `check` and `bracket` share: entries, read against the data."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from competition.bracket.picks import PICKS, PORTFOLIO, Filled
from competition.entry import ENTRY, Entry
from competition.errors import InputError
from competition.odds.market import Odds
from competition.odds.reading import read_odds
from competition.outcomes import Outcomes
from competition.phrases import listing, year_spans
from competition.rules import League, Seasons, chosen_leagues, possessive, tournament_seasons
from competition.sources.data import Data, data_location, open_data
from competition.sources.old_ids import current_ids
from competition.tables import TableSource, read_table
from competition.tournament import Tournament


def as_list(given: object) -> list[Any]:
    """An option that takes one value or several."""
    if isinstance(given, list | tuple):
        return list(given)
    return [] if given is None else [given]


class Judge:
    def __init__(
        self,
        data: TableSource | None,
        aliases: TableSource | None = None,
        entry_teams: TableSource | None = None,
        data_is_optional: bool = False,
    ) -> None:
        without = data_is_optional and data_location(data) is None
        self.data: Data | None = None if without else open_data(data, aliases)
        self._entry_teams = entry_teams

    def read(self, source: TableSource, name: str = "the entry") -> Entry | Filled:
        table = read_table(source, ENTRY, PORTFOLIO, PICKS, name=name)
        if table.layout is not ENTRY:
            return Filled(table)
        entry = Entry.of(table)
        if not entry.lettered or self.data is None or self.data.lettered:
            return entry
        if self._entry_teams is None:
            raise InputError(
                f"{entry.name} uses the 2014 edition's own team ids; give that download, or its "
                "teams.csv, as --entry-teams PATH"
            )
        return entry.with_teams(self._new_ids)

    def read_entry(self, source: TableSource, name: str = "the entry") -> Entry:
        entry = self.read(source, name)
        if isinstance(entry, Filled):
            raise InputError(f"{entry.name} holds filled brackets; an ID,Pred file is needed here")
        return entry

    def tournaments(
        self, submission: Entry | Filled, season: Seasons | None, league: str | None
    ) -> list[Tournament]:
        """The submission's own tournaments, narrowed by `--season` and `--league`."""
        seasons = tournament_seasons(season)
        held = held_by(submission, seasons)
        require_seasons(submission.name, held, seasons or ())
        leagues = chosen_leagues(league, (name for _, name in held))
        if league is not None:
            require_leagues(submission.name, held, leagues)
        return [
            Tournament(year, name, self.data)
            for year, name in held
            if name in leagues and (seasons is None or year in seasons)
        ]

    @cached_property
    def _new_ids(self) -> dict[int, int]:
        assert self.data is not None and self._entry_teams is not None
        return current_ids(self._entry_teams, self.data["men"].names)


def held_by(submission: Entry | Filled, seasons: Sequence[int] | None) -> list[tuple[int, League]]:
    if isinstance(submission, Filled):
        return submission.tournaments(seasons[-1] if seasons else None)
    return submission.tournaments


def require_seasons(name: str, held: list[tuple[int, League]], seasons: Iterable[int]) -> None:
    years = {year for year, _ in held}
    if missing := set(seasons) - years:
        kind = "a stage 1 file" if len(years) > 1 else "the wrong season"
        raise InputError(
            f"{name} is {kind}: "
            f"it has rows for {year_spans(years)} and none for {year_spans(missing)}"
        )


def require_leagues(name: str, held: list[tuple[int, League]], leagues: Iterable[League]) -> None:
    own = {league for _, league in held}
    for league in sorted(set(leagues) - own):
        raise InputError(
            f"{name} has no {possessive(league)} rows, only the {listing(map(possessive, own))}; "
            "--league chooses"
        )


def odds_for(odds: TableSource | Sequence[TableSource] | None, outcomes: Outcomes) -> Odds | None:
    sources = as_list(odds)
    return read_odds(sources, list(outcomes.played)) if sources else None
