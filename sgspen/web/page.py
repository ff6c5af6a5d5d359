"""The studio's page: the editor, the sample, the check and an explanation."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from nicegui import events, ui

from sgspen.errors import InputError
from sgspen.files.escaping import one_line
from sgspen.rule_tools.sections import Section
from sgspen.web.markup import STYLE, sample_html, sections_html
from sgspen.web.workbench import Workbench

T = TypeVar("T")
_TYPING_PAUSE = 0.15
_CHOOSE = """event => {
    const row = event.target.closest('[data-example]');
    if (row) emit(Number(row.dataset.example));
}"""
_WARN_OF_UNSAVED = """<script>
addEventListener('beforeunload', event => {
    if (document.querySelector('.unsaved')) event.preventDefault();
});
</script>"""


class StudioPage:
    """One browser tab. Slow work runs in a thread, one job at a time."""

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.draft, self.chosen = bench, bench.saved, 0
        self.busy = asyncio.Lock()
        ui.add_css(STYLE)
        ui.add_head_html(_WARN_OF_UNSAVED)
        with ui.element().classes("bar"):
            self.name = ui.label(one_line(bench.path.name)).classes("name")
            ui.button("Save", on_click=self.save).props(
                "dense unelevated no-caps padding='2px 14px'"
            )
            self.status = ui.label("Labelling the sample…").classes("status")
        with ui.element().classes("panes"):
            self.editor = ui.codemirror(
                bench.saved.text,
                language="YAML",
                indent="  ",
                line_wrapping=True,
                on_change=self.edited,
                keymap={"Mod-s": self.save},
            ).classes("pane")
            self.sample = ui.html(sanitize=False).classes("pane sample")
            for event in ("click", "keydown.enter"):
                self.sample.on(event, self.choose, js_handler=_CHOOSE)
            with ui.element().classes("pane report"):
                self.check = ui.html(sanitize=False).classes("check")
                self.fights = ui.html(sanitize=False).classes("fights")
            self.explanation = ui.html(sanitize=False).classes("pane report explanation")
        ui.timer(0, self.refresh, once=True)

    async def edited(self) -> None:
        text = self.editor.value
        self._mark_unsaved()
        await asyncio.sleep(_TYPING_PAUSE)
        if text == self.editor.value:
            await self.refresh()

    async def refresh(self) -> None:
        """The sample shows first, and the slower tables follow unless typing has gone on."""
        text = self.editor.value
        try:
            self.draft, changed = await self._work(self.bench.draft, text)
        except InputError as error:
            self._say(str(error), problem=True)
            return
        draft = self.draft
        self.sample.content = sample_html(draft.pieces, changed, draft.scored.rules.labels)
        if changed:
            ui.run_javascript("document.querySelector('.sample').scrollTop = 0")
        message = f"{len(changed)} of {len(draft.pieces)} examples changed since the last save."
        if draft is self.bench.saved:
            message = f"{len(draft.pieces)} examples, labelled by the saved rules."
        if draft.skipped:
            message += f" Python rules are not run here: {', '.join(draft.skipped)}."
        self._say(message)
        for pane, sections in (
            (self.check, draft.check),
            (self.explanation, lambda: draft.explanation(self.chosen)),
            (self.fights, draft.fights),
        ):
            if text == self.editor.value:
                await self._fill(pane, sections)

    async def choose(self, event: events.GenericEventArguments) -> None:
        self.chosen = int(event.args)
        await self._fill(self.explanation, lambda: self.draft.explanation(self.chosen))

    async def save(self) -> None:
        try:
            await self._work(self.bench.save, self.editor.value)
        except (InputError, OSError) as error:
            self._say(f"Not saved: {error}", problem=True)
            return
        self._mark_unsaved()
        ui.notify("Saved", type="positive")
        await self.refresh()

    async def _work(self, job: Callable[..., T], *arguments: Any) -> T:
        async with self.busy:
            return await asyncio.to_thread(job, *arguments)

    async def _fill(self, pane: ui.html, sections: Callable[[], list[Section]]) -> None:
        labels = self.draft.scored.rules.labels
        pane.content = await self._work(lambda: sections_html(sections(), labels))

    def _mark_unsaved(self) -> None:
        unsaved = self.editor.value != self.bench.saved.text
        self.name.text = one_line(self.bench.path.name) + " (unsaved)" * unsaved
        self.name.classes(replace="name" + " unsaved" * unsaved)

    def _say(self, message: str, problem: bool = False) -> None:
        self.status.text = one_line(message)
        self.status.classes(replace="status" + " problem" * problem)
