"""Blend the bookmakers' prices into a forecast."""

from collections.abc import Sequence

import numpy as np

from competition.forecast import Forecast, logistic, logit
from competition.notes import note
from competition.odds.market import Odds
from competition.pairs import in_tournament, split_keys
from competition.phrases import counted
from competition.tournament import Tournament


def blend_market(
    forecast: Forecast, odds: Odds, tournaments: Sequence[Tournament], weight: float
) -> Forecast:
    """Average the log-odds, but only up to the round of 64: a later price shows who advanced."""
    market = odds.consensus()
    _, low, high = split_keys(market.keys)
    early = np.zeros(len(low), bool)
    for tournament in tournaments:
        rounds = tournament.bracket.round_of(low, high)
        early |= in_tournament(market.keys, tournament.season, tournament.league) & (rounds <= 1)
    priced = Forecast(market.keys[early], market.probabilities[early]).at(forecast.keys)
    known, own = ~np.isnan(priced), forecast.probabilities.copy()
    own[known] = logistic((1 - weight) * logit(own[known]) + weight * logit(priced[known]))
    note(
        f"Blended the market into {counted(int(known.sum()), 'pair')}; "
        f"ignored {counted(int((~early).sum()), 'pair')} of later rounds."
    )
    return Forecast(forecast.keys, own)
