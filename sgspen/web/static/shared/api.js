// Requests to the server that served this page.

const GONE = "The server isn't answering. Your work is kept in this browser.";
const RESTARTED = "The server was restarted. Open its new address; your work is kept.";

// The cookie holds the token from now on, and a later start's token can then replace it.
history.replaceState(null, "", "/");

/** `offline` is set if the server wasn't reached. Otherwise it refused, and may say more. */
class Failure extends Error {
  constructor(message, details) {
    super(message);
    Object.assign(this, details);
  }
}

async function send(address, body, signal) {
  let response, text;
  try {
    response = await fetch(address, { method: "POST", body, signal });
    text = await response.text();
  } catch {
    throw new Failure(GONE, { offline: true });
  }
  if (response.ok) return JSON.parse(text);
  if (response.status === 403) throw new Failure(RESTARTED, { offline: true });
  if (response.status !== 400) throw new Failure("The server failed; its terminal says why.");
  const { error, ...details } = JSON.parse(text);
  throw new Failure(error, details);
}

export function ask(name, values = {}, signal = undefined) {
  return send(`/api/${name}`, JSON.stringify(values), signal);
}

export function upload(name, file) {
  return send(`/api/${name}?name=${encodeURIComponent(file.name)}`, file);
}

/** A request of which only the newest matters. An outdated one is dropped, and gives null. */
export class Newest {
  #controller = new AbortController();

  constructor(name) {
    this.name = name;
  }

  cancel() {
    this.#controller.abort();
  }

  async ask(values) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      const answer = await ask(this.name, values, signal);
      return signal.aborted ? null : answer;
    } catch (failure) {
      if (signal.aborted) return null;
      throw failure;
    }
  }
}
