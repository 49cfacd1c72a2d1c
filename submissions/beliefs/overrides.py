"""Pin games, as entrants do with their second entry."""

from collections.abc import Sequence

import numpy as np

from competition.bracket.claims import Claim, parse_claim, split_league
from competition.errors import InputError
from competition.forecast import Forecast
from competition.notes import note
from competition.pairs import pair_keys
from competition.phrases import counted, quoted
from competition.tournament import Tournament, seasons_of


def clipped(forecast: Forecast, clip: float) -> Forecast:
    return Forecast(forecast.keys, np.clip(forecast.probabilities, clip, 1 - clip))


def overridden(
    forecast: Forecast, texts: Sequence[str], tournaments: Sequence[Tournament]
) -> Forecast:
    if len(seasons_of(tournaments)) > 1:
        raise InputError("--override needs one season")
    probabilities = forecast.probabilities.copy()
    pinned: dict[int, tuple[float, str]] = {}
    for text in texts:
        tournament, claim = _read(text, tournaments)
        pins = _pins(tournament, claim)
        for key, value in pins.items():
            if pinned.setdefault(key, (value, text))[0] != value:
                raise InputError(
                    f"--override {quoted(text)} conflicts with {quoted(pinned[key][1])}"
                )
        rows = np.flatnonzero(np.isin(forecast.keys, list(pins)))
        if not len(rows):
            raise InputError(f"--override {quoted(text)} matches no row of the submission")
        probabilities[rows] = [pins[key] for key in forecast.keys[rows].tolist()]
        note(f"Pinned {counted(len(rows), 'pair')} for {quoted(text)}.")
    return Forecast(forecast.keys, probabilities)


def _read(text: str, tournaments: Sequence[Tournament]) -> tuple[Tournament, Claim]:
    league, _ = split_league(text)
    readings, errors = (
        [],
        [InputError(f"--override {quoted(text)}: no {league}'s rows are written")],
    )
    for tournament in (t for t in tournaments if league in (None, t.league)):
        try:
            readings.append((tournament, parse_claim(text, tournament.bracket, tournament.names)))
        except InputError as error:
            errors.insert(-1, error)
    if len(readings) > 1:
        raise InputError(
            f"--override {quoted(text)} fits both leagues; start it with men: or women:"
        )
    if not readings:
        raise errors[0]
    return readings[0]


def _pins(tournament: Tournament, claim: Claim) -> dict[int, float]:
    """A named game pins that pair alone; a round pins every opponent that the team could meet."""
    bracket = tournament.bracket
    rounds = bracket.meeting_round[claim.line]
    wins = (rounds >= 0) & (rounds <= claim.through)
    if claim.opponent is not None:
        wins = np.arange(len(rounds)) == claim.opponent
    involved = wins | ((rounds == claim.through + 1) & claim.then_loses)
    team, others = bracket.teams[claim.line], bracket.teams[involved]
    lower_wins = (wins[involved] == (team < others)).astype(float)
    return dict(
        zip(pair_keys(bracket.season, team, others).tolist(), lower_wins.tolist(), strict=True)
    )
