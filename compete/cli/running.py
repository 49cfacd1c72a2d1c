"""Run one command: results to stdout; notes, progress and errors to stderr."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import compete
from compete.render.view import as_text, view_of
from competition.errors import InputError, require_between
from competition.notes import logger, tracker
from competition.outputs import job


def execute(verb: str, given: dict[str, Any]) -> int:
    as_json, top = given.pop("json", False), given.pop("top", None)
    try:
        if top is not None:
            require_between("--top", top, 1)
        with _reporting():
            result, report = _demo(given) if verb == "demo" else _call(verb, given)
    except InputError as error:
        return complain(str(error))
    if as_json:
        print(compete.to_json(result), flush=True)
    else:
        from compete.render.terminal import print_view

        print_view(view_of(result), top)
    if report:
        print(f"Wrote the report to {as_text(report)}", file=sys.stderr)
    return 0 if getattr(result, "ok", True) else 2


def complain(message: str) -> int:
    print(f"error: {as_text(message)}", file=sys.stderr)
    return 2


def _call(verb: str, given: dict[str, Any]) -> tuple[Any, str | None]:
    html, svg = given.pop("html", None), given.pop("svg", None)
    if output := _default_output(verb, given):
        given.setdefault("output", output)
    with job(html, svg):
        result = getattr(compete, verb)(**given)
        if html:
            compete.save_html(result, html)
        if svg:
            compete.save_svg(result, svg)
    return result, html


def _default_output(verb: str, given: dict[str, Any]) -> str | None:
    if verb == "predict" and "fixtures" not in given:
        return "submission.csv"
    return "blend.csv" if verb == "blend" else "portfolio.csv" if "sample" in given else None


def _demo(given: dict[str, Any]) -> tuple[Any, str]:
    """The demo reads what it writes, so its steps are separate jobs."""
    result = compete.demo(**given)
    report = Path(result.folder, "report.html")
    compete.save_html(result, report)
    return result, str(report)


class _Notes(logging.Handler):
    """Holds notes back, so that a failure prints its one line and nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        kind = "warning: " if record.levelno >= logging.WARNING else ""
        self.lines[kind + as_text(record.getMessage())] = None


@contextmanager
def _reporting() -> Iterator[None]:
    notes, level = _Notes(), logger.level
    logger.addHandler(notes)
    logger.setLevel(logging.INFO)
    token = tracker.set(_progress_bar if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        tracker.reset(token)
        logger.removeHandler(notes)
        logger.setLevel(level)
    for line in notes.lines:
        print(line, file=sys.stderr)


def _progress_bar(label: str, items: Iterable[Any], total: int) -> Iterator[Any]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    token = tracker.set(None)  # one bar at a time
    try:
        yield from track(
            items, escape(as_text(label)), total, console=Console(stderr=True), transient=True
        )
    finally:
        tracker.reset(token)
