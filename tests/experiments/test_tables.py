import csv
import json
import shutil
from operator import attrgetter
from pathlib import Path

import pytest
import yaml
from toy import RULES, write_config

from sgspen import methods
from sgspen.cli.main import run
from sgspen.cli.tables import ALL_TABLES
from sgspen.data import Cora
from sgspen.errors import InputError
from sgspen.experiments import jobs
from sgspen.experiments.baselines import run_baseline
from sgspen.experiments.dashboard import workspace
from sgspen.experiments.jobs import Baseline, Fit, job_folder, run_jobs
from sgspen.experiments.paper import Row, Table
from sgspen.experiments.reports import make_table
from sgspen.experiments.tables import latex, markdown, summarise
from sgspen.experiments.tuning import trials, tuning_table

ROOT = Path(__file__).parents[2]


def test_a_table_trains_what_is_missing_and_nothing_twice(tmp_path, monkeypatch):
    job, results = Fit(write_config(tmp_path, steps=50)), tmp_path / "results"
    table = Table("Toy", "A note.", [Row("Block", "SG-SPEN", job, 50.3)])
    interrupted = job_folder(results, job, 0)
    interrupted.mkdir(parents=True)
    (interrupted / "log.txt").write_text("killed half-way")
    text = make_table("toy", table, results, seeds=1, workers=2)

    (row,) = csv.DictReader((results / "toy.csv").read_text().splitlines())
    metrics = json.loads(next(interrupted.glob("*/metrics.json")).read_text())
    assert float(row["test/token_accuracy"]) == pytest.approx(metrics["test/token_accuracy"])
    assert (results / "toy.md").read_text() == text
    assert (results / "toy.png").read_bytes().startswith(b"\x89PNG")
    assert list(results.glob("wandb/offline-run-*/files/media/table/toy/*"))

    monkeypatch.setattr(jobs.subprocess, "call", lambda *_, **__: 1)
    assert run_jobs([(job, 0)], results, "toy")[job, 0]["train/seconds"] > 0
    with pytest.raises(InputError, match="log.txt"):
        run_jobs([(job, 1)], results, "toy")

    monkeypatch.chdir(tmp_path)
    assert run(["report", "dashboard"]) == 0
    assert (results / "dashboard.png").read_bytes().startswith(b"\x89PNG")


def test_a_changed_config_rule_file_or_source_never_reuses_a_result(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_source_hash", jobs._source_hash.__wrapped__)
    package = shutil.copytree(jobs.PACKAGE / "rules", tmp_path / "package")
    monkeypatch.setattr(jobs, "PACKAGE", package)
    job = Fit(write_config(tmp_path))
    changes = [
        lambda: None,
        lambda: write_config(tmp_path, steps=21),
        lambda: (tmp_path / "rules.txt").write_text(RULES.replace("0.25", "0.5")),
        lambda: (package / "kinds.py").write_text("changed"),
        lambda: (package / "packs/places.txt").write_text("changed"),
    ]
    folders = [(change(), job_folder(tmp_path, job, 0))[1] for change in changes]
    assert len(set(folders)) == len(changes)
    assert job_folder(tmp_path, job, 0) == folders[-1] != job_folder(tmp_path, job, 1)


def test_a_new_plot_reuses_the_results_and_a_new_baseline_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_source_hash", jobs._source_hash.__wrapped__)
    shutil.copytree(jobs.PACKAGE / "experiments", tmp_path / "experiments")
    monkeypatch.setattr(jobs, "PACKAGE", tmp_path)
    job = Baseline("beam", 1, "citations")
    before = job_folder(tmp_path, job, 0)
    (tmp_path / "experiments/plots.py").write_text("changed")
    assert job_folder(tmp_path, job, 0) == before
    (tmp_path / "experiments/baselines.py").write_text("changed")
    assert job_folder(tmp_path, job, 0) != before


def test_seeds_give_mean_and_spread():
    job = Baseline("beam", 1, "citations")
    table = Table("T", "", [Row("B", "Beam", job, 30.5)])
    results = {(job, seed): {"test/token_accuracy": x} for seed, x in enumerate([0.4, 0.5, 0.6])}
    summaries = summarise(table, results)
    line = markdown(table, summaries).splitlines()[3]
    assert [cell.strip() for cell in line.split("|")[1:-1]] == [
        "Beam",
        "50.0 ± 10.0",
        *"----",
        "30.5",
    ]
    assert r"Beam & 50.0 $\pm$ 10.0 &" in latex(table, summaries)


def test_every_row_and_the_sweep_name_real_settings(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    fits = {
        row.job
        for table in (*ALL_TABLES.values(), tuning_table())
        for row in table.rows
        if isinstance(row.job, Fit)
    }
    swept = yaml.safe_load(Path("configs/sweep.yaml").read_text())["parameters"]
    fits.add(Fit("configs/paper/sg_cora.yaml", tuple(f"--{name}=3" for name in swept)))
    by_settings = {  # rows that differ only in their values need one parse
        (job.config, *(option.partition("=")[0] for option in job.options)): job
        for job in sorted(fits, key=str)
    }
    for job in by_settings.values():
        if job.options:
            with pytest.raises(SystemExit):
                run(["fit", "--config", job.config, *job.options, "--print_config"])
            printed = yaml.safe_load(capsys.readouterr().out)
            for name, value in (option[2:].split("=") for option in job.options):
                part, *path = name.split(".")
                found = printed[part].get("init_args", printed[part])
                for key in path:
                    found = found[key]
                given = yaml.safe_load(value)  # jsonargparse prints a null as text
                assert given is None or found == given or Path(found).samefile(value), job


def test_each_tuned_config_is_one_of_equally_many_trials_without_the_test_set(monkeypatch):
    monkeypatch.chdir(ROOT)
    counts = set()
    for sweep in Path("configs/sweeps").iterdir():
        fits = [job for _, job in trials(sweep)]
        counts.add(len(set(fits)))
        assert all("--data.test=false" in job.options for job in fits)
        model = yaml.safe_load(Path(fits[0].config).read_text())["model"]
        method = getattr(methods, model["class_path"].rpartition(".")[2])(**model["init_args"])
        for name, choices in yaml.safe_load(sweep.read_text())["parameters"].items():
            path = name.removeprefix("model.").replace("network", "network_settings")
            assert attrgetter(path)(method) in choices["values"], (sweep, name)
    assert counts == {6}


def test_cora_can_leave_out_its_test_sets(data_dir):
    assert set(Cora(wide=True, test=False).read()) == {"train", "val", "wide_val", "humanities_val"}


def test_the_dashboard_plots_what_runs_log():
    test, training, pairs = workspace("entity", "project").sections
    assert "test/token_accuracy" in [panel.title for panel in test.panels]
    assert "train/search_gain_share" in [panel.title for panel in training.panels]
    assert {(panel.x, *panel.y) for panel in pairs.panels} == {
        (x, y)
        for x in ("trainer/global_step", "train/reward_queries")
        for y in ("train/violated_margin_share", "val/token_accuracy")
    }


def test_the_crf_baseline_has_its_usual_strength(data_dir):
    scores = run_baseline("crf_gold", 300, "citations-plain", seed=0)
    assert scores["test/token_accuracy"] > 0.935
