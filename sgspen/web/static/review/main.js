// Joins the review page's parts: the intake, the list, the chosen reference and the download.

import { Newest, ask } from "../shared/api.js";
import { assignColours } from "../shared/colours.js";
import { byId, counted, h } from "../shared/dom.js";
import { dismiss, notify, report } from "../shared/notices.js";
import { RowList } from "../shared/row_list.js";
import { setUpIntake } from "./intake.js";
import { Library } from "./library.js";
import { Mending } from "./mending.js";
import { isDoubtful, summary } from "./records.js";

const RETRY_PAUSE = 2000;
const DOWNLOAD_LIFETIME = 60_000;

const start = await ask("start").catch((failure) => {
  report("server", failure);
  throw failure;
});
/** By the reference's id. */
let records = new Map();
let retryTimer;

const recordsRequest = new Newest("records");
const library = new Library(start, changed);
const mending = new Mending(library, nextUnchecked);
const list = new RowList(byId("references"), {
  onChoose: showChosen,
  onOpen: () => mending.editor.focus(),
});

function changed(shown) {
  showIntake(!library.references.length);
  drawList();
  if (library.find(shown)) list.choose(shown);
  else if (shown !== null && library.find(list.chosen)) showChosen();
  else if (library.references.length) list.choose(list.keys[0] ?? library.references[0].id);
  buildRecords();
}

function showIntake(isOn) {
  const wasOn = !byId("intake").hidden;
  byId("intake").hidden = !isOn;
  byId("work").hidden = byId("tools").hidden = isOn;
  byId("back").hidden = !library.references.length;
  if (isOn) byId("pasted").focus();
  else if (wasOn) byId("references").focus();
}

function showChosen() {
  const reference = library.find(list.chosen);
  if (reference) mending.show(reference, records.get(reference.id));
}

function drawList() {
  const query = byId("search").value.trim().toLowerCase();
  const shown = library.references.filter(({ text }) => text.toLowerCase().includes(query));
  if (byId("order").value === "doubt") shown.sort((one, other) => one.rank - other.rank);
  list.show(
    shown.map((reference) => ({
      key: reference.id,
      version: JSON.stringify([reference.checked, records.get(reference.id)]),
      draw: () => summary(reference, records.get(reference.id)),
    })),
  );
  byId("no-references").hidden = shown.length > 0;
  showCounts();
}

function showCounts() {
  const { references } = library;
  const counts = [
    counted(references.length, "reference"),
    `${references.filter(isDoubtful).length} doubtful`,
    `${references.filter(({ checked }) => checked).length} checked`,
  ];
  byId("status").textContent = references.length ? counts.join(" · ") : "";
}

function nextUnchecked() {
  const open = new Set(library.references.filter(({ checked }) => !checked).map(({ id }) => id));
  return list.keys.slice(list.keys.indexOf(list.chosen) + 1).find((id) => open.has(id));
}

/** All at once, since a dash in one reference stands for the authors of the one before. */
async function buildRecords() {
  const { references } = library;
  clearTimeout(retryTimer);
  try {
    const built = await recordsRequest.ask({ references });
    if (!built) return;
    records = new Map(references.map(({ id }, number) => [id, built[number]]));
    dismiss("server");
    drawList();
    showChosen();
  } catch (failure) {
    report("server", failure);
    if (failure.offline) retryTimer = setTimeout(buildRecords, RETRY_PAUSE);
  }
}

async function whileBusy(text, promise) {
  byId("status").textContent = text;
  byId("status").classList.add("busy");
  try {
    return await promise;
  } finally {
    byId("status").classList.remove("busy");
    showCounts();
  }
}

async function download() {
  const { value: format, dataset } = byId("format").selectedOptions[0];
  try {
    const text = await whileBusy("Writing…", ask("export", { references: library.references, format }));
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", { href, download: `references.${dataset.suffix}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
    dismiss("download");
  } catch (failure) {
    report("download", failure, "Not downloaded: ");
  }
}

function greet() {
  const reopen = () => {
    dismiss("intake");
    library.reopen();
  };
  if (library.isRestored && start.subject) {
    const news = library.version === start.version ? "" : ` ${start.name} has changed since.`;
    const actions = { [`Start again from ${start.name}`]: reopen };
    notify("intake", `Your earlier work was restored.${news}`, { actions });
  } else if (start.notes.length) {
    notify("intake", start.notes.join(" "));
  }
}

assignColours(start.labels);
setUpIntake(start, { add: (references) => library.replace([], references), whileBusy });
byId("search").addEventListener("input", drawList);
byId("order").addEventListener("change", () => changed(list.chosen));
byId("add").addEventListener("click", () => showIntake(true));
byId("back").addEventListener("click", () => showIntake(false));
byId("download").addEventListener("click", download);
byId("clear").addEventListener("click", () => {
  library.replace(library.references, []);
  notify("intake", "The list was cleared. Undo brings it back.");
});
addEventListener("beforeunload", (event) => library.isKept || event.preventDefault());
greet();
changed(null);
