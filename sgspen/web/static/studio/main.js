// Joins the studio's parts, and keeps them in step with the draft and the server.

import { Newest, ask } from "../shared/api.js";
import { assignColours } from "../shared/colours.js";
import { button, byId, counted, fill, same } from "../shared/dom.js";
import { History } from "../shared/history.js";
import { dismiss, report } from "../shared/notices.js";
import { Accuracy } from "./accuracy.js";
import { Corrections } from "./corrections.js";
import { Draft } from "./draft.js";
import { Examples } from "./examples.js";
import { Inspector } from "./inspector.js";
import { Model } from "./model.js";
import { Reports } from "./reports.js";

const TYPING_PAUSE = 120;
const POLL_PAUSE = 1000;

let file = await ask("status").catch((failure) => {
  report("server", failure);
  say("Reload the page to try again.");
  throw failure;
});
/** The server's answer for the newest draft that had no mistake. */
let view = null;
let chosen = null;
let refreshTimer;
let isOutOfStep = false;

const viewRequest = new Newest("view");
const draft = new Draft(file, () => refreshSoon(TYPING_PAUSE));
const corrections = new Corrections(file, () => refreshSoon(0));
const examples = new Examples({
  onChoose: choose,
  onOpen: () => inspector.editor.focus(),
  onTry: tryText,
});
const inspector = new Inspector({
  onChange: correct,
  onDone: confirm,
  onLeave: () => byId("examples").focus(),
});
const accuracy = new Accuracy(examples);
const model = new Model({ draft, examples, onAction: poll });
const reports = new Reports({ examples, editor: draft.editor, model });
const history = new History(applyCorrection, byId("undo"), byId("redo"));

function say(...parts) {
  fill(byId("status"), ...parts);
  byId("status").classList.remove("busy");
}

function refreshSoon(pause) {
  viewRequest.cancel();
  reports.cancel();
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refresh, pause);
  say("Labelling the sample…");
  byId("status").classList.add("busy");
}

async function refresh() {
  const asked = { draft: draft.text, stamp: file.stamp };
  try {
    const answer = await viewRequest.ask({ draft: asked.draft });
    if (!answer) return;
    view = { ...answer, ...asked };
  } catch (failure) {
    isOutOfStep = Boolean(failure.offline);
    if (!failure.offline) showMistake(failure);
    say(view ? "The examples show earlier rules." : "The sample isn't labelled yet.");
    document.body.classList.add("outdated");
    return;
  }
  showMistake(null);
  document.body.classList.remove("outdated");
  showView();
}

function showMistake(failure) {
  const goThere = () => draft.editor.goTo(failure.line);
  byId("mistake").hidden = !failure;
  fill(
    byId("mistake"),
    failure?.line ? button(failure.message, goThere, { class: "link" }) : failure?.message,
  );
  draft.editor.markWrong(failure?.line);
}

function showView() {
  assignColours(view.labels);
  for (const number of view.accuracy?.wrong ?? []) view.examples[number].wrong = true;
  corrections.applyTo(view.examples);
  examples.show(view);
  accuracy.show(view);
  reports.show(view);
  const changed = [...view.examples.keys()].filter((number) => view.examples[number].was);
  const total = counted(view.examples.length, "example");
  const link = examples.link("Changed by the draft", changed, `${changed.length} of ${total}`);
  say(
    draft.isUnsaved ? [link, " changed since the last save."] : `${total}, by the saved rules.`,
    view.skipped.length > 0 && ` Python rules don't run here: ${view.skipped.join(", ")}.`,
  );
  if (chosen === null) examples.list.step(1);
  else choose(chosen);
}

/** The chosen text's example. A string that is only being tried has none on the server. */
function chosenExample() {
  const example = view.examples.find(({ text }) => text === chosen) ?? { text: chosen };
  corrections.applyTo([example]);
  return example;
}

function choose(text) {
  if (!view) return;
  chosen = text;
  const { wanted, corrected } = chosenExample();
  byId("forget").disabled = !corrected;
  byId("chosen").textContent = corrected ? `In ${file.corrections}` : "Correct and explain";
  inspector.show(view, text, wanted);
}

async function tryText(typed) {
  // If this fails, so does the explanation, which then says why.
  const text = await ask("trial", { draft: view?.draft, text: typed }).catch(() => typed);
  examples.list.choose(text);
}

function correct(spans) {
  if (!inspector.shown) return;
  const { text, wanted, corrected } = chosenExample();
  const before = corrected ? wanted : null;
  if (same(before, spans)) return;
  history.change({ task: view.task, text, spans: before }, { task: view.task, text, spans });
}

function applyCorrection(correction) {
  viewRequest.cancel();
  corrections.add(correction);
  corrections.applyTo(view.examples);
  examples.list.choose(correction.text);
}

function confirm() {
  if (!inspector.shown) return;
  const next = examples.nextUnlabelled();
  correct(inspector.shown.spans);
  if (next !== undefined) examples.list.choose(next);
  inspector.editor.focus();
}

async function poll() {
  const [before, saves] = [file, draft.saves];
  try {
    file = await ask("status");
  } catch (failure) {
    report("server", failure);
    return;
  }
  dismiss("server");
  corrections.send();
  if (saves === draft.saves) draft.follow(file);
  const hasNewModel = file.training?.state === "done" && model.run?.state !== "done";
  if (!same(model.run, file.training)) {
    model.run = file.training;
    reports.showTraining();
  }
  if (isOutOfStep || hasNewModel || file.stamp !== before.stamp) {
    isOutOfStep = false;
    refreshSoon(0);
  }
}

byId("confirm").addEventListener("click", confirm);
byId("forget").addEventListener("click", () => correct(null));
addEventListener("beforeunload", (event) => {
  if (draft.isUnsaved || corrections.waiting.length) event.preventDefault();
});
document.title = `${file.name} · sgspen studio`;
refresh();
for (;;) {
  await poll();
  await new Promise((resume) => setTimeout(resume, POLL_PAUSE));
}
