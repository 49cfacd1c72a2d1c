"""`compete.ratings`: what a model believes of each team."""

from dataclasses import dataclass
from typing import Unpack

import polars as pl

from compete.api.modelling import Modeller, ModelOptions, one_season
from competition.errors import InputError
from competition.outputs import FilePath, job
from competition.season import History
from competition.sources.data import open_data
from competition.tables import TableSource, write_table
from submissions.catalogue import DEFAULT_MODEL
from submissions.model import Fit, Model, Rated, Ratings


@dataclass(frozen=True)
class RatingsResult:
    """`teams` gains `prior_effect` and `adjustment` columns where those beliefs were given."""

    model: str
    season: int
    league: str
    unit: str
    home_advantage: float | None
    home_advantage_sd: float | None
    teams: pl.DataFrame
    conferences: pl.DataFrame
    influence: pl.DataFrame
    elbo_path: pl.DataFrame


def ratings(
    season: int | str | None = None,
    *,
    model: str | Model = DEFAULT_MODEL,
    data: TableSource | None = None,
    league: str | None = None,
    aliases: TableSource | None = None,
    output: FilePath | None = None,
    **options: Unpack[ModelOptions],
) -> RatingsResult:
    """Teams and conferences in order of strength, as they stood before the tournament."""
    with job(output):
        source = open_data(data, aliases)
        modeller = Modeller(source, [model], options)
        (history,) = modeller.histories([one_season(source, league, season)])
        chosen = modeller.models[0]

        def rated(fit: Fit) -> Ratings:
            if not isinstance(fit, Rated):
                raise InputError(f"the {chosen.name} model has no ratings; choose another --model")
            return fit.ratings()

        plain = chosen.model(history)
        informed = modeller.without_absent(modeller.adjusted(plain, history), history)
        found = rated(informed)
        teams = _described(history).hstack(found.teams)
        if options.get("priors") is not None:
            unadvised = Modeller(source, [model], {}).models[0].model(history)
            effect = rated(plain).teams["rating"] - rated(unadvised).teams["rating"]
            teams = teams.with_columns(prior_effect=effect)
        if informed is not plain:
            teams = teams.with_columns(adjustment=_change(rated(plain).teams, found.teams))
        teams = _ranked(teams)
        if output is not None:
            write_table(teams, output)
        return RatingsResult(
            chosen.name,
            history.season,
            history.league,
            found.unit,
            found.home_advantage,
            found.home_advantage_sd,
            teams,
            _conferences(teams, found.conferences),
            pl.DataFrame() if found.influence is None else found.influence,
            pl.DataFrame() if found.elbo_path is None else found.elbo_path,
        )


def _described(history: History) -> pl.DataFrame:
    ids = history.team_ids.tolist()
    return pl.DataFrame(
        {
            "team_id": ids,
            "name": [history.teams[team] for team in ids],
            "conference": pl.Series(
                [history.conferences.get(team) for team in ids], dtype=pl.String
            ),
            "seed": pl.Series([history.seeds.get(team) for team in ids], dtype=pl.Int64),
        }
    )


def _change(before: pl.DataFrame, after: pl.DataFrame) -> pl.Series:
    """In points a game where the model has scores, and otherwise in its rating."""
    measure = pl.col("attack") - pl.col("defense") if "attack" in after else pl.col("rating")
    return after.select(measure).to_series() - before.select(measure).to_series()


def _ranked(table: pl.DataFrame) -> pl.DataFrame:
    rank = pl.col("rating").rank("min", descending=True).cast(pl.Int64).alias("rank")
    return table.select(rank, pl.all()).sort("rank", table.columns[0])


def _conferences(teams: pl.DataFrame, own: pl.DataFrame | None) -> pl.DataFrame:
    """The model's own conference ratings (Table 1), or else the mean of the members'."""
    members = teams.drop_nulls("conference").group_by("conference")
    table = members.agg(
        pl.col("rating").mean(), teams=pl.len(), in_tournament=pl.col("seed").count()
    )
    if own is not None:
        table = table.update(own, on="conference")
    return _ranked(table)
