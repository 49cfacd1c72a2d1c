"""What happened in the tournaments. No model is ever handed this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from competition.arrays import Bools, Floats, Ints
from competition.bracket.claims import Claim, victory
from competition.bracket.evidence import possibilities
from competition.bracket.reach import is_certain
from competition.errors import InputError
from competition.forecast import seed_rule
from competition.notes import note
from competition.pairs import in_tournament, pair_keys, split_keys
from competition.results import RESULT_SCHEMA, read_results
from competition.rules import league_of
from competition.tables import TableSource
from competition.tournament import Tournament


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`played` holds each tournament's games, play-ins included, checked against its bracket."""

    played: Mapping[Tournament, pl.DataFrame]

    @classmethod
    def of(
        cls, tournaments: Sequence[Tournament], results: TableSource | None = None
    ) -> "Outcomes":
        given = {} if results is None else read_results(results, tournaments)
        return cls({t: _described(t, _merged(t, given.get(t))) for t in tournaments})

    @cached_property
    def games(self) -> pl.DataFrame:
        """The games that count: season, league, day, round, key, winner, loser and their names."""
        return (
            pl.concat(self.played.values()).filter(pl.col("round").fill_null(1) > 0).drop("origin")
        )

    @property
    def keys(self) -> Ints:
        return self.games["key"].to_numpy()

    @property
    def lower_won(self) -> Bools:
        return (self.games["winner"] < self.games["loser"]).to_numpy()

    @property
    def _has_brackets(self) -> bool:
        return all(tournament.data for tournament in self.played)

    def names_of(self, teams: Ints) -> pl.Series:
        names = {tournament.league: tournament.names for tournament in self.played}
        return pl.Series([names[league_of(team)][team] for team in teams.tolist()], dtype=pl.String)

    def unplayed(self, keys: Ints) -> Ints:
        """Those of `keys` that can still be played."""
        if self._has_brackets:
            return np.intersect1d(keys, self.open_keys)
        season, low, high = split_keys(keys)
        out = pair_keys(self.games["season"], self.games["loser"], self.games["loser"])
        is_out = np.isin(pair_keys(season, low, low), out) | np.isin(
            pair_keys(season, high, high), out
        )
        return np.unique(keys[~is_out])

    def claims(self, tournament: Tournament) -> list[Claim]:
        return _claims(tournament, self.played[tournament])

    def _open_pairs(self, tournament: Tournament) -> Ints:
        bracket = tournament.bracket
        possible = possibilities(bracket, self.claims(tournament))
        is_open = bracket.by_pair((possible.reach > 0) & ~is_certain(possible.reach))
        first, second = np.nonzero(
            np.triu(possible.can_meet & is_open & (bracket.meeting_round > 0))
        )
        return pair_keys(tournament.season, bracket.teams[first], bracket.teams[second])

    @cached_property
    def open_keys(self) -> Ints:
        """The scored games that can still be played, sorted; none without a bracket."""
        parts = [self._open_pairs(tournament) for tournament in self.played if tournament.data]
        return np.sort(np.concatenate([self.keys[:0], *parts]))

    def seed_rule(self) -> Floats | None:
        """The seed benchmark's probability for each game, where there are brackets."""
        if not self._has_brackets:
            return None
        _, low, high = split_keys(self.keys)
        probabilities = np.zeros(len(low))
        for tournament in self.played:
            games = in_tournament(self.keys, tournament.season, tournament.league)
            probabilities[games] = seed_rule(tournament.bracket.seed_of, low[games], high[games])
        return probabilities

    @property
    def games_to_play(self) -> int | None:
        if not self._has_brackets:
            return None
        count = 0
        for tournament in self.played:
            bracket = tournament.bracket
            settled = is_certain(possibilities(bracket, self.claims(tournament)).reach[1:])
            count += (bracket.slot_rounds > 0).sum() - (settled & (bracket.slot_at[1:] >= 0)).sum()
        return int(count)

    def require_games(self) -> None:
        if not len(self.games):
            tournaments = " or ".join(map(str, self.played))
            raise InputError(
                f"no scored game of {tournaments} has been played, as far as the data knows; "
                "give the games so far with --results FILE"
            )


def _merged(tournament: Tournament, given: pl.DataFrame | None) -> pl.DataFrame:
    known = pl.DataFrame(schema=RESULT_SCHEMA)
    if tournament.data and tournament.bracket:
        games = tournament.records.tournaments.get(tournament.season)
        if games is not None:
            home_won = pl.col("home_score") > pl.col("away_score")
            known = games.select(
                "day",
                winner=pl.when(home_won).then("home").otherwise("away"),
                loser=pl.when(home_won).then("away").otherwise("home"),
                origin=pl.lit(tournament.records.source),
            )
    if given is None:
        return known
    if len(known) and _rounds(tournament, known).max() == tournament.bracket.rounds:
        note(f"The results file replaces the data's own results for {tournament}.")
        return given
    return pl.concat([known, given])


def _rounds(tournament: Tournament, games: pl.DataFrame) -> Ints:
    return tournament.bracket.round_of(games["winner"].to_numpy(), games["loser"].to_numpy())


def _described(tournament: Tournament, games: pl.DataFrame) -> pl.DataFrame:
    games = games.unique(["winner", "loser"], keep="first", maintain_order=True)
    winners, losers = games["winner"].to_numpy(), games["loser"].to_numpy()
    games = games.with_columns(
        season=pl.lit(tournament.season, pl.Int64),
        league=pl.lit(tournament.league),
        round=pl.Series(_rounds(tournament, games)) if tournament.data else pl.lit(None, pl.Int64),
        key=pair_keys(tournament.season, winners, losers),
        winner_name=tournament.names.of(winners),
        loser_name=tournament.names.of(losers),
    )
    wrong = games.filter((pl.col("round") < 0) | ~pl.col("key").is_first_distinct())
    for game in wrong.iter_rows(named=True):
        problem = "is not a game of the bracket" if game["round"] == -1 else "has two winners"
        raise InputError(
            f"{game['origin']}: {game['winner_name']} v {game['loser_name']} {problem}"
        )
    if tournament.data:
        possibilities(tournament.bracket, _claims(tournament, games))
    return games.sort("round", "day", "key")


def _claims(tournament: Tournament, games: pl.DataFrame) -> list[Claim]:
    rows = games.select("winner", "loser", "winner_name", "loser_name", "origin").iter_rows()
    return [
        victory(f"{winner_name} beat {loser_name} ({origin})", tournament.bracket, winner, loser)
        for winner, loser, winner_name, loser_name, origin in rows
    ]
