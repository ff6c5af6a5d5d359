from itertools import combinations
from pathlib import Path
from statistics import mean

import pytest

from sgspen.experiments import curves, reports
from sgspen.experiments.jobs import Fit
from sgspen.experiments.plots import accuracy_against_time
from sgspen.experiments.significance import p_value, ranking
from sgspen.experiments.table1 import TABLE1
from sgspen.experiments.tables import summarise


def write_history(folder, accuracies):
    """As the logger writes it: training and validation on lines of their own."""
    lines = [
        "step,train/reward_queries,train/violated_margin_share,val/token_accuracy,val/avg_reward"
    ]
    for step, accuracy in enumerate(accuracies, 1):
        lines += [f"{step},{10 * step},0.5,,", f"{step},{10 * step},,{accuracy},-1"]
    folder.mkdir()
    (folder / "metrics.csv").write_text("\n".join([*lines, "9,,,0.99,-1"]))
    return folder


def invented_results(folder, seeds=5):
    """Each row is two points better than the one before, and the networks all take one time."""
    results, history = {}, str(write_history(folder / "run", [0.1, 0.2]))
    for seed in range(seeds):
        for place, row in enumerate(TABLE1.rows):
            is_trained = isinstance(row.job, Fit)
            results[row.job, seed] = {
                "test/token_accuracy": 0.4 + 0.02 * place + 0.015 * seed,
                "test/inference_seconds": 0.01 if is_trained else 1 + row.job.effort % 7,
            } | ({"folder": history} if is_trained else {})
    return results


def test_a_curve_has_the_mean_and_range_of_the_seeds(tmp_path):
    seeds = [write_history(tmp_path / "a", [0.1, 0.5]), write_history(tmp_path / "b", [0.3, 0.9])]
    points = curves.curve(seeds, curves.QUERIES, curves.ACCURACY)
    assert points.to_numpy().tolist() == [[10, 0.2, 0.1, 0.3], [20, 0.7, 0.5, 0.9]]


def test_every_point_has_a_name_that_no_other_covers(tmp_path):
    (axes,) = accuracy_against_time(summarise(TABLE1, invented_results(tmp_path))).axes
    labels = [label for label in axes.texts if label.get_text()]
    assert [label.get_text() for label in labels] == [row.name for row in TABLE1.rows]
    boxes = [label.get_window_extent() for label in labels]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    series = sorted(len(bars.lines[0].get_xdata()) for bars in axes.containers)
    assert series[-3:] == [1, 3, 4]  # V search and beam search are joined
    crosses = [line.get_ydata()[0] for line in axes.lines if line.get_marker() == "x"]
    assert crosses == [row.published for row in TABLE1.rows if row.published]


def test_table_1_comes_with_its_ranking_and_figures(tmp_path, monkeypatch):
    results = invented_results(tmp_path)
    monkeypatch.setattr(reports, "run_jobs", lambda *_: results)
    monkeypatch.setattr(reports, "_log", lambda *_: None)
    monkeypatch.chdir(Path(__file__).parents[2])
    heading = reports.make_table("table1", TABLE1, tmp_path, 5, 1).splitlines()[0]
    columns = [cell.strip() for cell in heading.split("|")[1:5]]
    assert columns == ["Method", "Token accuracy", "Average reward", "Inference (s)"]
    assert {"table1.png", "table1-curves.png", "table1-pairs.png", "table1-ranking.md"} <= {
        path.name for path in tmp_path.iterdir()
    }


@pytest.mark.parametrize("shift", [0, 2, 4, 20])
def test_a_p_value_is_the_share_of_all_deals_that_are_as_uneven(shift):
    first, second = [50, 52, 47, 55, 49], [shift + x for x in (51, 48, 54, 46, 53)]
    scores, gap = first + second, abs(mean(first) - mean(second))
    gaps = [abs(2 * sum(deal) - sum(scores)) / 5 for deal in combinations(scores, 5)]
    assert p_value(first, second) == pytest.approx(mean(g > gap - 1e-6 for g in gaps), abs=0.01)


def test_the_ranking_names_the_rows_that_seeds_cannot_tell_apart(tmp_path):
    ge, beam_1, *_, last = summarise(TABLE1, invented_results(tmp_path))[:10]
    lines = ranking([[ge, last, beam_1]]).splitlines()[3:6]
    assert [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines] == [
        ["SG-SPEN", "61.0", "-"],
        ["Beam search, K=1", "45.0", "GE"],
        ["GE", "43.0", "Beam search, K=1"],
    ]
