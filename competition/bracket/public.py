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
    bracket, rounds = tournament.bracket, list(_rounds(table))
    if len(rounds) != bracket.rounds:
        raise InputError(
            f"{table.name} has {len(rounds)} rounds; {tournament} has {bracket.rounds}"
        )
    berth_of = _berths(table.name, {name for names, _ in rounds for name in names}, tournament)
    shares = np.zeros((bracket.rounds + 1, len(bracket.teams)))
    for round_, (names, values) in enumerate(rounds, 1):
        np.add.at(shares[round_], [berth_of[name] for name in names], values.to_numpy())
        # Shares are rounded, so they are rescaled, which also makes percentages fractions.
        shares[round_] *= (bracket.slot_rounds == round_).sum() / max(shares[round_].sum(), 1e-9)
    return _matching(bracket, np.maximum(by_berth(bracket, shares), 1e-4))


def _rounds(table: Table) -> Iterator[tuple[pl.Series, pl.Series]]:
    """Each round's team names and shares."""
    keys = [heading_key(heading) for heading in table.header]
    team = next((p for p in range(table.positions["first"]) if keys[p] in ("name", "team")), None)
    for position in range(table.positions["first"], len(keys)):
        if keys[position] == "team":
            team = position
        elif team is not None and (
            table.layout is COLUMN_A_ROUND or re.match(r"round\d", keys[position])
        ):
            columns = table.naming(team=team, share=position)
            shares = columns.numbers("share")
            columns.refuse_where(shares < 0, "share", "is negative")
            yield columns.text("team"), shares
        elif team is None and keys[position]:
            column = table.naming(cell=position)
            name, share = column.text("cell").str.extract_groups(_CELL).struct.unnest()
            share = share.cast(pl.Float64, strict=False)
            column.refuse_where(share.is_null(), "cell", "is not written like 1Florida-98.7%")
            yield name, share


def _berths(file: str, written: set[str], tournament: Tournament) -> dict[str, int]:
    """Match names within the field. Each match narrows the field for the names left."""
    bracket, names = tournament.bracket, tournament.names
    berth_of: dict[str, int] = {}
    while left := sorted(written - berth_of.keys()):
        taken = set(berth_of.values())
        free = {team: int(bracket.berth[line]) for team, line in bracket.line_of.items()}
        unclaimed = {team: berth for team, berth in free.items() if berth not in taken}
        found = {
            name: _joint_berth(name, unclaimed, tournament)
            if "/" in name
            else free.get(names.find(name, free) or names.find(name, unclaimed) or -1)
            for name in left
        }
        matched = {name: berth for name, berth in found.items() if berth is not None}
        if not matched:
            problem = names.explain(left[0], free, str(tournament))
            raise InputError(f"{file}: {quoted(left[0])} {problem}")
        berth_of |= matched
    for berth in sorted(set(bracket.berth.tolist()) - set(berth_of.values())):
        raise InputError(f"{file} has no share for {names[int(bracket.teams[berth])]}")
    return berth_of


def _joint_berth(name: str, unclaimed: dict[int, int], tournament: Tournament) -> int | None:
    """The play-in that `ASU/NEV` stands for: the one whose names hold those letters in order."""
    berths = list(unclaimed.values())
    play_ins = {team: berth for team, berth in unclaimed.items() if berths.count(berth) == 2}
    likeness = dict.fromkeys(play_ins.values(), 0)
    for part in name.split("/"):
        letters = re.compile(".*".join(squeezed(part)[:8]))
        for team, berth in play_ins.items():
            likeness[berth] += 3 * (tournament.names.find(part, play_ins) == team)
            likeness[berth] += bool(letters.search(squeezed(tournament.names[team])))
    best = [berth for berth, score in likeness.items() if score == max(likeness.values())]
    return best[0] if len(best) == 1 else None


def _matching(bracket: Bracket, shares: Floats) -> RoundOdds:
    """Give each team a strength in each round, scaled until the round odds equal the shares."""
    strength, lines = np.ones_like(shares), np.arange(len(bracket.teams))[:, None]
    for _ in range(200):
        own = strength[bracket.meeting_round, lines]
        odds = _odds(bracket, own / (own + own.T))
        reach = by_berth(bracket, odds.reach)
        strength[1:] = np.clip(strength[1:] * shares[1:] / np.maximum(reach[1:], 1e-12), 1e-6, 1e6)
    return odds


def _odds(bracket: Bracket, chances: Floats) -> RoundOdds:
    odds = round_odds(bracket, chances)
    assert odds is not None  # there is no evidence to be impossible
    return odds
