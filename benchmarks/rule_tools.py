"""Times rule compilation and `rules check` on 1,000 citations, and an edit in the studio on 200.

python benchmarks/rule_tools.py [SCREENSHOT.png]

The studio's part needs Chromium. A screenshot shows the bundled, invented recipe lines.
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sgspen.cli.main import run
from sgspen.data.citations import CitationFiles
from sgspen.errors import InputError
from sgspen.rules.loading import load_rules
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tokens.splitting import tokenize

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import append_to_rules, browser_page, studio  # noqa: E402

EDITS = (
    "  a model is a note: {words: [model, models], label: note, weight: 30}\n",
    "  acronyms publish: {match: '\\b[A-Z]{3,}\\b', label: publisher, weight: 9}\n",
    "  closing punctuation sticks: {weight: 1}\n",
)
RECIPE_EDIT = "  rough measures: {words: [bunch, cloves, handful, sprigs], label: unit, weight: 2}"
_CHANGED = "([before]) => document.querySelector('.sample').innerHTML !== before"


def time_compilation(texts: list[str]) -> None:
    for pack in ("citations", "citations-plain"):
        rules, started = load_rules(pack), time.perf_counter()
        TaggingReward(rules, tokenize(texts))
        print(
            f"compiling {pack}: {len(texts) / (time.perf_counter() - started):,.0f} texts a second"
        )


def time_check(text: Path) -> None:
    for pack in ("citations", "citations-plain"):
        command = [sys.executable, "-m", "sgspen", "rules", "check", pack, str(text)]
        for _ in range(2):  # the first run may have to compile the search
            started = time.perf_counter()
            subprocess.run([*command, "--layout", "plain"], check=True, stdout=subprocess.DEVNULL)
        print(f"rules check {pack}: {time.perf_counter() - started:.1f} s")


def time_edits(rules: Path, text: Path, edits: tuple[str, ...], screenshot: str | None) -> None:
    """From the keystroke to the new sample in the page."""
    with studio(rules, text, "--layout", "plain") as address, browser_page() as page:
        page.goto(address)
        for edit in edits:
            page.wait_for_selector(".fights .title")
            page.wait_for_timeout(2000)  # the last edit's tables
            before = page.locator(".sample").inner_html()
            append_to_rules(page, edit)
            started = time.perf_counter()
            page.wait_for_function(_CHANGED, arg=[before], polling=20)
            seconds = time.perf_counter() - started
            print(f"studio edit: {seconds:.2f} s. {page.locator('.status').inner_text()}")
        if screenshot:
            page.locator(".example").first.click()
            page.wait_for_timeout(2000)
            page.screenshot(path=screenshot)


def main(folder: Path, screenshot: str | None) -> None:
    if screenshot:
        run(["init", str(folder)])
        time_edits(folder / "rules.yaml", folder / "sample.txt", (RECIPE_EDIT,), screenshot)
        return
    texts = [example.text for example in CitationFiles().training_pool(everything=True)[:1000]]
    (folder / "real.txt").write_text("\n".join(texts), encoding="utf-8")
    (folder / "rules.yaml").write_text("extends: citations\nrules:\n", encoding="utf-8")
    time_compilation(texts)
    time_check(folder / "real.txt")
    if shutil.which("chromium"):
        time_edits(folder / "rules.yaml", folder / "real.txt", EDITS, None)


if __name__ == "__main__":
    try:
        with TemporaryDirectory() as scratch:
            main(Path(scratch), sys.argv[1] if sys.argv[1:] else None)
    except InputError as error:
        print(f"The rule tools' benchmark was skipped, since it needs Cora: {error}")
