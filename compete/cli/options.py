"""Every option, once. Its name is the API's keyword, and the API holds its default and limits."""

from typing import Any, NamedTuple


class Parameter(NamedTuple):
    kind: Any
    metavar: str | None
    help: str


def _file(help: str, kind: Any = str) -> Parameter:
    return Parameter(kind, "FILE", help)


def _count(help: str) -> Parameter:
    return Parameter(int, "N", help)


def _number(help: str) -> Parameter:
    return Parameter(float, "X", help)


def _flag(help: str) -> Parameter:
    return Parameter(bool, None, help)


_MODELS = (
    "poisson-plus (default), poisson, maher, poisson-average, bayesnet, elo, eigenvector, seed, "
    "even, or package.module:function"
)

ARGUMENTS = {
    "entry": _file("An entry."),
    "entries": Parameter(list[str], "FILES", "Entries: files, a folder or a zip."),
    "team": Parameter(str, "TEAM", "A team's name or id."),
    "opponent": Parameter(str, "OPPONENT", "The other team."),
    "folder": Parameter(str | None, "[FOLDER]", "Where to write it. Default: compete-demo."),
}

OPTIONS = {
    # What to read
    "data": Parameter(
        str,
        "PATH",
        "Kaggle's folder or zip, or a table of games. Default: COMPETE_DATA, else ./data.",
    ),
    "season": Parameter(str, "YEARS", "The tournament's year; or several, as 2022-2025."),
    "league": Parameter(str, "NAME", "men, women or both."),
    "results": _file(
        "Games that the data lacks: Kaggle's results, a solution file, or Winner,Loser."
    ),
    "aliases": _file("More team names, as Alias,Team."),
    "entry_teams": Parameter(
        str, "PATH", "The 2014 download or its teams.csv, for entries in that year's ids."
    ),
    "template": _file("A sample submission, whose rows are the ones due."),
    # Models
    "model": Parameter(str, "NAME", f"{_MODELS}."),
    "models": Parameter(list[str], "NAME", f"Repeatable: {_MODELS}, or an entry's file."),
    "team_factors": _count("K1 of the poisson model. Default: 10."),
    "conference_factors": _count("K2 of the poisson model; may be 0. Default: 10."),
    "restarts": _count("Random starts that the paper's models average. Default: 100."),
    "prior_shape": _number("Gamma shape for attack and defense in the paper's models. Default: 1."),
    "prior_rate": _number("Its rate. Default: 0.1."),
    "home_prior_shape": _number("Gamma shape for the home coefficient. Default: 1."),
    "home_prior_rate": _number("Its rate. Default: 1."),
    "tolerance": _number("Stop at this relative ELBO change in ten steps. Default: 5e-5."),
    "max_iterations": _count("The most steps for each restart. Default: 20000."),
    "conferences": _file("Team,Conference: supplies or replaces the data's."),
    "priors": _file("Team,Rating,Games: an expert's points above average, and its worth in games."),
    "adjust": _file("Team,Points: news, in points a game."),
    "players": _file("Player statistics: a row a player, or a row a player and game."),
    "players_as_of": Parameter(str, "DATE", "The day that undated player totals run to."),
    "without": Parameter(
        list[str], "PLAYER", "Repeatable: 'Team: Player', or a file of them. Needs --players."
    ),
    "host": Parameter(str, "TEAM", "The team that plays at home. Default: a neutral court."),
    "fixtures": _file("Home,Away games to forecast in place of Kaggle's rows."),
    "blend_odds": _file("Repeatable: prices to blend in, up to the round of 64.", list[str]),
    "blend_weight": _number("The market's share of the blend. Default: 0.5."),
    "override": Parameter(
        list[str], "CLAIM", "Repeatable: pin 'Duke beats Mercer' or 'Duke reaches Final Four'."
    ),
    "clip": _number("Keep probabilities that are not pinned within [X, 1 - X]."),
    # Judging
    "odds": _file("Repeatable: bookmakers' prices to be judged against.", list[str]),
    "bookmaker": Parameter(
        str, "NAME", "Whose prices give the profit. Default: the one with the most games."
    ),
    "kelly_fraction": _number("The share of the Kelly stake to bet. Default: 1."),
    "bankroll": _number("Compound this sum day by day."),
    "ledger": _file("Write every bet as CSV."),
    "against": _file("Another entry to test against."),
    "field": Parameter(str, "PATH", "A folder or zip of rivals, whose winner is tested against."),
    "by": Parameter(
        str, "MEASURE", "log-loss, brier or profit. Default: the season's official metric."
    ),
    "truth": _file(
        "The forecast that games to come are simulated under. Default: the field's median."
    ),
    "simulations": _count("Simulated endings of a tournament under way. Default: 10000."),
    "bootstrap": _count("Resamples of the games. Default: 2000."),
    "alpha": _number("The level of the paired tests. Default: 0.01, or 0.05 in a backtest."),
    "reference": Parameter(
        str, "NAME", "The model that the others are compared with. Default: the first."
    ),
    "late_games": _flag("Walk forward through the last fifth of each regular season."),
    "weights": Parameter(str, "LIST", "A weight for each entry, as 2,1. Default: equal."),
    # Brackets
    "as_of": Parameter(
        str, "WHEN", "start, play-ins or now. Default: now, or start once the final is played."
    ),
    "given": Parameter(
        list[str], "CLAIM", "Repeatable: suppose that 'Dayton reaches Elite Eight'."
    ),
    "pick": Parameter(
        list[str], "CLAIM", "Repeatable: fix a pick, as 'Duke wins', with no change to the odds."
    ),
    "strategy": Parameter(str, "NAME", "expected-points (default), most-likely or backward."),
    "points": Parameter(str, "LIST", "A pool's points by round. Default: 10,20,40,80,160,320."),
    "seed_bonus": _number("Extra points for a right pick, times its seed."),
    "upset_bonus": _number("Extra points for a right upset, times the seed difference."),
    "pool_size": _count("Pick to finish first in a pool of this size."),
    "public_picks": _file("ESPN's shares of picks, which the rivals follow. Default: the seeds."),
    "sample": _count("Write this many sampled brackets in Kaggle's 2024 format."),
    # Output
    "random_seed": _count("The same seed gives the same result. Default: 0."),
    "output": _file("Where to write the CSV."),
    "svg": _file("Draw the bracket."),
    "html": _file("Write a self-contained report."),
    "top": _count("Rows of each long table to print."),
    "json": _flag("Print JSON."),
}
