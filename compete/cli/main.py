"""Build the typer application from the tables of commands and options."""

import gc
import inspect
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer
from typer.exceptions import TyperException

import compete
from compete.cli.commands import COMMANDS
from compete.cli.options import ARGUMENTS, OPTIONS

_FLAGS = {"output": ("-o", "--output"), "models": ("--model",)}


def main() -> None:
    # Importing jax or polars makes many objects and no garbage, and so does leaving.
    gc.set_threshold(100_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """The exit status: 0, 2 for bad input, or 130 after Ctrl-C."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = application(arguments)(
            list(arguments) or ["--help"], prog_name="compete", standalone_mode=False
        )
    except TyperException as error:
        from compete.cli.running import complain

        return complain(f"{error.format_message()} See --help.")
    except KeyboardInterrupt:
        return 130
    return int(status or 0)


def application(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

    @app.callback(epilog="Example: compete demo")
    def options(
        version: Annotated[
            bool,
            typer.Option("--version", callback=_version, is_eager=True, help="Show the version."),
        ] = False,
    ) -> None:
        """Forecast March Madness, write Kaggle submissions, and judge any entry."""

    for verb, command in COMMANDS.items():
        # Only the command in use gets its options: building them all would double `--help`'s time.
        function = _function(verb) if verb in arguments else lambda: None
        example = f"\b\nExample:\n  compete {command.example}"
        app.command(verb, help=command.summary, short_help=command.summary, epilog=example)(
            function
        )
    return app


def _version(wanted: bool) -> None:
    if wanted:
        print(f"compete {compete.__version__}")
        raise typer.Exit


def _function(verb: str) -> Callable[..., int]:
    def command(**values: Any) -> int:
        from compete.cli.running import execute

        given = {
            name: value
            for name, value in values.items()
            if value is not None and value is not False
        }
        if "models" in given:
            given["model"] = given.pop("models")
        return execute(verb, given)

    parameters = [
        *map(_argument, COMMANDS[verb].arguments.split()),
        *map(_option, COMMANDS[verb].options.split()),
    ]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _argument(name: str) -> inspect.Parameter:
    kind, metavar, help = ARGUMENTS[name]
    default = typer.Argument(
        None if kind == str | None else ..., metavar=metavar, help=help, show_default=False
    )
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _option(name: str) -> inspect.Parameter:
    kind, metavar, help = OPTIONS[name]
    flags = _FLAGS.get(name, (f"--{name.replace('_', '-')}",))
    default = typer.Option(
        False if kind is bool else None, *flags, metavar=metavar, help=help, show_default=False
    )
    annotation = kind if kind is bool else kind | None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )
