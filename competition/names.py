"""The one matcher of team names. It offers candidates rather than guess."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import polars as pl

from competition.arrays import Ints
from competition.errors import InputError
from competition.nicknames import NICKNAMES, SHORT_FORMS
from competition.phrases import quoted
from competition.tables import Layout, Table, TableSource, read_table

ALIASES = Layout({"alias": "Alias name spelling TeamNameSpelling", "team": "Team TeamID TeamName"})

_SAME_WORDS = {"state": "st", "saint": "st", "mount": "mt", "university": "u", "univ": "u"}
_FILLER = {"the", "of", "at", "and"}
_LONGEST_NAME = 100


def squeezed(name: str) -> str:
    """Letters and digits alone, without case or accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


_SHORT_FORMS = {squeezed(short): meanings for short, meanings in SHORT_FORMS.items()}


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"['\u2019]", "", name))
    return [word for word in map(squeezed, re.split(r"[\s\-_/().,]+", spaced)) if word]


def _reduced(words: list[str]) -> str:
    return "".join(_SAME_WORDS.get(word, word) for word in words if word not in _FILLER)


class Names:
    """One league's teams by id, and the ways that they are written."""

    def __init__(
        self,
        names: Mapping[int, str],
        spellings: Iterable[tuple[str, int]] = (),
        aliases: Mapping[str, str] | None = None,
        numbered: bool = True,
    ) -> None:
        """`numbered` says that users know the ids, so that digits name a team."""
        self.names = names
        self._spellings = spellings
        self._aliases = aliases or {}
        self._numbered = numbered

    def __getitem__(self, team: int) -> str:
        return self.names.get(team, str(team))

    def of(self, teams: Ints) -> pl.Series:
        return pl.Series([self[team] for team in teams.tolist()], dtype=pl.String)

    def find(self, name: str, among: Collection[int] | None = None) -> int | None:
        """The one team that `name` means, or None."""
        name = self._aliases.get(squeezed(name), name).strip()
        number = re.fullmatch(r"([0-9]{1,2}[,. ][0-9]{3})|([0-9]{1,5})(?:\.0+)?", name)
        if self._numbered and number:
            teams = {int(squeezed(number[1] or number[2]))} & self.names.keys()
        else:
            teams = self._readings(name[:_LONGEST_NAME])
        if among is not None:
            teams = {team for team in teams if team in among}
        return next(iter(teams)) if len(teams) == 1 else None

    def require(self, name: str, among: Collection[int] | None = None, where: str = "") -> int:
        team = self.find(name, among)
        if team is None:
            raise InputError(f"{quoted(name)} {self.explain(name, among, where)}")
        return team

    def column(
        self, table: Table, column: str, among: Collection[int] | None = None, where: str = ""
    ) -> pl.Series:
        """The team of every row, or an error at the first that has none."""
        text = table.text(column)
        teams = self.matched(text, among)
        if teams.null_count():
            row = teams.is_null().arg_true()[0]
            table.refuse(row, column, self.explain(text[row], among, where))
        return teams

    def matched(self, text: pl.Series, among: Collection[int] | None = None) -> pl.Series:
        """The team of every name, null where there is none."""
        found = {name: self.find(name, among) for name in text.drop_nulls().unique()}
        return text.replace_strict(found, default=None, return_dtype=pl.Int64)

    def explain(self, name: str, among: Collection[int] | None = None, where: str = "") -> str:
        """Why `name` was not matched, worded to follow it."""
        if (team := self.find(name)) is not None:
            return f"is {self[team]}, which is not in {where or 'this season'}"
        if name.strip().isdigit():
            return "is an unknown team id"
        close = " or ".join(self.candidates(name, among))
        return "matches no single team" + (f"; did you mean {close}?" if close else "")

    def candidates(self, name: str, among: Collection[int] | None = None) -> list[str]:
        from rapidfuzz import fuzz, process

        teams = {
            spelling: team for spelling, team in self._written if among is None or team in among
        }
        close = process.extract(
            name[:_LONGEST_NAME].casefold(),
            list(teams),
            scorer=fuzz.WRatio,
            score_cutoff=70,
            limit=12,
        )
        return list(dict.fromkeys(self[teams[spelling]] for spelling, _, _ in close))[:3]

    def _readings(self, name: str) -> set[int]:
        if name in self._own_names:
            return {self._own_names[name]}
        words = _words(name)
        # Only a known nickname is dropped: "Texas Lutheran" must not become Texas.
        schools = [words] + [
            words[:cut] for cut in range(len(words) - 1, 0, -1) if "".join(words[cut:]) in NICKNAMES
        ]
        for school in schools if self._numbered else [words]:
            if teams := self._exact.get("".join(school)) or self._loose.get(_reduced(school)):
                return teams
            if self._numbered and (meanings := _SHORT_FORMS.get("".join(school))):
                return {team for meant in meanings for team in self._exact.get(squeezed(meant), ())}
            bare = [word for word in school if _SAME_WORDS.get(word, word) != "u"]
            if teams := self._loose.get(_reduced(bare)):
                return teams
        return set()

    @cached_property
    def _own_names(self) -> dict[str, int]:
        return {name: team for team, name in self.names.items()}

    @cached_property
    def _written(self) -> list[tuple[str, int]]:
        own = [(name.casefold(), team) for team, name in self.names.items()]
        return own + [(name, team) for name, team in self._spellings if team in self.names]

    @cached_property
    def _exact(self) -> dict[str, set[int]]:
        return _grouped((squeezed(name), team) for name, team in self._written)

    @cached_property
    def _loose(self) -> dict[str, set[int]]:
        return _grouped((_reduced(_words(name)), team) for name, team in self._written)


def read_aliases(source: TableSource) -> dict[str, str]:
    table = read_table(source, ALIASES, name="the aliases")
    return dict(zip(map(squeezed, table.text("alias")), table.text("team"), strict=True))


def _grouped(pairs: Iterable[tuple[str, int]]) -> dict[str, set[int]]:
    groups: defaultdict[str, set[int]] = defaultdict(set)
    for key, team in pairs:
        groups[key].add(team)
    return {key: teams for key, teams in groups.items() if key}
