"""The commands: what each is for, an example, and the options that it takes."""

from typing import NamedTuple


class Command(NamedTuple):
    summary: str
    example: str
    arguments: str
    options: str


_DATA = "data season league"
_FITTING = (
    "team_factors conference_factors restarts prior_shape prior_rate home_prior_shape "
    "home_prior_rate tolerance max_iterations conferences priors adjust players players_as_of "
    "without aliases random_seed"
)
_POOL = "points seed_bonus upset_bonus"
_JUDGING = (
    f"kelly_fraction truth simulations bootstrap alpha {_POOL} aliases entry_teams random_seed"
)

COMMANDS = {
    "predict": Command(
        "Write a Kaggle submission (to submission.csv, unless -o says).",
        "predict --season 2025 --data kaggle.zip",
        "",
        f"{_DATA} model output template fixtures blend_odds blend_weight override clip "
        f"{_FITTING} top json",
    ),
    "score": Command(
        "Judge one entry, filled bracket or portfolio.",
        "score submission.csv --odds odds.csv --against rival.csv",
        "entry",
        f"{_DATA} results odds against field bankroll ledger {_JUDGING} html top json",
    ),
    "leaderboard": Command(
        "Rank many entries.",
        "leaderboard entries/ --by profit --odds odds.csv",
        "entries",
        f"{_DATA} results by odds bookmaker {_JUDGING} output html top json",
    ),
    "check": Command(
        "Say whether Kaggle would accept a file. Exits 2 if not.",
        "check submission.csv --season 2026",
        "entry",
        f"{_DATA} template entry_teams json",
    ),
    "blend": Command(
        "Average entries (to blend.csv, unless -o says).",
        "blend mine.csv yours.csv --weights 2,1",
        "entries",
        "weights output top json",
    ),
    "backtest": Command(
        "Compare models and entries over seasons, forward in time.",
        "backtest --season 2015-2024 --model poisson-plus --model seed",
        "",
        f"{_DATA} models reference late_games odds bookmaker kelly_fraction blend_odds "
        "blend_weight "
        f"bootstrap alpha entry_teams {_FITTING} html top json",
    ),
    "ratings": Command(
        "Rank teams and conferences as a model sees them.",
        "ratings --season 2014 --model poisson",
        "",
        f"{_DATA} model {_FITTING} output html top json",
    ),
    "matchup": Command(
        "Forecast one game: its winner and its score.",
        'matchup Arizona "Ohio St" --season 2014',
        "team opponent",
        f"{_DATA} model host {_FITTING} json",
    ),
    "bracket": Command(
        "Turn an entry into round odds, what-ifs and picks.",
        'bracket submission.csv --given "Dayton reaches Elite Eight" --svg bracket.svg',
        "entry",
        f"{_DATA} results as_of given pick strategy {_POOL} pool_size public_picks sample aliases "
        "entry_teams random_seed output svg html top json",
    ),
    "demo": Command(
        "Run the whole path on a built-in synthetic league.",
        "demo",
        "folder",
        "random_seed json",
    ),
}
