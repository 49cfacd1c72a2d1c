import inspect
import os
import signal
import subprocess
import sys
import time

import pytest

import compete
from compete.api.modelling import ModelOptions
from compete.cli.commands import COMMANDS

COMPETE = [sys.executable, "-m", "compete"]


@pytest.mark.parametrize("verb", COMMANDS)
def test_each_command_has_an_example_and_the_apis_options(verb, cli):
    assert f"Example:\n    compete {verb}" in cli(verb, "--help").out
    parameters = set(inspect.signature(getattr(compete, verb)).parameters)
    if "options" in parameters:
        parameters = parameters - {"options"} | ModelOptions.__annotations__.keys()
    offered = f"{COMMANDS[verb].arguments} {COMMANDS[verb].options}".replace(
        "models", "model"
    ).split()
    assert set(offered) - {"json", "html", "svg", "top"} == parameters


def test_version(cli):
    assert cli("--version") == (0, f"compete {compete.__version__}\n", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predict --restarts 0", "--restarts is 0"),
        ("predict --restarts many", "--restarts"),
        ("predict --season 20x4", "--season is '20x4'"),
        ("predict --model magic", "choose from poisson-plus"),
        ("predict --league dogs", "--league is 'dogs'"),
        ("predict --clip 0.7", "--clip is 0.7"),
        ("predict --tolerance nan", "--tolerance is nan"),
        ("predict -o nowhere/s.csv", "there is no folder"),
        ("predict --frobnicate", "No such option"),
        ("score", "Missing argument"),
        ("score missing.csv", "no such file"),
        ("score ENTRY --kelly-fraction -1", "--kelly-fraction is -1"),
        ("score ENTRY --bootstrap 0", "--bootstrap is 0"),
        ("score ENTRY --alpha 2", "--alpha is 2"),
        ("score ENTRY --html ENTRY", "is also an input"),
        ("leaderboard ENTRY -o ENTRY", "is also an input"),
        ("blend ENTRY -o ENTRY", "is also an input"),
        ("bracket ENTRY -o same --svg same", "two outputs"),
        ("bracket ENTRY -o picks.csv --points 1,2", "2 values for 6 rounds"),
        ("bracket ENTRY --pool-size 1", "--pool-size is 1"),
        ("backtest --season 1990", "no men's games for 1990"),
        ("matchup Alder Aspen", "did you mean"),
        ("ratings --model even", "has no ratings"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(arguments, message, entry, cli, tmp_path):
    before = entry.read_bytes()
    assert message in cli(*(entry if word == "ENTRY" else word for word in arguments.split())).error
    assert list(tmp_path.iterdir()) == []
    assert entry.read_bytes() == before


def test_the_demo_keeps_out_of_a_folder_that_is_not_its_own(cli, write):
    mine = write("mine/submission.csv", "mine")
    assert "already holds other files" in cli("demo", "mine").error
    assert mine.read_text() == "mine"


def test_names_stay_text_in_the_terminal(entry, write, cli):
    name = "[red]x\x1b[2J:smile:.csv"
    assert (
        "[red]x\\x1b[2J:smile:.csv" in cli("leaderboard", write(name, entry.read_text()), entry).out
    )


def test_only_poisson_models_import_jax_and_only_reports_import_charts(entry, demo):
    script = f"""
import sys
from compete.cli.main import run
run(["--help"])
assert not {{"polars", "numpy", "rich"}} & sys.modules.keys()
for command in (
    ["score", {str(entry)!r}, "--odds", {str(demo / "odds.csv")!r}],
    ["leaderboard", {str(entry.parent)!r}],
    ["check", {str(entry)!r}],
    ["bracket", {str(entry)!r}],
    ["predict", "--model", "bayesnet"],
    ["backtest", "--model", "elo", "--model", "eigenvector"],
):
    assert run(command) == 0
assert not {{"jax", "scipy", "altair", "jinja2"}} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_using_the_package_changes_no_global_setting(data):
    script = """
import os, jax, polars
state = lambda: (dict(jax.config.values), polars.Config.state(), dict(os.environ))
before = state()
import compete
compete.predict(2022)
assert state() == before
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_closed_pipe_and_an_ascii_locale_are_quiet(entry, write):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "HOME": "/nonexistent"}
    named = write("équipe.csv", entry.read_text())
    assert b"\\xe9quipe.csv" in subprocess.check_output([*COMPETE, "score", named], env=environment)
    for more in ([], ["--json"]):
        with subprocess.Popen(
            [*COMPETE, "score", entry, *more], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as process:
            process.stdout.close()
            assert b"Error" not in process.stderr.read()


def test_ctrl_c_is_quiet_and_leaves_the_old_file(data, write):
    old = write("submission.csv", "old")
    command = [*COMPETE, "predict", "--model", "poisson", "--restarts", "5000"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        time.sleep(4)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
    assert old.read_text() == "old"
