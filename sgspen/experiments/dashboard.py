"""The W&B comparison view, as code."""

from typing import Any

from sgspen.experiments.curves import ACCURACY, CURVES, INFORMATIVE, QUERIES

_STEP = "trainer/global_step"
_TEST_SCORES = ("test/token_accuracy", "test/avg_reward", "test/inference_seconds")


def workspace(entity: str, project: str) -> Any:
    """Build the view. Only its `save()` goes online."""
    import wandb_workspaces.reports.v2 as panels
    import wandb_workspaces.workspaces as views

    curves = [panels.LinePlot(title=key, x=_STEP, y=[key]) for key in CURVES]
    pairs = [
        panels.LinePlot(title=f"{y} against {x}", x=x, y=[y], log_x=x == QUERIES)
        for y in (INFORMATIVE, ACCURACY)
        for x in (_STEP, QUERIES)
    ]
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
        views.Section(name="Informative pairs", panels=list(pairs), is_open=True),
    ]
    return views.Workspace(entity=entity, project=project, name="Methods", sections=sections)
