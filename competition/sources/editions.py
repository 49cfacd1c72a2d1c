"""How Kaggle's downloads differ: file names by edition, and headings by table."""

from collections.abc import Mapping
from typing import NamedTuple

from competition.columns import LEAGUE, SEASON, TEAM
from competition.rules import League
from competition.tables import Layout


class Edition(NamedTuple):
    """`files` gives each table's file names, without extension; all that exist are joined."""

    league: League
    files: Mapping[str, str]
    lettered: bool = False


def _since_2018(prefix: str) -> dict[str, str]:
    return {
        "games": f"{prefix}RegularSeasonCompactResults",
        "tournament": f"{prefix}NCAATourneyCompactResults",
        "teams": f"{prefix}Teams",
        "seasons": f"{prefix}Seasons",
        "seeds": f"{prefix}NCAATourneySeeds",
        "slots": f"{prefix}NCAATourneySlots",
        "conferences": f"{prefix}TeamConferences",
        "spellings": f"{prefix}TeamSpellings",
        "box_scores": f"{prefix}RegularSeasonDetailedResults",
    }


_2016 = _since_2018("") | {
    "tournament": "TourneyCompactResults",
    "seeds": "TourneySeeds",
    "slots": "TourneySlots",
}
_2015 = {
    "games": "regular_season_compact_results regular_season_compact_results_2015",
    "tournament": "tourney_compact_results",
    "teams": "teams",
    "seasons": "seasons",
    "seeds": "tourney_seeds tourney_seeds_2015",
    "slots": "tourney_slots tourney_slots_2015",
    "conferences": "team_conferences",
    "spellings": "team_spellings",
    "box_scores": "regular_season_detailed_results regular_season_detailed_results_2015",
}
_2014 = _2015 | {"games": "regular_season_results", "tournament": "tourney_results"}

# A league's edition is the one that names the most files present.
EDITIONS = (
    Edition("men", _since_2018("M")),
    Edition("men", _since_2018("")),
    Edition("men", _2016),
    Edition("men", _2015),
    Edition("men", _2014, lettered=True),
    Edition("women", _since_2018("W")),
)

SAMPLES = (
    "SampleSubmissionStage2 MSampleSubmissionStage2 WSampleSubmissionStage2 "
    "SampleSubmissionStage1 MSampleSubmissionStage1 WSampleSubmissionStage1 "
    "SampleSubmission SampleSubmission2023 sample_submission sample_submission_2015"
)

_SIDES = {"day": "DayNum", "winner": "WTeamID wteam", "loser": "LTeamID lteam"}
_SCORES = {"winner_score": "WScore", "loser_score": "LScore"}
GAMES = Layout(SEASON | _SIDES | _SCORES, {"site": "WLoc", "overtimes": "NumOT"})
TEAMS = Layout({"team": "TeamID id", "name": "TeamName name"})
SEASONS = Layout(SEASON | {"day_zero": "DayZero"})
SEEDS = Layout(SEASON | {"seed": "Seed", "team": "TeamID team"})
SLOTS = Layout({"slot": "Slot", "strong": "StrongSeed", "weak": "WeakSeed"}, SEASON)
CONFERENCES = Layout(TEAM | {"conference": "Conference ConfAbbrev conf"}, SEASON | LEAGUE)
SPELLINGS = Layout({"spelling": "TeamNameSpelling name_spelling", "team": "TeamID"})
BOX_STATISTICS = ("FGM", "FGM3", "FTM", "OR", "DR", "Ast", "TO", "Stl", "Blk", "PF")
BOX_SCORES = Layout(
    SEASON
    | _SIDES
    | {side + name: side + name for side in "WL" for name in ("Score", *BOX_STATISTICS)}
)
