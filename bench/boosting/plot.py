"""Draws the README's picture from the results of `bench/run boosting-fresh`.

    python3 bench/boosting/plot.py build/bench/boosting-fresh.json docs/pictures/boosting.png
"""
import json
import sys
from pathlib import Path
from statistics import median

from matplotlib import pyplot

OWN_COLOUR = "#c2410c"
EFFORTS = {"quick": "lasius, quick", "lasius": "usual", "thorough": "thorough"}
PEERS = {"CatBoost": "#334155", "LightGBM": "#0369a1", "XGBoost": "#15803d"}


def against_catboost(rows: list[dict[str, float]], learner: str) -> float:
    return median(row[learner] / row["CatBoost"] for row in rows)


def main() -> None:
    losses, times = list(json.loads(Path(sys.argv[1]).read_text())["tables"].values())[:2]
    figure, axes = pyplot.subplots(figsize=(7.5, 3.6), layout="constrained")
    medians = {learner: (against_catboost(times, learner), against_catboost(losses, learner))
               for learner in [*EFFORTS, *PEERS]}
    axes.plot(*zip(*(medians[effort] for effort in EFFORTS)), color=OWN_COLOUR)
    for learner, point in medians.items():
        colour = PEERS.get(learner, OWN_COLOUR)
        axes.scatter(*point, s=110, color=colour)
        axes.annotate(EFFORTS.get(learner, learner), point, (0, 9), textcoords="offset points",
                      ha="center", color=colour, weight="bold")
    axes.set(xscale="log", xlabel="CPU time against CatBoost's",
             ylabel="test loss against CatBoost's",
             title=f"Medians over {len(losses)} real tables that no constant was chosen on")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(x=0.12, y=0.15)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(sys.argv[2], dpi=110)


if __name__ == "__main__":
    main()
