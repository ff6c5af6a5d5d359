"""`sgspen rules check|explain|studio`: debug a rule file with no training."""

import argparse
import io
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sgspen.batches import spread
from sgspen.cli.pages import add_page_options, require_server
from sgspen.errors import InputError
from sgspen.files.escaping import json_text, one_line
from sgspen.rule_tools.check import accuracy, accuracy_sections, check, check_sections
from sgspen.rule_tools.examples import failed_examples
from sgspen.rule_tools.explanation import explain, explanation_sections
from sgspen.rule_tools.fights import fights_section, find_fights
from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rule_tools.sections import Section, print_sections
from sgspen.rules.kinds import Python, RuleSet
from sgspen.rules.loading import load_rules, locate_rules
from sgspen.tasks import task_of
from sgspen.tasks.task import Placed
from sgspen.text.entries import LAYOUTS
from sgspen.text.examples import Example

_MOST_TRAINED_ON = 200_000


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sgspen rules", description="Debug a rule file.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(action: Any, name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(action=action)
        sub.add_argument("rules", metavar="RULES", help="a rule file, or the name of a pack")
        return sub

    checking = command(_check, "check", "show each rule's coverage, fights and gaps on your text")
    explaining = command(_explain, "explain", "show each rule's share of one string's score")
    studio = command(_studio, "studio", "edit rules, correct examples and train, on a local page")
    for sub, limit in ((checking, 1000), (studio, 200)):
        add = sub.add_argument
        add("text", metavar="TEXT", help="a file of strings, or of labelled examples")
        add("--limit", type=positive, default=limit, help="texts to sample (default: %(default)s)")
        add("-c", "--column", metavar="NAME", help="the column of a table that holds the text")
        add("--encoding", metavar="NAME", help="of the texts, such as cp1251 (default: detected)")
        add("--layout", choices=LAYOUTS, default="auto", help="what sets entries apart")
    for sub, budget in ((checking, 1000), (explaining, 200_000)):
        add = sub.add_argument
        add("--budget", type=positive, default=budget, help="queries a text (default: %(default)s)")
        add("--no-python", action="store_true", help="leave out the Python rules")
        add("--json", action="store_true", help="print everything as JSON")
    for sub in (checking, studio):
        add = sub.add_argument
        add("--labelled", "--labeled", metavar="FILE", help="examples with their right labels")
        add("--rename", type=_renaming, action="append", default=[], metavar="THEIRS=OURS",
            help="read a label of the examples as one of the rules; repeatable")  # fmt: skip
    add = explaining.add_argument
    add("string", metavar="STRING")
    add(
        "--labelling",
        "--labeling",
        help="yours: '<label> tagged text </label>', a label a token, or 'label, label'",
    )
    add = studio.add_argument
    add("--corrections", type=Path, metavar="FILE", help="default: RULES.corrections.jsonl")
    add_page_options(studio)
    return parser


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


def _renaming(text: str) -> tuple[str, str]:
    theirs, _, ours = text.partition("=")
    if not (theirs and ours):
        raise argparse.ArgumentTypeError(f"expected THEIRS=OURS, got {text!r}")
    return theirs, ours


def run(arguments: list[str]) -> int:
    options = argument_parser().parse_args(arguments[1:])
    rules = load_rules(options.rules)
    options.action(
        rules.without(Python) if getattr(options, "no_python", False) else rules, options
    )
    return 0


def _check(rules: RuleSet, options: argparse.Namespace) -> None:
    examples = _sample(options.text, rules, options)
    labelled = examples if any(example.fields for example in examples) else []
    if options.labelled:
        labelled = _sample(options.labelled, rules, options, True)

    def searched(examples: list[Example]) -> tuple[ScoredRules, Any]:
        scored = ScoredRules(rules, [example.text for example in examples])
        return scored, scored.best(options.budget)

    scored, best = searched(examples)
    applies, broken = scored.tally(best)
    found, fights = check(scored, best, applies, broken), find_fights(scored, best, broken)
    against = None
    if labelled:
        if labelled is not examples:
            scored, best = searched(labelled)
        against = accuracy(scored, best, scored.task.marked(scored.tokens, labelled))

    sections = [*check_sections(found, scored.task.place, against), fights_section(fights)]
    report: dict[str, Any] = asdict(found) | {"fights": [asdict(fight) for fight in fights]}
    if against:
        sections += accuracy_sections(against)
        details = asdict(against)
        report["labelled"] = details.pop("scores") | details
    failures = failed_examples(rules)
    _show(sections, report | {"failed_examples": failures}, rules, options)
    if failures:
        listed = "; ".join(f"{name!r} on {example!r}" for name, example in failures)
        raise InputError(f"{options.rules}: rules that don't fire on their examples: {listed}")


def _explain(rules: RuleSet, options: argparse.Namespace) -> None:
    scored, given = ScoredRules(rules, [options.string]), None
    best = scored.best(options.budget)
    if options.labelling is not None:
        typed = scored.task.read_labelling(options.labelling, scored.tokens)
        given = scored.completed(typed[None], best)[0]
    found = explain(scored, 0, best[0], given)
    _show(explanation_sections(found), asdict(found), rules, options)


def _studio(rules: RuleSet, options: argparse.Namespace) -> None:
    require_server()
    from sgspen.web.server import serve
    from sgspen.web.studio.workbench import Material, Workbench, as_tagged

    def texts(examples: list[Example]) -> list[str]:
        return [e.text if e.fields else as_tagged(e.text, rules) for e in examples]

    def all_texts() -> list[str]:
        unsampled = argparse.Namespace(**vars(options) | {"limit": _MOST_TRAINED_ON})
        return texts(_sample(options.text, rules, unsampled))

    sample = _sample(options.text, rules, options)
    given = [example for example in sample if example.fields]
    if options.labelled:
        given += _sample(options.labelled, rules, options, True)
    material = Material(texts(sample), given, all_texts)
    bench = Workbench(locate_rules(options.rules), material, options.corrections)
    bench.view(bench.file.saved_text())  # so that a fault shows here, and the page opens at once
    try:
        serve("studio", bench.routes(), str(bench.file.path), options.port, not options.no_browser)
    finally:
        bench.stop()


def _show(
    sections: list[Section], report: dict[str, Any], rules: RuleSet, options: argparse.Namespace
) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a locale may lack some of the text's letters
        sys.stdout.reconfigure(
            encoding="utf-8" if options.json else None, errors="backslashreplace"
        )
    if options.json:
        print(json_text(report))
    else:
        print_sections(sections, rules.labels, sys.stdout)


def _sample(
    path: str, rules: RuleSet, options: argparse.Namespace, labelled: bool = False
) -> list[Example]:
    """Up to `--limit` of a file's texts that have a token."""
    task = task_of(rules)
    if options.layout == "auto" and not options.column:
        labelled = labelled or task.is_labelled(Path(path), options.encoding)
    if labelled:
        examples, places = task.read_labelled(Path(path), options.column, options.encoding)
    else:
        entries = task.read_unlabeled(Path(path), options.layout, options.column, options.encoding)
        examples = [Example(entry.text) for entry in entries]
        places = [f"{path}:{entry.line}" for entry in entries]
    if len(examples) > options.limit:
        _note(f"{path}: using {options.limit:,} of {len(examples):,} texts; --limit changes that")
    examples, places = spread(examples, options.limit), spread(places, options.limit)
    if labelled and "rename" in options:
        examples = _renamed(examples, dict(options.rename))
        if remark := task.unscored_labels(path, Placed(examples, places)):
            _note(remark)
    return task.usable(path, Placed(examples, places))


def _renamed(examples: list[Example], names: dict[str, str]) -> list[Example]:
    return [
        Example(text, tuple(f._replace(label=names.get(f.label, f.label)) for f in fields))
        for text, fields in examples
    ]


def _note(message: str) -> None:
    print(f"sgspen: {one_line(message)}", file=sys.stderr)
