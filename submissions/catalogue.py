"""The models by name. Each is imported only when it is asked for, so that jax often is not."""

import sys
from collections.abc import Callable
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import polars as pl

from competition.errors import InputError
from competition.phrases import quoted
from competition.season import History
from submissions.model import Model
from submissions.options import PoissonOptions

DEFAULT_MODEL = "poisson-plus"

# The paper gives only the ranges of its ten models: K1 from 4 to 10 and K2 from 10 to 15.
AVERAGED_FACTORS = (
    *((4, 10), (4, 15), (5, 12), (6, 14), (7, 10)),
    *((7, 13), (8, 11), (9, 15), (10, 10), (10, 13)),
)

_PAPER_OPTIONS = frozenset(option.name for option in fields(PoissonOptions)) | {"adjust"}
_FIXED_FACTORS = _PAPER_OPTIONS - {"team_factors", "conference_factors"}


class Listing(NamedTuple):
    home: str  # module:attribute, a model or a class of them
    options: frozenset[str] = frozenset()
    is_tuned: bool = False
    reads_box_scores: bool = False


MODELS = {
    "poisson-plus": Listing(
        "submissions.poisson.plus:PlusModel", frozenset({"priors", "adjust"}), True
    ),
    "poisson": Listing("submissions.poisson.paper:PaperModel", _PAPER_OPTIONS),
    "maher": Listing("submissions.poisson.paper:PaperModel", _FIXED_FACTORS),
    "poisson-average": Listing("submissions.poisson.paper:PaperModel", _FIXED_FACTORS),
    "bayesnet": Listing(
        "submissions.bayesnet.model:NetworkModel", is_tuned=True, reads_box_scores=True
    ),
    "elo": Listing("submissions.elo:EloModel", is_tuned=True),
    "eigenvector": Listing("submissions.eigenvector:EigenvectorModel", is_tuned=True),
    "seed": Listing("submissions.baselines:seed"),
    "even": Listing("submissions.baselines:even"),
}


class Chosen(NamedTuple):
    name: str
    model: Model
    listing: Listing


def choose_model(
    model: str | Model,
    options: PoissonOptions,
    experts: Callable[[History], pl.DataFrame] | None = None,
) -> Chosen:
    """A name, `package.module:function`, or the function itself."""
    if callable(model):
        name = getattr(model, "__name__", type(model).__name__)
        return Chosen(name, model, Listing(name, reads_box_scores=True))
    if ":" in model:
        return Chosen(model, _users_own(model), Listing(model, reads_box_scores=True))
    if model not in MODELS:
        raise InputError(
            f"--model is {quoted(model)}; choose from {', '.join(MODELS)}, "
            "or give package.module:function"
        )
    listing = MODELS[model]
    module, _, attribute = listing.home.partition(":")
    found = getattr(import_module(module), attribute)
    arguments = {
        "poisson-plus": (experts,),
        "poisson": (options, [(options.team_factors, options.conference_factors)]),
        "maher": (options, [(1, 0)]),
        "poisson-average": (options, AVERAGED_FACTORS),
    }
    return Chosen(
        model, found(*arguments.get(model, ())) if isinstance(found, type) else found, listing
    )


def _users_own(path: str) -> Model:
    module, _, attribute = path.partition(":")
    # Last, so that a user's own `submissions` folder cannot hide this package's.
    sys.path.append(here := str(Path.cwd()))
    try:
        function: Model | None = getattr(import_module(module), attribute, None)
    except (ImportError, TypeError, ValueError, SyntaxError) as error:
        raise InputError(f"--model {quoted(path)} cannot be imported: {error}") from error
    finally:
        del sys.path[len(sys.path) - 1 - sys.path[::-1].index(here)]
    if not callable(function):
        raise InputError(f"--model {quoted(path)}: {module} has no function {quoted(attribute)}")
    return function
