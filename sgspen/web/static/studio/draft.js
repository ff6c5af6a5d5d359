// The text in the editor. The browser owns it: the server sees it only as part of a request.

import { ask } from "../shared/api.js";
import { byId, isShortcut } from "../shared/dom.js";
import { dismiss, notify, report } from "../shared/notices.js";
import { Stored } from "../shared/storage.js";
import { CodeEditor } from "./code_editor.js";

const SAVE_PATIENCE = 15_000;

export class Draft {
  #saving = Promise.resolve();
  #savesUnderWay = 0;
  /** Counts the saves that have ended, so that news of the file from before one can be ignored. */
  saves = 0;

  /** `onChange()` hears when the text, or the file that it is compared with, is another. */
  constructor(file, onChange) {
    Object.assign(this, { file, onChange, stored: new Stored("draft", file.path) });
    this.editor = new CodeEditor(byId("rules"), byId("lines"), () => this.#changed());
    const kept = this.stored.read();
    this.#adopt(kept?.text === file.saved ? null : kept);
    if (this.isUnsaved) notify("draft", "Your unsaved edits were restored.");
    this.stored.whenChangedElsewhere((theirs) => {
      this.#adopt(theirs);
      onChange();
    });
    byId("name").textContent = file.name;
    byId("save").addEventListener("click", () => this.save());
    byId("revert").addEventListener("click", () => this.revert());
    addEventListener("keydown", (event) => {
      if (!isShortcut(event, "s")) return;
      event.preventDefault();
      this.save();
    });
  }

  get text() {
    return this.editor.text;
  }

  get isUnsaved() {
    return this.text !== this.base;
  }

  /** Takes the server's news of the file. An editor with no edits of its own follows the file. */
  follow(file) {
    if (this.#savesUnderWay) return;
    this.file = file;
    if (file.saved === this.base || (this.isUnsaved && this.text !== file.saved)) return;
    this.base = file.saved;
    if (this.isUnsaved) this.editor.text = file.saved;
    this.#changed();
  }

  save() {
    this.#savesUnderWay++;
    this.#showState();
    this.#saving = this.#saving.then(() => this.#write());
  }

  revert() {
    dismiss("save");
    this.base = this.file.saved;
    this.editor.rewrite(this.base);
    this.#changed();
  }

  async #write() {
    const sent = this.text;
    try {
      const patience = AbortSignal.timeout(SAVE_PATIENCE);
      const { saved } = await ask("save", { draft: sent, base: this.base }, patience);
      this.base = this.file.saved = saved;
      if (this.text === sent && saved !== sent) this.editor.append(saved.slice(sent.length));
      dismiss("save");
      dismiss("draft");
    } catch (failure) {
      if (failure.conflict) this.#offerChoice(failure);
      else report("save", failure, "Not saved: ");
    }
    this.#savesUnderWay--;
    this.saves++;
    this.#changed();
  }

  #offerChoice({ message, saved }) {
    this.file.saved = saved;
    const overwrite = () => {
      this.base = saved;
      dismiss("save");
      this.save();
    };
    const actions = { "Save mine over it": overwrite, "Load the file": () => this.revert() };
    notify("save", `Not saved: ${message}.`, { problem: true, actions });
  }

  #adopt(kept) {
    this.base = kept?.base ?? this.file.saved;
    this.editor.text = kept?.text ?? this.file.saved;
    this.#showState();
  }

  #changed() {
    this.stored.write(this.isUnsaved ? { text: this.text, base: this.base } : null);
    this.#showState();
    this.onChange();
  }

  #showState() {
    let [text, tone] = this.isUnsaved ? ["Unsaved", "warn"] : ["Saved", "good"];
    if (this.#savesUnderWay) [text, tone] = ["Saving…", ""];
    if (this.file.readOnly) [text, tone] = ["Read-only pack", ""];
    Object.assign(byId("saved"), { textContent: text, className: `badge ${tone}`, hidden: false });
    byId("revert").disabled = !this.isUnsaved;
  }
}
