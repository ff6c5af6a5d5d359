"""The studio: drafts and saving, who may connect, and the page in a real browser."""

import http.client
from urllib.parse import urlsplit

import pytest
from browsing import CHROMIUM, append_to_rules, browser_page, studio

from sgspen.errors import InputError
from sgspen.rules.loading import locate_rules
from sgspen.web.workbench import Workbench

RULES = """\
labels: [word, number]
tokens: '\\S+'
rules:
  all is words: {match: '\\S+', label: word, weight: 0.5}
  digits: {match: '^\\d+', label: number}
"""
NEW_RULE = "  spelled: {words: [two], label: number}\n"
HOSTILE = '<img src=x onerror="window.hacked=1"> {{ 7*7 }} `${window.hacked=1}`'
TEXTS = ["1 egg", "two eggs", HOSTILE]


@pytest.fixture
def bench(tmp_path):
    (tmp_path / "rules.yaml").write_text(RULES)
    return Workbench(tmp_path / "rules.yaml", TEXTS)


def test_an_edit_names_the_examples_that_it_changes_and_writes_nothing(bench):
    draft, changed = bench.draft(RULES + NEW_RULE)
    assert changed == {1: [("word", "two eggs")]}
    assert draft.pieces[1] == [("number", "two"), ("word", "eggs")]
    assert bench.draft(RULES + "# a comment\n")[1] == {}
    assert bench.path.read_text() == RULES


def test_labels_and_tokens_can_be_edited(bench):
    draft, changed = bench.draft(RULES.replace("number", "count").replace("'\\S+'\n", "'\\S'\n"))
    assert list(changed) == [0]
    assert draft.pieces[0] == [("count", "1"), ("word", "egg")]


def test_python_named_in_a_draft_never_runs(bench, tmp_path):
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nf = min")
    text = RULES + "  trap: {python: 'trap.py:f'}\n"
    draft, _ = bench.draft(text)
    draft.check(), draft.fights(), draft.explanation(0), bench.save(text)
    assert draft.skipped == ["trap"]
    assert Workbench(bench.path, TEXTS).saved.skipped == ["trap"]
    assert not (tmp_path / "ran").exists()


def test_saving_keeps_a_good_file_and_other_editors_work(bench):
    with pytest.raises(InputError, match="rules.yaml:6.*unknown label"):
        bench.save(RULES + NEW_RULE.replace("number", "nmber"))
    assert bench.path.read_text() == RULES
    bench.path.write_text(RULES + "# from elsewhere\n")
    with pytest.raises(InputError, match="changed elsewhere"):
        bench.save(RULES + NEW_RULE)
    assert bench.path.read_text().endswith("elsewhere\n")


def test_a_pack_is_read_only():
    bench = Workbench(locate_rules("citations-plain"), TEXTS)
    with pytest.raises(InputError, match="read-only"):
        bench.save(bench.saved.text)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    pytest.importorskip("nicegui", reason="needs the studio extra")
    folder = tmp_path_factory.mktemp("studio")
    (folder / "rules.yaml").write_text(RULES)
    (folder / "text.txt").write_text("\n".join(TEXTS))
    with studio(folder / "rules.yaml", folder / "text.txt") as address:
        yield address, folder / "rules.yaml"


def test_only_its_own_page_may_connect(served):
    address = urlsplit(served[0])

    def status(path, **headers):
        connection = http.client.HTTPConnection(address.netloc, timeout=60)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert address.hostname == "127.0.0.1"
    page = f"/?{address.query}"
    assert status(page) == status(page, Origin=f"http://{address.netloc}") == 200
    assert status("/") == status("/?token=guess") == 403
    assert status(page, Origin="http://example.test") == status(page, Origin="null") == 403
    assert status(page, Host=f"example.test:{address.port}") == 403
    assert status(page, **{"Sec-Fetch-Site": "same-site"}) == 403
    socket = f"/_nicegui_ws/socket.io/?EIO=4&transport=websocket&{address.query}"
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
    }
    assert status(socket, Origin=f"http://{address.netloc}", **upgrade) == 101
    assert status(socket, Origin="http://example.test", **upgrade) == 403


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
def test_edit_explain_and_save_in_a_browser(served):
    expect = pytest.importorskip("playwright.sync_api").expect
    expect.set_options(timeout=30_000)
    address, path = served
    with browser_page() as page:
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(address)
        expect(page.locator(".example")).to_have_count(3)
        expect(page.locator(".example").last).to_have_text(HOSTILE)

        append_to_rules(page, NEW_RULE)
        expect(page.locator(".status")).to_contain_text("1 of 3 examples changed")
        expect(page.locator(".changed > [data-label=number]")).to_have_text("two")
        expect(page.locator(".check")).to_contain_text("spelled")
        page.locator(".changed").click()
        expect(page.locator(".explanation")).to_contain_text("to saved, by 0.50")
        page.locator(".example").last.click()
        expect(page.locator(".explanation")).to_contain_text(HOSTILE)
        assert path.read_text() == RULES

        page.get_by_role("button", name="Save").click()
        expect(page.locator(".status")).to_contain_text("labelled by the saved rules")
        assert path.read_text() == RULES + NEW_RULE
        append_to_rules(page, "  broken: {match: '(', label: word}")
        expect(page.locator(".problem")).to_contain_text("rules.yaml:7")
        assert page.evaluate("window.hacked") is None
        assert {urlsplit(url).netloc for url in requested} <= {urlsplit(address).netloc, ""}
