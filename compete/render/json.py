"""Any result as JSON: snake_case keys, unrounded numbers, a frame as a list of rows."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

import polars as pl


def to_json(result: object) -> str:
    return json.dumps(result, default=_plain, allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, pl.DataFrame):
        return value.fill_nan(None).to_dicts()
    if is_dataclass(value):
        # A submission that went to a file is not repeated.
        written = {"submission"} if getattr(value, "output", None) else set()
        return {f.name: getattr(value, f.name) for f in fields(value) if f.name not in written}
    return str(value)
