"""Statements about a tournament, in the grammar of `--given`, `--pick` and `--override`."""

import re
from typing import NamedTuple

from competition.bracket.tree import Bracket
from competition.errors import InputError
from competition.names import Names, squeezed
from competition.phrases import listing, quoted
from competition.rules import League

GRAMMAR = (
    "say 'A beats B', 'A wins', 'A reaches ROUND', 'A wins ROUND' or 'A loses in ROUND', "
    "with a round such as 'Sweet 16' or 'round 2'"
)
_VERBS = {
    "beats": "beats|beat|defeats|over",
    "loses_to": "loses to",
    "loses": "loses in|exits in|is out in|out in|loses|exits",
    "reaches": "reaches|makes",
    "wins": "wins in|wins through|wins",
}
_SENTENCE = re.compile(
    r"(?P<team>.+?) (?:"
    + "|".join(f"(?P<{verb}>{forms})" for verb, forms in _VERBS.items())
    + r")(?: (?:the )?(?P<rest>.+))?",
    re.IGNORECASE,
)
_ORDINALS = ("opening", "first", "second", "third", "fourth", "fifth", "sixth")
_FROM_THE_END = {
    0: "title championship championshipgame titlegame tournament itall",
    1: "final4 semifinal semifinals",
    2: "elite8 quarterfinal quarterfinals",
    3: "sweetsixteen",
}


class Claim(NamedTuple):
    """The team on `line` wins every game up to round `through`."""

    text: str
    line: int
    through: int
    then_loses: bool = False
    opponent: int | None = None  # the line that it beats in round `through`


def victory(text: str, bracket: Bracket, winner: int, loser: int) -> Claim:
    """That one team, by id, meets and beats another."""
    line, opponent = bracket.line_of[winner], bracket.line_of[loser]
    return Claim(text, line, int(bracket.meeting_round[line, opponent]), opponent=opponent)


def split_league(text: str) -> tuple[League | None, str]:
    """`women: Duke wins` names its league."""
    prefix = re.match(r"\s*(wo)?men(?:'?s)?\s*:\s*", text, re.IGNORECASE)
    if not prefix:
        return None, text
    return ("women" if prefix[1] else "men"), text[prefix.end() :]


def parse_claim(text: str, bracket: Bracket, names: Names) -> Claim:
    sentence = _SENTENCE.fullmatch(" ".join(split_league(text)[1].split()))
    if not sentence or not (sentence["rest"] or sentence["wins"]):
        raise InputError(f"{quoted(text)} cannot be read; {GRAMMAR}")

    def team_named(name: str) -> int:
        return names.require(name, bracket.line_of, f"the {bracket.season} field")

    team, rest = team_named(sentence["team"]), sentence["rest"]
    if sentence["beats"] or sentence["loses_to"]:
        other = team_named(rest)
        if other == team:
            raise InputError(f"{quoted(text)} names the same team twice")
        return victory(text, bracket, *((team, other) if sentence["beats"] else (other, team)))
    line, round_ = bracket.line_of[team], parse_round(rest, bracket) if rest else bracket.rounds
    if not sentence["reaches"] and bracket.slot_at[round_, line] < 0:
        raise InputError(f"{quoted(text)}: {names[team]} has no game in that round")
    if sentence["wins"]:
        return Claim(text, line, round_)
    return Claim(text, line, round_ - 1, then_loses=bool(sentence["loses"]))


def parse_round(text: str, bracket: Bracket) -> int:
    rounds = range(bracket.rounds + 1)
    known = {squeezed(bracket.round_name(round_)): round_ for round_ in rounds}
    known |= {f"round{round_}": round_ for round_ in rounds} | {"firstfour": 0}
    known |= {f"{word}round": round_ for word, round_ in zip(_ORDINALS, rounds, strict=False)}
    for left, words in _FROM_THE_END.items():
        if left < bracket.rounds:
            known |= dict.fromkeys(words.split(), bracket.rounds - left)
    if squeezed(text) not in known:
        choices = listing(map(bracket.round_name, rounds), 8)
        raise InputError(f"{quoted(text)} is not a round; the rounds are {choices}")
    return known[squeezed(text)]
