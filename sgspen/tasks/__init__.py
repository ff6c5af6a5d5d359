"""All that differs between tagging, label sets and classes."""

from sgspen.rules.kinds import CLASSIFICATION, MULTILABEL, TAGGING, RuleSet
from sgspen.tasks.tagging import Tagging
from sgspen.tasks.task import Task
from sgspen.tasks.whole_texts import Classes, LabelSets

TASKS: dict[str, type[Task]] = {TAGGING: Tagging, MULTILABEL: LabelSets, CLASSIFICATION: Classes}


def task_of(rules: RuleSet) -> Task:
    return TASKS[rules.task](rules)
