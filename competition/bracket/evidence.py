"""Condition a bracket on claims, or name the claims that cannot all hold."""

from collections.abc import Sequence

import numpy as np

from competition.arrays import Bools, Floats
from competition.bracket.claims import Claim
from competition.bracket.reach import RoundOdds, is_certain, round_odds
from competition.bracket.tree import Bracket
from competition.errors import InputError
from competition.rules import PROBABILITY_FLOOR


def allowed_winners(bracket: Bracket, claims: Sequence[Claim]) -> Bools:
    """Rounds x lines: who may win each round."""
    allowed = np.ones(bracket.slot_at.shape, bool)

    def wins(line: int, through: int) -> None:
        slots = bracket.slot_at[: through + 1]
        rivals = (slots == slots[:, [line]]) & (slots >= 0)
        rivals[:, line] = False
        allowed[: through + 1] &= ~rivals

    for claim in claims:
        wins(claim.line, claim.through)
        if claim.opponent is not None:
            wins(claim.opponent, claim.through - 1)
        if claim.then_loses:
            allowed[claim.through + 1 :, claim.line] = False
    return allowed


def possibilities(bracket: Bracket, claims: Sequence[Claim]) -> RoundOdds:
    """What the claims leave possible, whatever the forecast: the odds under coin flips."""
    return condition(bracket, np.full(bracket.meeting_round.shape, 0.5), claims)


def condition(
    bracket: Bracket, chances: Floats, claims: Sequence[Claim], played: Sequence[Claim] = ()
) -> RoundOdds:
    """The odds given the games `played` and the `claims`."""
    if played:
        # A game that was played happened, even if the forecast called it impossible.
        happened = bracket.by_pair(is_certain(possibilities(bracket, played).reach))
        chances = np.where(happened, np.fmax(chances, PROBABILITY_FLOOR), chances)
    chances = np.nan_to_num(chances)

    def given(some: Sequence[Claim]) -> RoundOdds | None:
        return round_odds(bracket, chances, allowed_winners(bracket, some))

    claims = [*played, *claims]
    if odds := given(claims):
        return odds
    last = next(count for count in range(len(claims)) if not given(claims[: count + 1]))
    culprit, others = claims[last], claims[:last]
    for other in claims[:last]:
        rest = [claim for claim in others if claim is not other]
        others = others if given([*rest, culprit]) else rest
    if not others:
        raise InputError(f"'{culprit.text}' is impossible: the forecast gives it no chance")
    rivals = " and ".join(f"'{claim.text}'" for claim in others[:4])
    raise InputError(f"'{culprit.text}' conflicts with {rivals}: the bracket cannot hold them all")
