import pytest

from competition.errors import InputError
from competition.names import Names

TEAMS = {
    1: "Ohio",
    2: "Ohio St",
    3: "Miami FL",
    4: "Miami OH",
    5: "Texas",
    6: "St Mary's CA",
    7: "Memphis",
}
NAMES = Names(TEAMS, [("saint mary's", 6)], {"thebuckeyes": "Ohio St"})


@pytest.mark.parametrize(
    ("written", "team"),
    [
        ("ohio", 1),
        ("Ohio Bobcats", 1),
        ("Ohio State Buckeyes", 2),
        ("OhioState", 2),
        ("The Buckeyes", 2),
        ("Miami (OH) RedHawks", 4),
        ("Miami Hurricanes", 3),
        ("St. Mary\u2019s Gaels", 6),
        ("MemphisU", 7),
        ("University of Texas", 5),
        ("5", 5),
        ("Miami", None),
        ("Miami University", None),
        ("Texas Lutheran Bulldogs", None),
        ("Texas State", None),
        ("Ohio Wesleyan", None),
        ("Memphs", None),
        ("99", None),
        ("", None),
    ],
)
def test_a_name_matches_its_own_school_or_none(written, team):
    assert NAMES.find(written) == team


def test_a_field_settles_a_short_form_but_never_changes_a_school():
    assert NAMES.find("Miami", among={3, 5}) == 3
    assert NAMES.find("Ohio", among={2}) is None


def test_candidates_are_offered():
    with pytest.raises(InputError, match="did you mean Miami FL or Miami OH"):
        NAMES.require("Miami")
