"""Parses a rule file's YAML. The parser often stops lines after a slip, so this finds the slip."""

from collections import Counter
from pathlib import Path

import regex
import yaml

from sgspen.rules.mistakes import RuleFileError

_KEY_LINE = regex.compile(r" *+[^#{\[\s][^{\[]*?:(?: |$)")
_QUOTING = "put a regex, or text with punctuation, in 'single quotes'"


class _Loader(yaml.SafeLoader):
    """Remembers the quoted texts that run over a line's end."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.long_quotes: list[tuple[int, int]] = []

    def scan_flow_scalar(self, style: str) -> yaml.ScalarToken:
        first_line = self.line
        token: yaml.ScalarToken = super().scan_flow_scalar(style)  # type: ignore[no-untyped-call]
        if self.line > first_line:
            self.long_quotes.append((first_line, self.line))
        return token


def compose(text: str, path: Path) -> yaml.Node:
    """The file's root node."""
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
    except yaml.MarkedYAMLError as error:
        line, problem = _slip(error, text.splitlines() or [""], loader.long_quotes)
        raise RuleFileError.at(path, line + 1, f"not valid YAML: {problem}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position)
        raise RuleFileError.at(path, line + 1, "remove the invisible control character") from None
    except (ValueError, OverflowError):
        problem = f"not valid YAML: an escape is out of range; {_QUOTING}"
        raise RuleFileError.at(path, loader.line + 1, problem) from None
    except RecursionError:
        raise RuleFileError.at(path, None, "not a rule file: nested too deeply") from None
    if root is None:
        raise RuleFileError.at(path, None, "the rule file is empty")
    return root


def _slip(
    error: yaml.MarkedYAMLError, lines: list[str], long_quotes: list[tuple[int, int]]
) -> tuple[int, str]:
    """The line, counted from 0, and what is wrong there."""
    context, problem = error.context or "", error.problem or ""
    stopped = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    opened = min(error.context_mark.line, stopped) if error.context_mark else stopped
    for first, last in long_quotes:
        if last == stopped or _leaves_entry(lines, first, last):
            return first, "a quote opens on this line and isn't closed"
    if context == "while scanning a quoted scalar":
        return opened, "a quote opens on this line and isn't closed"
    if "double-quoted" in context:
        return stopped, f"a backslash is special in double quotes; {_QUOTING}"
    if r"'\t'" in problem:
        return stopped, "this line has a tab; use spaces"
    if context in ("while parsing a flow mapping", "while parsing a flow sequence"):
        opening, closing = "{}" if "mapping" in context else "[]"
        ended = problem.endswith(("got '<stream end>'", "got '}'", "got ']'"))
        if ended or _leaves_entry(lines, opened, stopped):
            return opened, f"a {opening} opens on this line and has no closing {closing}"
        return stopped, f"a comma, a quote or a {closing} is missing; {_QUOTING}"
    if context == "while scanning a simple key":
        return opened, "expected `name: value`, with a space after the colon"
    return _slip_between_entries(problem, lines, stopped)


def _slip_between_entries(problem: str, lines: list[str], stopped: int) -> tuple[int, str]:
    line = lines[stopped]
    if line.count("}") > line.count("{"):
        return stopped, "this line has a } with no opening {"
    if problem.startswith("mapping values") and line.count(": ") > 1 and "{" not in line:
        return stopped, f"several keys on one line go inside {{ }}; {_QUOTING}"
    if problem.startswith("mapping values") or "found '<block" in problem:
        return _misindented(lines, stopped), "this line isn't indented like its neighbours"
    return stopped, f"there is stray punctuation on this line; {_QUOTING}"


def _misindented(lines: list[str], stopped: int) -> int:
    """The parser trusts the first indentation that it meets, which may be the odd one."""
    depths = {number: _depth(line) for number, line in enumerate(lines) if _KEY_LINE.match(line)}
    lines_at = Counter(depths.values())
    usual, even = lines_at[_depth(lines[stopped])] > 1, _depth(lines[stopped]) % 2 == 0
    for number in reversed([number for number in depths if number < stopped]):
        if depths[number] == 0:
            return number if lines[number].rstrip().endswith("}") else stopped
        if lines_at[depths[number]] == 1 and (usual or (even and depths[number] % 2)):
            return number
    return stopped


def _leaves_entry(lines: list[str], first: int, last: int) -> bool:
    """Whether another entry starts after line `first`, and no later than `last`."""
    later = filter(_KEY_LINE.match, lines[first + 1 : last + 1])
    return any(_depth(line) <= _depth(lines[first]) for line in later)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
