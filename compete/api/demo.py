"""`compete.demo`: the whole path on a synthetic league."""

from dataclasses import dataclass
from pathlib import Path

from compete.api.bracket import BracketResult, bracket
from compete.api.leaderboard import Leaderboard, leaderboard
from compete.api.predict import Prediction, predict
from compete.api.score import Score, score
from competition.errors import InputError, require_between
from competition.outputs import FilePath
from competition.sources.data import SYNTHETIC_MARKER
from competition.sources.synthetic import SyntheticLeague
from competition.sources.synthetic_extras import write_extras


@dataclass(frozen=True)
class Demo:
    folder: str
    prediction: Prediction
    score: Score
    leaderboard: Leaderboard
    bracket: BracketResult


def demo(folder: FilePath = "compete-demo", *, random_seed: int = 0) -> Demo:
    """Write a league with odds, rivals and players in `folder`; then predict, score and pick."""
    require_between("--random-seed", random_seed, 0)
    folder, league = Path(folder), SyntheticLeague(random_seed=random_seed)
    data, entry, odds, rivals = (
        folder / name for name in ("data", "submission.csv", "odds.csv", "rivals")
    )
    try:
        if (
            folder.exists()
            and any(folder.iterdir())
            and not (data / f"{SYNTHETIC_MARKER}.txt").exists()
        ):
            raise InputError(f"{folder} already holds other files; name a new folder for the demo")
        data.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write in {folder}: {error.strerror}") from None
    write_extras(league, league.write(data), data, folder)
    prediction = predict(data=data, output=entry)
    scored = score(entry, data=data, odds=odds, field=rivals, bankroll=100)
    board = leaderboard([entry, rivals], data=data, odds=odds, by="profit")
    assert isinstance(scored, Score) and isinstance(board, Leaderboard)
    return Demo(str(folder), prediction, scored, board, bracket(entry, data=data, league="men"))
