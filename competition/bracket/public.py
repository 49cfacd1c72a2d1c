"""How the public fills its brackets: ESPN's tables of pick shares, or a stand-in from the seeds."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.bracket.points import by_berth
from competition.bracket.reach import RoundOdds, round_odds
from competition.bracket.tree import Bracket
from competition.errors import InputError
from competition.forecast import logistic
from competition.names import squeezed
from competition.phrases import quoted
from competition.tables import Layout, Table, TableSource, heading_key, read_table
from competition.tournament import Tournament

ROW_A_TEAM = Layout({"team": "name team", "first": "round1"})
COLUMN_A_ROUND = Layout({"first": "R64 Roundof64"})

# Log-odds of picking a team for each unit of log seed ratio. ESPN's public picks a 1 over a 16
# about 98% of the time, a 4 over a 13 about 85%, and an 8 over a 9 about half.
SEED_FAITH = 1.45
_CELL = r"^\s*\d*\s*(.+?)\s*-\s*([\d.]+)\s*%\s*$"


def seeded_public(bracket: Bracket) -> RoundOdds:
    strength = -SEED_FAITH * np.log(np.maximum(bracket.seeds, 1))
    return _odds(bracket, logistic(strength[:, None] - strength[None, :]))


def read_public(source: TableSource, tournament: Tournament) -> RoundOdds:
    """A distribution over brackets in which each pick is as common as the file says."""
    table = read_table(source, ROW_A_TEAM, COLUMN_A_ROUND, name="the public picks")
    if not len(table):
        raise InputError(f"{table.name} has a header and no rows")
    bracket, rounds = tournament.bracket, list(_rounds(table))
    if len(rounds) != bracket.rounds:
        raise InputError(
            f"{table.name} has {len(rounds)} rounds; {tournament} has {bracket.rounds}"
        )
    berth_of = _berths(table.name, [set(names) for names, _ in rounds], tournament)
    shares = np.zeros((bracket.rounds + 1, len(bracket.teams)))
    for round_, (names, values) in enumerate(rounds, 1):
        np.add.at(shares[round_], [berth_of[name] for name in names], values.to_numpy())
        # Shares are rounded, so they are rescaled, which also makes percentages fractions.
        shares[round_] *= (bracket.slot_rounds == round_).sum() / max(shares[round_].sum(), 1e-9)
    return _matching(bracket, np.maximum(by_berth(bracket, shares), 1e-4))


def _rounds(table: Table) -> Iterator[tuple[pl.Series, pl.Series]]:
    """Each round's team names and shares."""
    keys = [heading_key(heading) for heading in table.header]
    if table.layout is ROW_A_TEAM:
        numbered = sorted(key for key in keys if re.fullmatch(r"round\d", key))
        yield from (_shares(table.naming(share=keys.index(key))) for key in numbered)
        return
    for position in range(table.positions["first"], len(keys)):
        if position and keys[position - 1] == "team":
            yield _shares(table.naming(team=position - 1, share=position))
        elif keys[position] not in ("", "team"):
            column = table.naming(cell=position)
            name, share = column.text("cell").str.extract_groups(_CELL).struct.unnest()
            share = share.cast(pl.Float64, strict=False)
            column.refuse_where(share.is_null(), "cell", "is not written like 1Florida-98.7%")
            yield name, share


def _shares(table: Table) -> tuple[pl.Series, pl.Series]:
    shares = table.numbers("share")
    table.refuse_where(shares < 0, "share", "is negative")
    return table.text("team"), shares


def _berths(file: str, rounds: list[set[str]], tournament: Tournament) -> dict[str, int]:
    """Match names within the field. Each match narrows the field for the names left."""
    bracket, names = tournament.bracket, tournament.names
    field = {team: int(bracket.berth[line]) for team, line in bracket.line_of.items()}
    berth_of: dict[str, int] = {}
    for written in rounds:
        # The longest names go first: of "San Diego St" and "SD State", the second is in doubt.
        while left := sorted(written - berth_of.keys(), key=lambda name: (-len(name), name)):
            for name in left:
                taken = {berth_of[other] for other in written & berth_of.keys()}
                free = {team: berth for team, berth in field.items() if berth not in taken}
                is_short = "/" in name or names.find(name, field) is not None
                berth = free.get(names.find(name, free) or -1)
                if berth is None and is_short:
                    berth = _abbreviated(name, free, tournament)
                if berth is not None:
                    berth_of[name] = berth
            if not berth_of.keys() & left:
                problem = names.explain(left[0], field, str(tournament))
                raise InputError(f"{file}: {quoted(left[0])} {problem}")
    for berth in sorted(set(field.values()) - set(berth_of.values())):
        raise InputError(f"{file} has no share for {names[int(bracket.teams[berth])]}")
    return berth_of


def _abbreviated(name: str, free: dict[int, int], tournament: Tournament) -> int | None:
    """The one free berth whose names hold these letters in order; a play-in's for `ASU/NEV`."""
    parts, berths = name.split("/"), list(free.values())
    teams = {team: berth for team, berth in free.items() if berths.count(berth) >= len(parts)}
    likeness = dict.fromkeys(teams.values(), 0)
    for part in parts:
        letters = re.compile(".*".join(squeezed(part).replace("state", "st")[:8]))
        for team, berth in teams.items():
            likeness[berth] += 3 * (tournament.names.find(part, teams) == team)
            likeness[berth] += bool(letters.search(squeezed(tournament.names[team])))
    best = [berth for berth, score in likeness.items() if score == max(likeness.values())]
    return best[0] if len(best) == 1 and (likeness[best[0]] or len(parts) > 1) else None


def _matching(bracket: Bracket, shares: Floats) -> RoundOdds:
    """Give each team a strength in each round, scaled until the round odds equal the shares."""
    strength = np.ones_like(shares)
    for _ in range(200):
        own = bracket.by_pair(strength)
        odds = _odds(bracket, own / (own + own.T))
        reach = by_berth(bracket, odds.reach)
        strength[1:] = np.clip(strength[1:] * shares[1:] / np.maximum(reach[1:], 1e-12), 1e-6, 1e6)
    return odds


def _odds(bracket: Bracket, chances: Floats) -> RoundOdds:
    odds = round_odds(bracket, chances)
    assert odds is not None  # there is no evidence to be impossible
    return odds
