import shutil
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

import compete
from tests.builders import rewrite

HOSTILE = "</script><img src=x>&"
CHARTS = {
    "score": {"loss", "profit", "cumulative_profit", "calibration", "costliest_games"},
    "leaderboard": {"leaders", "loss", "profit_by_rank"},
    "backtest": {
        f"men_{name}"
        for name in (
            "differences",
            "loss_by_season",
            "profit_by_bookmaker",
            "calibration",
            "expected_scores",
        )
    },
    "ratings": {"teams", "conferences", "attack_and_defense", "elbo"},
    "network": {"teams", "conferences", "network"},
    "bracket": {"round_odds"},
}


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def result_of(kind, entry, odds):
    return {
        "score": lambda: compete.score(entry, odds=odds, field=entry.parent),
        "leaderboard": lambda: compete.leaderboard(
            {HOSTILE: entry, "b": entry.with_name("rival_02.csv")}, odds=odds
        ),
        "backtest": lambda: compete.backtest(2025, model=["poisson-plus", "seed"], odds=odds),
        "ratings": compete.ratings,
        "network": lambda: compete.ratings(model="bayesnet"),
        "bracket": lambda: compete.bracket(entry),
    }[kind]()


@pytest.mark.parametrize("kind", CHARTS)
def test_a_page_in_chromium(kind, browser, entry, demo, own_data, tmp_path):
    rewrite(
        own_data / "MTeams.csv", lambda t: t.with_columns(TeamName=HOSTILE + pl.col("TeamName"))
    )
    odds = pl.read_csv(demo / "odds.csv").with_columns(Bookmaker=HOSTILE + pl.col("Bookmaker"))
    result = result_of(kind, entry, odds)
    assert compete.charts(result).keys() == CHARTS[kind]
    compete.save_html(result, "report.html")

    page, problems, requests = browser.new_page(viewport={"width": 390, "height": 800}), [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    figures = page.locator(".charts svg").all()
    assert len(figures) == len(CHARTS[kind])
    for figure in figures:
        assert figure.locator(".role-mark path, .role-mark line").count() > 0
        assert figure.bounding_box()["height"] > 50
    assert HOSTILE in page.locator("body").text_content()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert (problems, requests) == ([], [page.url])


def test_a_leaderboard_of_3500_is_small_and_sorts(browser, entry, demo, tmp_path):
    played = compete.score(entry).by_game["id"]
    rows, rng = (
        pl.read_csv(entry).filter(pl.col("ID").is_in(played.implode())),
        np.random.default_rng(0),
    )
    field = {f"team {n}.csv": rows.with_columns(Pred=rng.random(len(rows))) for n in range(3500)}
    compete.save_html(
        compete.leaderboard(field, odds=demo / "odds.csv", bootstrap=200), "report.html"
    )
    assert (tmp_path / "report.html").stat().st_size < 5_000_000
    page = browser.new_page()
    page.goto((tmp_path / "report.html").as_uri())
    table = page.locator("table").first
    table.locator("th", has_text="Profit").first.click()
    profits = table.evaluate(
        "t => [...t.tBodies[0].rows].map(row => Number(row.cells[5].textContent))"
    )
    assert len(profits) == 3500
    assert profits == sorted(profits)


def test_a_chart_saves_as_svg_and_png(entry, tmp_path):
    chart = compete.charts(compete.score(entry))["calibration"]
    chart.save("c.svg")
    chart.save("c.png")
    assert "Calibration" in "".join(ElementTree.parse("c.svg").getroot().itertext())
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")
    assert any("vegalite" in kind or kind == "text/html" for kind in chart._repr_mimebundle_())
