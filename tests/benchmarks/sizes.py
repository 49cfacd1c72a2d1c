"""Every command and its Python function, on small, real and ten-times-real inputs."""

import os

import polars as pl

import compete
from competition.sources.synthetic import SyntheticLeague
from tests.benchmarks.judging import linked, write_field
from tests.benchmarks.timing import COMPETE, process, seconds

# Each verb's positional arguments and options, run in a folder that `prepare` fills.
CALLS = [
    ("predict", [], {"season": 2025, "output": "out.csv"}),
    (
        "predict",
        [],
        {"season": 2024, "model": "poisson", "restarts": 16, "league": "men", "output": "out.csv"},
    ),
    ("score", ["entry.csv"], {"odds": "odds.csv"}),
    ("score", ["entry.csv"], {"odds": "odds.csv", "html": "out.html"}),
    ("leaderboard", ["field"], {"odds": "odds.csv"}),
    ("check", ["entry.csv"], {}),
    ("blend", [["entry.csv", "field/0.csv"]], {"output": "out.csv"}),
    ("bracket", ["entry.csv"], {}),
    ("ratings", [], {"season": 2025}),
    ("ratings", [], {"season": 2024, "model": "bayesnet"}),
    ("matchup", ["1181", "1182"], {"season": 2025}),
    ("backtest", [], {"season": "2023-2025"}),
    ("backtest", [], {"season": "2023-2025", "model": "elo"}),
]


def prepare(folder, data, entries, odds=None):
    folder.mkdir(exist_ok=True)
    entry = compete.predict(2025, model="elo", data=data, output=folder / "entry.csv").submission
    linked(write_field(entry, folder / "rivals", 5), folder / "field", entries)
    if odds is None:
        sides = (
            compete.score(entry, data=data).by_game["id"].str.split_exact("_", 2).struct.unnest()
        )
        sides.columns = ["Season", "Team1", "Team2"]
        odds = sides.with_columns(Odds1=1.9, Odds2=1.9)
    odds.write_csv(folder / "odds.csv")
    return folder, data


def measure(verb, arguments, options, folder, data):
    options = options | ({} if verb == "blend" else {"data": data})
    words = [
        word
        for argument in arguments
        for word in (argument if isinstance(argument, list) else [argument])
    ]
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    ran = process(COMPETE, verb, *words, *flags, repeats=1, cwd=folder)
    html = options.pop("html", None)

    def call():
        result = getattr(compete, verb)(*arguments, **options)
        if html:
            compete.save_html(result, html)

    os.chdir(folder)
    return (
        f"{ran.seconds:.1f} / {seconds(call, 2 if ran.seconds < 10 else 1):.2f} / "
        f"{ran.megabytes:.0f}"
    )


def run(data, folder):
    SyntheticLeague(random_seed=7).write(folder / "small")
    # Ten times the rows of an entry, and ten times the games of a season.
    SyntheticLeague(range(2016, 2026), teams=1150, games_a_team=94, random_seed=8).write(
        folder / "large"
    )
    sizes = [
        prepare(folder / "a", folder / "small", 10),
        prepare(
            folder / "b", data / "kaggle.zip", 100, pl.read_csv(data / "odds/tourney_odds.csv")
        ),
        prepare(folder / "c", folder / "large", 100),
    ]
    print("Command seconds / function seconds / command's peak MB")
    print("| Command | Small | Real | Ten times |\n|---|---|---|---|")
    for verb, arguments, options in CALLS:
        label = " ".join(
            [
                verb,
                *(
                    f"--{key} {options[key]}"
                    for key in ("model", "restarts", "html")
                    if key in options
                ),
            ]
        )
        print(
            f"| `{label}` | "
            f"{' | '.join(measure(verb, arguments, options, *size) for size in sizes)} |",
            flush=True,
        )
