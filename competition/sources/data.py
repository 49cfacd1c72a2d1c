"""What `--data` points at."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from competition.entry import Entry, read_entry
from competition.errors import InputError
from competition.files import File, files_in, is_collection, stem
from competition.names import read_aliases
from competition.notes import note
from competition.phrases import listing
from competition.rules import LEAGUES, League, possessive
from competition.sources.editions import EDITIONS, SAMPLES, Edition
from competition.sources.kaggle import KaggleRecords
from competition.sources.plain import PlainRecords
from competition.sources.records import Records
from competition.tables import TableSource

SYNTHETIC_MARKER = "SYNTHETIC"
DOWNLOAD = (
    "download it with `kaggle competitions download -c march-machine-learning-mania-2026` "
    "(or this year's) and pass the zip as --data"
)


@dataclass(frozen=True, eq=False)
class Data:
    source: str
    leagues: Mapping[League, Records]
    files: Mapping[str, File] = field(default_factory=dict)

    def __getitem__(self, league: League) -> Records:
        if league not in self.leagues:
            held = listing(map(possessive, self.leagues))
            raise InputError(f"{self.source} has no {possessive(league)} data; it has the {held}")
        return self.leagues[league]

    @property
    def lettered(self) -> bool:
        return any(records.lettered for records in self.leagues.values())

    def samples(self) -> Iterator[Entry]:
        """The download's sample submissions."""
        names = SAMPLES.lower().split()
        return (read_entry(self.files[name]) for name in names if name in self.files)


def data_location(data: TableSource | None) -> TableSource | None:
    """`data`, else COMPETE_DATA, else ./data where it exists."""
    if data is not None:
        return data
    return os.environ.get("COMPETE_DATA") or ("data" if Path("data").exists() else None)


def open_data(data: TableSource | None, aliases: TableSource | None = None) -> Data:
    """Open a Kaggle folder or zip, or a plain table of games."""
    data = data_location(data)
    if data is None:
        raise InputError(f"no data: there is no --data, COMPETE_DATA or ./data; {DOWNLOAD}")
    other_names = {} if aliases is None else read_aliases(aliases)
    if isinstance(data, str | os.PathLike):
        if not Path(data).exists():
            raise InputError(f"no data: {data} does not exist; {DOWNLOAD}")
        if is_collection(data):
            files = files_in(data)
            if Path(data).is_dir() or len(files) != 1:
                return _open_download(Path(data), files, other_names)
    records = PlainRecords(data, other_names)
    return Data(records.source, {"other": records})


def _open_download(path: Path, found: list[File], aliases: Mapping[str, str]) -> Data:
    # Of two files with one name, the shallower wins, then the later (Stage2 over Stage1).
    ranked = sorted(found, key=lambda file: (-file.name.count("/"), file.name))
    files = {stem(file.name).lower(): file for file in ranked}

    def held(edition: Edition) -> int:
        names = " ".join(edition.files.values()).lower().split()
        return sum(name in files for name in names)

    leagues: dict[League, Records] = {}
    for league in LEAGUES:
        edition = max((e for e in EDITIONS if e.league == league), key=held)
        if held(edition):
            leagues[league] = KaggleRecords(str(path), files, edition, aliases)
    if not leagues:
        zips = [file.name for file in found if file.name.lower().endswith(".zip")]
        if len(zips) == 1 and path.is_dir():
            return _open_download(path / zips[0], files_in(path / zips[0]), aliases)
        names = listing(file.name for file in found)
        raise InputError(
            f"no data: {path} has none of Kaggle's files (it holds {names}); {DOWNLOAD}"
        )
    if SYNTHETIC_MARKER.lower() in files:
        note("This is a synthetic league: no team, game or price in it is real.")
    return Data(str(path), leagues, files)
