import json

import numpy as np
import polars as pl
import pytest

from competition.errors import InputError
from competition.odds.prices import decimal_odds, implied_probability, payout_share
from competition.odds.reading import read_odds
from competition.outcomes import Outcomes
from competition.sources.data import open_data
from competition.tournament import Tournament


@pytest.fixture
def tournaments(data):
    source = open_data(data)
    return [Tournament(2025, league, source) for league in ("men", "women")]


@pytest.fixture
def pair(tournaments):
    """Two teams of the men's field by name, the lower id first."""
    return [tournaments[0].names[team] for team in sorted(tournaments[0].bracket.seed_of)[:2]]


def prices(source, tournaments):
    return read_odds([source], tournaments).prices.select("bookmaker", "lower", "higher").rows()


def test_footnote_seven():
    odds = np.array([2.85, 1.425])
    assert implied_probability(odds, odds[::-1]).tolist() == pytest.approx([1 / 3, 2 / 3])
    assert payout_share(odds, odds[::-1])[0] == pytest.approx(0.95)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["106.0", "1.005"], [106, 1.005]),
        (["106", "-125", "EVEN", "50"], [2.06, 1.8, 2, None]),
        (["+150", "+100"], [2.5, 2]),
        (["-1,200", "+750", "-150"], [1 + 1 / 12, 8.5, 1 + 1 / 1.5]),
        (["5/2", "1/4", "4", "1/0"], [3.5, 1.25, 5, None]),
        (["2,50", "1,55", "0,9", "NL"], [2.5, 1.55, None, None]),
    ],
)
def test_the_price_format_is_decided_for_the_whole_file(written, expected):
    assert decimal_odds(pl.Series(written)).to_list() == pytest.approx(expected)


def test_only_a_pre_game_tournament_price_is_taken(tournaments, pair, write, caplog):
    a, b = pair
    rows = [
        f"2025-01-10T20:00Z,2025-01-10T12:00Z,{a},{b},9,1.1",
        f"2025-03-20T20:00Z,2025-03-19T12:00Z,{a},{b},3,1.4",
        f"2025-03-20T20:00Z,2025-03-20T19:00Z,{b},{a},1.5,2.7",
        f"2025-03-20T20:00Z,2025-03-20T21:00Z,{a},{b},20,1.01",
    ]
    path = write(
        "book.csv", "\n".join(["commence_time,last_update,Team1,Team2,Odds1,Odds2", *rows])
    )
    assert prices(path, tournaments[:1]) == [("book", 2.7, 1.5)]
    assert "1 price taken after tip-off" in caplog.text


def test_what_is_left_out_is_listed(tournaments, pair, write, caplog):
    a, b = pair
    rows = [
        f"{a},{b},X,0.5,2",
        f"{a},Atlantis,X,2,2",
        f"{a},{b},Y,2,1.8",
        f"{a},{b},Y,3,1.4",
        f"{a},{b},Z,2,1.8",
    ]
    path = write("odds.csv", "\n".join(["Team1,Team2,Bookmaker,Odds1,Odds2", *rows]))
    assert prices(path, tournaments[:1]) == [("Z", 2, 1.8)]
    for complaint in (
        "impossible price: '0.5'",
        "'Atlantis' matches no single team",
        "prices twice",
    ):
        assert complaint in caplog.text


def test_the_odds_api_gives_its_league_and_only_the_moneyline(tournaments, pair, write):
    def market(key, *values):
        return {
            "key": key,
            "outcomes": [
                {"name": n + " Owls", "price": p} for n, p in zip(pair, values, strict=True)
            ],
        }

    book = {
        "title": "B",
        "last_update": "2025-03-20T10:00:00Z",
        "markets": [market("spreads", -110, -110), market("h2h", 150, -200)],
    }
    event = {
        "commence_time": "2025-03-20T20:00:00Z",
        "home_team": pair[1] + " Owls",
        "away_team": pair[0] + " Owls",
        "bookmakers": [book],
    }
    for sport, expected in (
        ("basketball_ncaab", [("B", 2.5, 1.5)]),
        ("basketball_wncaab", []),
        ("soccer_epl", []),
    ):
        path = write("odds.json", json.dumps({"data": [event | {"sport_key": sport}]}))
        assert prices(path, tournaments[:1]) == expected
    with pytest.raises(InputError, match="not a response of The Odds API"):
        prices(write("odds.json", '{"message": "no key"}'), tournaments)


@pytest.mark.parametrize(
    ("season", "file", "book", "tidy_name", "games"),
    [
        (2014, "ncaa-basketball-2013-14.xlsx", "SBRO", "SBRO", 63),
        (2014, "ncaa basketball 2013-14.csv", "SBRO", "SBRO", 63),
        (2022, "ncaa basketball 2021-22.xlsx", "SBRO", "SBRO", 62),
        (2025, "odds_api_wide_2025.csv", "fanduel", "FanDuel", 62),
        (
            2023,
            "cbbd_historical_games_with_betting.csv",
            "cbbd_historical_games_with_betting",
            "CBBD",
            59,
        ),
    ],
)
def test_raw_files_agree_with_the_tidy_table(season, file, book, tidy_name, games, shared, kaggle):
    tournaments = [Tournament(season, "men", open_data(kaggle))]
    keys = Outcomes.of(tournaments).keys
    raw = np.array(read_odds([shared / "data/odds/raw" / file], tournaments).at(book, keys))
    tidy = np.array(
        read_odds([shared / "data/odds/tourney_odds.csv"], tournaments).at(tidy_name, keys)
    )
    both = ~np.isnan(raw[0] + tidy[0])
    assert both.sum() == games
    np.testing.assert_allclose(raw[:, both], tidy[:, both], atol=1e-4)


def test_another_seasons_sheet_prices_nothing_whatever_its_name(shared, kaggle, write):
    sheet = write(
        "ncaa-2013-14.xlsx", (shared / "data/odds/raw/ncaa basketball 2021-22.xlsx").read_bytes()
    )
    assert prices(sheet, [Tournament(2014, "men", open_data(kaggle))]) == []


def test_the_real_odds_api_response(shared, kaggle, caplog):
    path = shared / "data/odds/raw/the_odds_api_2026_first_round.json"
    odds = read_odds([path], [Tournament(2026, "men", open_data(kaggle))])
    assert (odds.prices["key"].n_unique(), len(odds.bookmakers), caplog.text) == (24, 9, "")
