"""What a user would write in place of `score` and `leaderboard`: pandas, scikit-learn and scipy.

Usage: python pandas_script.py KAGGLE_ZIP SEASON ENTRY...
"""

import sys
import zipfile

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import brier_score_loss, log_loss

archive, season, paths = zipfile.ZipFile(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]


def table(name):
    both = pd.concat(pd.read_csv(archive.open(f"{league}{name}.csv")) for league in "MW")
    return both[both.Season == season]


games, seeds = (
    table("NCAATourneyCompactResults"),
    table("NCAATourneySeeds").set_index("TeamID").Seed.str[:3],
)
games = games[games.WTeamID.map(seeds) != games.LTeamID.map(seeds)]
low, high = np.minimum(games.WTeamID, games.LTeamID), np.maximum(games.WTeamID, games.LTeamID)
truth = pd.DataFrame(
    {"ID": f"{season}_" + low.astype(str) + "_" + high.astype(str), "won": games.WTeamID == low}
)
resamples = np.random.default_rng(0).integers(len(truth), size=(2000, len(truth)))

rows = []
for path in paths:
    scored = truth.merge(pd.read_csv(path), on="ID", how="left")
    losses = ((scored.Pred - scored.won) ** 2).to_numpy()
    interval = np.percentile(losses[resamples].mean(axis=1), [2.5, 97.5])
    rows.append(
        (
            brier_score_loss(scored.won, scored.Pred),
            log_loss(scored.won, scored.Pred),
            interval,
            losses,
        )
    )
rows.sort(key=lambda row: row[0])
for brier, loss, interval, losses in rows:
    print(
        brier,
        loss,
        interval,
        stats.wilcoxon(losses - (0.25 if losses is rows[0][3] else rows[0][3])).pvalue,
    )
