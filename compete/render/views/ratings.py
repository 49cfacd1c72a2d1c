"""`ratings` in words and tables."""

from compete.api.ratings import RatingsResult
from compete.render.view import Column, View, section
from competition.phrases import counted

TEAMS_SHOWN = 64


def view(result: RatingsResult) -> View:
    best, rating = result.teams.row(0, named=True), Column("rating", "Rating", ".2f")
    verdict = [
        f"{best['name']} leads {counted(len(result.teams), 'team')} at {best['rating']:.2f} "
        f"({result.unit})."
    ]
    if result.home_advantage is not None:
        verdict.append(
            f"The home coefficient is {result.home_advantage:.4f}, "
            f"with standard deviation {result.home_advantage_sd:.1e}."
        )
    has_seeds = result.teams["seed"].count() > 0
    teams = section(
        "Teams",
        result.teams,
        *("rank", "name", "conference", "seed", rating),
        *(
            Column("attack", "Scores", ".1f"),
            Column("defense", "Concedes", ".1f"),
            Column("elo", "Elo", ".0f"),
        ),
        *(
            Column("prior_effect", "From priors", "+.2f"),
            Column("adjustment", "Adjustment", "+.2f"),
        ),
        caption="Scores are against an average team on a neutral court."
        if "attack" in result.teams
        else "",
        most=TEAMS_SHOWN,
    )
    members = ("teams", "in_tournament") if has_seeds else ("teams",)
    conferences = section(
        "Conferences", result.conferences, "rank", "conference", rating, *members, most=40
    )
    strength = Column("strength", "Strength", ".3f")
    influence = section("Strength of influence", result.influence, "parent", "child", strength)
    league = "" if result.league == "other" else f" ({result.league})"
    return View(
        f"{result.model} ratings, {result.season}{league}", verdict, [teams, conferences, influence]
    )
