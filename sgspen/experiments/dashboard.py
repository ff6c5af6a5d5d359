"""The W&B comparison view, as code."""

from typing import Any

from sgspen.experiments.plots import CURVES

_TEST_SCORES = ("test/token_accuracy", "test/avg_reward", "test/inference_seconds")


def workspace(entity: str, project: str) -> Any:
    """Build the view. Only its `save()` goes online."""
    import wandb_workspaces.reports.v2 as panels
    import wandb_workspaces.workspaces as views

    curves = [panels.LinePlot(title=key, x="trainer/global_step", y=[key]) for key in CURVES]
    bars = [panels.BarPlot(title=key, metrics=[key]) for key in _TEST_SCORES]
    trade_off = panels.ScatterPlot(
        title="Accuracy against inference time",
        x=panels.SummaryMetric("test/inference_seconds"),
        y=panels.SummaryMetric("test/token_accuracy"),
        log_x=True,
    )
    sections = [
        views.Section(name="Test", panels=[*bars, trade_off], is_open=True),
        views.Section(name="Training", panels=list(curves), is_open=True),
    ]
    return views.Workspace(entity=entity, project=project, name="Methods", sections=sections)
