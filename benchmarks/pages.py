"""Times an edit in the studio on 200 citations, and scrolling through 1,000 in the review page.

python benchmarks/pages.py
python benchmarks/pages.py --screenshot docs/studio.png

It needs Chromium. The screenshot shows the bundled, invented recipe lines.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sgspen.cli.main import run
from sgspen.data.citations import CitationFiles
from sgspen.errors import InputError

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import CHROMIUM, append_to_rules, chromium, new_page, served  # noqa: E402

EDITS = (
    "  a model is a note: {words: [model, models], label: note, weight: 30}\n",
    "  acronyms publish: {match: '\\b[A-Z]{3,}\\b', label: publisher, weight: 9}\n",
    "  closing punctuation sticks: {weight: 1}\n",
)
TYPED = "  series: {words: [lecture notes], label: booktitle, weight: 20}"
RECIPE_EDIT = "  rough measures: {words: [bunch, cloves, handful, sprigs], label: unit, weight: 2}"
_UNTIL_SHOWN = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (document.querySelector("#status.busy")) await frame();
    await frame();
    return performance.now() - window.lastKey;
}"""
_SCROLL = """async () => {
    const [list, times] = [document.querySelector("#references"), []];
    while (list.scrollTop + list.clientHeight < list.scrollHeight - 1) {
        list.scrollTop += 150;
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, i) => time - times[i]);
}"""


def time_edits(page: Any, rules: Path, text: Path) -> None:
    """From the last keystroke to the frame that shows the new labels."""
    with served("rules", "studio", rules, text, "--layout", "plain", "--port", 0) as address:
        page.goto(address)
        page.evaluate("addEventListener('input', () => { window.lastKey = performance.now() })")
        page.wait_for_selector("#report table")
        for edit in (*EDITS, TYPED):
            page.wait_for_timeout(2000)  # the last edit's tables
            if edit == TYPED:
                page.keyboard.type(edit, delay=150)
            else:
                append_to_rules(page, edit)
            seconds = page.evaluate(_UNTIL_SHOWN) / 1000
            print(f"studio edit: {seconds:.2f} s. {page.locator('#status').inner_text()}")
        append_to_rules(page, "\n  last: {words: [the], label: title}")
        started = time.perf_counter()
        with page.expect_response("**/api/save"):
            page.keyboard.press("Control+s")
        print(f"studio save, straight after an edit: {time.perf_counter() - started:.2f} s")


def time_scrolling(page: Any, text: Path) -> None:
    with served("review", text, "--layout", "plain", "--port", 0) as address:
        page.goto(address)
        page.wait_for_selector("#record dt")
        meter = page.context.new_cdp_session(page)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})
        before = _busy_seconds(meter)
        frames = page.evaluate(_SCROLL)
        work = (_busy_seconds(meter) - before) / len(frames)
        print(
            f"review, scrolling {page.locator('.row').count():,} references: a frame takes "
            f"{statistics.median(frames):.1f} ms at the median, "
            f"and {statistics.quantiles(frames, n=20)[-1]:.1f} ms at the 95th percentile; "
            f"the page's thread works {1000 * work:.1f} ms of it"
        )


def _busy_seconds(meter: Any) -> float:
    metrics = meter.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def screenshot(page: Any, folder: Path, picture: str) -> None:
    run(["init", str(folder)])
    rules, text, labelled = (folder / name for name in ("rules.yaml", "sample.txt", "labelled.txt"))
    with served("rules", "studio", rules, text, "--labelled", labelled, "--port", 0) as address:
        page.goto(address)
        page.wait_for_selector("#report table")
        append_to_rules(page, RECIPE_EDIT)
        page.wait_for_selector(".row .badge.warn")
        page.locator(".row").first.click()
        page.wait_for_timeout(2000)
        page.screenshot(path=picture)


def main(folder: Path, picture: str | None) -> None:
    with chromium() as browser:
        if picture:
            screenshot(new_page(browser), folder, picture)
            return
        texts = [example.text for example in CitationFiles().training_pool(everything=True)[:1000]]
        (folder / "real.txt").write_text("\n".join(texts), encoding="utf-8")
        (folder / "rules.yaml").write_text("extends: citations\nrules:\n", encoding="utf-8")
        with new_page(browser) as page:
            time_edits(page, folder / "rules.yaml", folder / "real.txt")
        time_scrolling(new_page(browser), folder / "real.txt")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshot", metavar="FILE")
    options = parser.parse_args()
    try:
        if CHROMIUM is None:
            raise InputError("chromium is not on PATH")
        with TemporaryDirectory() as scratch:
            main(Path(scratch), options.screenshot)
    except InputError as error:
        print(f"The pages' benchmark was skipped, since it needs Chromium and Cora: {error}")
