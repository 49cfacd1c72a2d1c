"""`compete.blend`: average entries."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from compete.api.field import Entries, named_sources
from competition.entry import read_entry
from competition.errors import InputError, amounts, require_between
from competition.forecast import Forecast
from competition.notes import warn
from competition.outputs import FilePath, job
from competition.phrases import counted
from competition.tables import write_table


@dataclass(frozen=True)
class Blend:
    rows: int
    output: str | None
    weights: pl.DataFrame
    submission: pl.DataFrame


def blend(
    entries: Entries,
    *,
    weights: str | Sequence[float] | None = None,
    output: FilePath | None = None,
) -> Blend:
    """The weighted mean of the probabilities, on the first entry's rows."""
    with job(output):
        sources = named_sources(entries)
        given = amounts("--weights", weights) or (1.0,) * len(sources)
        if len(given) != len(sources):
            raise InputError(
                f"--weights has {len(given)} values for {counted(len(sources), 'entry')}"
            )
        require_between("the sum of --weights", sum(given), 1e-9)
        shares = np.array(given) / sum(given)
        first = read_entry(next(iter(sources.values())))
        keys, total = first.keys(), np.zeros(())
        for index, (source, share) in enumerate(zip(sources.values(), shares, strict=True)):
            entry = read_entry(source) if index else first
            total = total + share * entry.covering(keys, "pair")
            entry.report_strays()
            if len(entry.ids) > len(keys) and index:
                warn(f"{entry.name} has more rows than {first.name}; the blend has the first's.")
        submission = Forecast(keys, np.clip(total, 0, 1)).to_frame(first.lettered)
        if output is not None:
            write_table(submission, output)
        table = pl.DataFrame({"name": list(sources), "weight": shares})
        return Blend(len(keys), None if output is None else str(output), table, submission)
