// Takes in pasted text and dropped or chosen files.

import { upload } from "../shared/api.js";
import { byId, counted } from "../shared/dom.js";
import { dismiss, notify, report } from "../shared/notices.js";
import { Stored } from "../shared/storage.js";

/** `add(references)` gets what was found, and `whileBusy(text, promise)` shows the wait. */
export function setUpIntake(start, { add, whileBusy }) {
  const [box, main] = [byId("pasted"), document.querySelector("main")];
  const unread = new Stored("pasted", start.subject);

  async function read(file) {
    try {
      const { references, notes } = await whileBusy(`Reading ${file.name}…`, upload("read", file));
      add(references);
      notify("intake", [`Added ${counted(references.length, "reference")}.`, ...notes].join(" "));
      return true;
    } catch (failure) {
      report(`failed ${file.name}`, failure);
      return false;
    }
  }

  async function readFiles(files) {
    for (const file of files) if (await read(file)) dismiss(`failed ${file.name}`);
  }

  async function readPasted() {
    const file = new File([box.value], "pasted text");
    byId("find").disabled = true;
    if (await read(file)) {
      dismiss(`failed ${file.name}`);
      box.value = "";
      unread.write(null);
    }
    byId("find").disabled = false;
  }

  box.value = unread.read() ?? "";
  box.addEventListener("input", () => unread.write(box.value));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("find").click();
  });
  byId("find").addEventListener("click", readPasted);
  byId("choose").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async ({ target }) => {
    await readFiles([...target.files]);
    target.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    main.classList.add("dropping");
  });
  addEventListener("dragleave", () => main.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    main.classList.remove("dropping");
    readFiles([...event.dataTransfer.files]);
  });
}
