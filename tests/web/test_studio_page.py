"""The studio's whole job, in a real browser."""

import json

import pytest
from browsing import HOSTILE, append_to_rules, served
from guards import assert_guarded

expect = pytest.importorskip("playwright.sync_api").expect

RULES = """\
labels: [word, number]
tokens: '\\S+'
rules:
  all is words: {match: '\\S+', label: word, weight: 0.5}
  digits: {match: '^\\d+', label: number}
"""
NEW_RULE = "  spelled: {words: [two], label: number}"
HEBREW = "2 ביצים גדולות"
TEXTS = ["1 egg", "🥚 two eggs", HOSTILE, HEBREW, "long" * 500]

TOPICS = """\
task: classification
labels: [food, travel]
rules:
  meals: {words: [soup], label: food, weight: 3}
  trips: {words: [train], label: travel, weight: 3}
"""


def project(folder, rules, texts):
    (folder / "rules.yaml").write_text(rules)
    (folder / "text.txt").write_text("\n".join(texts), encoding="utf-8")
    return "rules", "studio", folder / "rules.yaml", folder / "text.txt"


def rows_of(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def test_correct_edit_and_save_through_a_lost_connection_and_a_restart(page, tmp_path):
    command, path = project(tmp_path, RULES, TEXTS), tmp_path / "rules.yaml"
    rows, editor = page.locator(".row"), page.locator("#rules")
    with served(*command) as address:
        assert_guarded(address, "/api/save")
        page.goto(address)
        expect(rows).to_have_count(len(TEXTS))
        expect(rows.filter(has_text="img")).to_have_text(HOSTILE)
        expect(rows.filter(has_text=HEBREW).locator(".text")).to_have_css("direction", "rtl")
        assert page.locator("#examples").evaluate("list => list.scrollWidth <= list.clientWidth")

        page.locator("#search").fill("TWO")
        expect(rows).to_have_count(1)
        rows.click()
        expect(page.locator(".editable")).to_have_text("🥚 two eggs")
        for key in ("Enter", "ArrowRight", "1"):
            page.keyboard.press(key)
        expect(page.locator(".verdict")).to_contain_text("loses by 0.50: “all is words”")
        expect(page.locator("#accuracy")).to_contain_text("66.7%")
        page.keyboard.press("Control+z")
        expect(page.locator("#accuracy")).to_contain_text("Correct a few")
        page.get_by_role("button", name="Redo").click()
        expect(page.locator("#accuracy")).to_contain_text("66.7%")
        [row] = rows_of(tmp_path / "rules.corrections.jsonl")
        assert row["spans"][1] == {"label": "number", "start": 2, "end": 5, "text": "two"}

        page.get_by_title("Show: “digits” applies").click()
        expect(rows).to_have_count(2)
        page.locator("#search").fill("12 unseen figs")
        page.keyboard.press("Enter")
        expect(page.locator(".editable [data-label=number]")).to_have_text("12")

        page.context.set_offline(True)
        append_to_rules(page, NEW_RULE[:20])
        page.keyboard.press("Control+s")
        expect(page.locator("#notices")).to_contain_text("Not saved")
        page.keyboard.type(NEW_RULE[20:])
        page.context.set_offline(False)
        expect(page.locator("#status")).to_contain_text("1 of 5 examples changed")
        expect(page.locator("#accuracy")).to_contain_text("Last edit: +33.3, mended 1")
        assert path.read_text() == RULES
        page.locator("#search").press("Control+s")
        expect(page.locator("#saved")).to_have_text("Saved")
        assert path.read_text() == editor.input_value() == f"{RULES}{NEW_RULE}\n"

    append_to_rules(page, "  broken: {match: '(, label: word}\n  sound: {words: [a], label: word}")
    typed = editor.input_value()
    with served(*command) as address:
        page.goto(address)
        expect(editor).to_have_value(typed)
        expect(page.locator(".line.wrong")).to_contain_text("broken")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator("#notices")).to_contain_text("Not saved: rules.yaml:7")
        page.get_by_role("button", name="Revert").click()
        expect(rows).to_have_count(len(TEXTS))
        expect(editor).to_have_value(path.read_text())


def test_label_whole_texts_train_and_accept_a_suggestion(page, tmp_path):
    texts = [f"{words} {n}" for n in range(10) for words in ("hot soup bowl", "late train ticket")]
    texts += [f"{word} {n}" for n in range(10, 22) for word in ("bowl", "ticket")]
    command = project(tmp_path, TOPICS + "  trap: {python: 'trap.py:f'}\n", texts)
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nf = min")
    (tmp_path / "config.yaml").write_text("model: sgspen.methods.SGSPEN\ntrainer: {max_steps: 150}")
    report = page.locator("#report")
    with served(*command, "--port", 0) as address:
        page.goto(address)
        expect(page.locator(".editable")).not_to_contain_text("soup")  # no rule knows the first
        page.locator("#search").fill("soup")
        page.locator(".row").first.click()
        for count in (1, 2, 3):
            expect(page.locator(".editable")).to_contain_text(
                page.locator(".row[aria-selected=true] .text").inner_text()
            )
            page.get_by_role("button", name="Right, next").click()
            expect(page.locator("#accuracy")).to_contain_text(f"on {count} labelled")

        page.get_by_role("tab", name="Model").click()
        report.get_by_role("button", name="Train").click()
        report.get_by_role("button", name="Stop").click()
        expect(report).to_contain_text("Training was stopped")
        report.get_by_role("button", name="Train").click()
        expect(report).to_contain_text("On 1 labelled text that it never saw", timeout=180_000)

        [run] = [model.parents[1] for model in tmp_path.glob("runs/*/*/model")]
        corrected = {row["text"] for row in rows_of(tmp_path / "rules.corrections.jsonl")}
        taught = {row["text"] for row in rows_of(run / "labeled.jsonl")}
        [scored] = corrected - taught
        assert {row["text"] for row in rows_of(run / "train.jsonl")} == set(texts) - {scored}

        report.get_by_role("button", name="Accept").first.click()
        expect(page.locator("#saved")).to_have_text("Unsaved")
        page.get_by_role("tab", name="Rules").click()
        expect(report).to_contain_text("more ")
    assert not (tmp_path / "ran").exists()
