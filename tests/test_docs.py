"""Run the examples of the README and docs/: `sh` and `python` blocks, with their `csv` files."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python|csv) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, demo, tmp_path, cli, request):
    shutil.copytree(demo, tmp_path, dirs_exist_ok=True)
    blocks, namespace = BLOCK.findall(page.read_text("utf-8")), {}
    if any("kaggle.zip" in text for _, _, text in blocks):
        real = request.getfixturevalue("shared") / "data"
        shutil.copy(real / "kaggle.zip", "kaggle.zip")
        shutil.copy(real / "odds/tourney_odds.csv", "odds.csv")
        shutil.copytree(real / "submissions/2025", "entries")
    for kind, name, text in blocks:
        if kind == "csv":
            Path(name).write_text(text)
        elif kind == "python":
            exec(text, namespace)
        else:
            for program, *arguments in map(shlex.split, text.splitlines()):
                ran = cli(*arguments)
                assert (program, ran.status) == ("compete", 0), ran.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
