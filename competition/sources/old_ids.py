"""The 2014 edition's own team ids, mapped to the data's by name."""

import os

from competition.errors import InputError
from competition.files import files_in, is_collection, stem
from competition.names import Names
from competition.notes import warn
from competition.phrases import listing, quoted
from competition.sources.editions import TEAMS
from competition.tables import TableSource, read_table


def current_ids(source: TableSource, names: Names) -> dict[int, int]:
    """`source` is that edition's download or its teams.csv."""
    if isinstance(source, str | os.PathLike) and is_collection(source):
        files = files_in(source)
        found = [file for file in files if stem(file.name).lower() == "teams"]
        if not found:
            raise InputError(
                f"{source} has no teams.csv; it holds {listing(f.name for f in files)}"
            )
        source = found[0]
    table = read_table(source, TEAMS, name="the entry's teams")
    written = table.text("name")
    matched = names.matched(written)
    if matched.null_count():
        lost = listing(map(quoted, written.filter(matched.is_null())))
        warn(f"{table.name}: these teams match none in the data (--aliases FILE maps them): {lost}")
    pairs = zip(table.integers("team"), matched, strict=True)
    return {old: new for old, new in pairs if new is not None}
