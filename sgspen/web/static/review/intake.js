// Takes in pasted text and dropped or chosen files.

import { upload } from "../shared/api.js";
import { byId, counted } from "../shared/dom.js";
import { dismiss, notify } from "../shared/notices.js";
import { Stored } from "../shared/storage.js";

const PASTED = "Pasted text";

/** `add(references)` gets what was found, and `whileBusy(text, promise)` shows the wait. */
export function setUpIntake(start, { add, whileBusy }) {
  const [box, main] = [byId("pasted"), document.querySelector("main")];
  const unread = new Stored("pasted", start.subject);

  async function read(file, request = "read") {
    const topic = `failed ${file.name}`;
    dismiss(topic);
    try {
      const { references, notes } = await whileBusy(`Reading ${file.name}…`, upload(request, file));
      add(references);
      notify("intake", [`Added ${counted(references.length, "reference")}.`, ...notes].join(" "));
      if (file.name === PASTED) {
        box.value = "";
        unread.write(null);
      }
    } catch ({ message }) {
      // The reader's advice is an option of the command line, for which the page has a button.
      const [cause, advice] = message.split(/; (?=[^;]*--layout)/);
      const actions = advice && { "Take each line as a reference": () => read(file, "read_lines") };
      notify(topic, cause, { problem: true, actions });
    }
  }

  async function readFiles(files) {
    for (const file of files) await read(file);
  }

  async function readPasted() {
    byId("find").disabled = true;
    await read(new File([box.value], PASTED));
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
  // A file may have been chosen while the page was still waiting for the server.
  if (byId("file").files.length) byId("file").dispatchEvent(new Event("change"));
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
