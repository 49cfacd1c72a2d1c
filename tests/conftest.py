import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from compete.cli.main import run
from competition.sources.synthetic import SyntheticLeague
from competition.sources.synthetic_extras import write_extras

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one line that bad input prints."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COMPETE_DATA", raising=False)


@pytest.fixture
def cli(capsys):
    def invoke(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.fixture(scope="session")
def shared():
    if not os.environ.get("COMPETE_SHARED"):
        pytest.skip("needs the real data, which may not be redistributed: set COMPETE_SHARED")
    return Path(os.environ["COMPETE_SHARED"])


@pytest.fixture(scope="session")
def kaggle(shared):
    return shared / "data/kaggle.zip"


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A synthetic league for 2022-2025: data/, rivals/, odds.csv and players.csv."""
    folder, league = tmp_path_factory.mktemp("demo"), SyntheticLeague()
    write_extras(league, league.write(folder / "data"), folder / "data", folder)
    return folder


@pytest.fixture
def data(demo, monkeypatch):
    monkeypatch.setenv("COMPETE_DATA", str(demo / "data"))
    return demo / "data"


@pytest.fixture
def entry(demo, data):
    return demo / "rivals/rival_01.csv"


@pytest.fixture
def own_data(demo, tmp_path, monkeypatch):
    """A copy of the data that a test may change."""
    monkeypatch.setenv("COMPETE_DATA", str(tmp_path / "own"))
    return shutil.copytree(demo / "data", tmp_path / "own")
