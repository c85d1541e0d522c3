// Saves a form as it is typed in. The server's half is in app/attempts/merging.py.

import * as outbox from "./outbox.js";

const PAUSE = 350;
const LONGEST_WAIT = 2000;
const TIMEOUT = 15000;
const RETRY_AFTER = [500, 1000, 2000, 5000];

// On a slow network, people start typing before this script has arrived.
const isTouched = (box) =>
  box.matches("input, textarea") && (box.value !== box.defaultValue || box.checked !== box.defaultChecked);

export class Autosave {
  #edits = 0; // how many have been made
  #answered = 0; // how many of them the server has answered for
  #failures = 0;
  #state = "saved";
  #request = null;
  #timer = null;
  #due = Infinity;
  #leaving = false;
  #receipt = null;

  constructor(form, { onState, onReceipt }) {
    Object.assign(this, { form, fields: form.elements, onState, onReceipt });
  }

  start() {
    this.#rename();
    const restored = outbox.restore(this.form);
    this.form.addEventListener("input", () => this.#edited());
    this.form.addEventListener("submit", (event) => this.#submit(event));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#sendOnTheWayOut();
      else this.#catchUp();
    });
    this.form.addEventListener("changed-elsewhere", () => this.#catchUp());
    addEventListener("online", () => this.flush());
    addEventListener("beforeunload", (event) => {
      if (this.#unsent && this.#failures) event.preventDefault();
    });
    if (restored || [...this.fields].some(isTouched)) {
      this.#edited();
      // A duplicated tab has the same outbox, and two pages must not share a name for long.
      this.flush().then((sent) => sent && this.#state !== "closed" && this.#rename());
    }
  }

  // Sends the form as it is, and gives the server's receipt for just that, or null.
  async exchange() {
    this.#edits += 1;
    return (await this.flush()) ? this.#receipt : null;
  }

  get #unsent() {
    return this.#answered < this.#edits;
  }

  #rename() {
    this.fields.page.value = crypto.getRandomValues(new Uint32Array(3)).join("x");
  }

  #show(state, reason) {
    this.#state = state;
    this.onState(state, reason);
  }

  #edited() {
    this.#edits += 1;
    outbox.keep(this.form);
    if (this.#failures) return; // a retry is on its way, and "not saved" is still the truth
    this.#show("saving");
    this.#due = Math.min(this.#due, Date.now() + LONGEST_WAIT);
    this.#later(Math.min(PAUSE, this.#due - Date.now()));
  }

  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  // Send until the server has answered for every edit, or fails. One request at a time.
  async flush() {
    while (this.#unsent) {
      this.#request ??= this.#send().finally(() => (this.#request = null));
      if (!(await this.#request)) return false;
    }
    return true;
  }

  #number() {
    this.fields.sequence.value = Number(this.fields.sequence.value) + 2; // see outbox.js
  }

  #post(options) {
    this.#number();
    outbox.keep(this.form);
    const body = new URLSearchParams(new FormData(this.form));
    const headers = { Accept: "application/json" };
    return fetch(this.form.action, { method: "POST", headers, body, ...options });
  }

  async #send() {
    const edits = this.#edits;
    this.#due = Infinity;
    const receipt = await this.#post({ signal: AbortSignal.timeout(TIMEOUT) })
      .then((response) => response.json())
      .catch(() => ({}));
    if (receipt.csrf_token) this.fields.csrf_token.value = receipt.csrf_token;
    if (!receipt.state) {
      this.#show("failed", receipt.csrf_token ? "" : receipt.message);
      this.#later(RETRY_AFTER[Math.min(this.#failures++, RETRY_AFTER.length - 1)]);
      return false;
    }

    this.#failures = 0;
    this.#answered = edits;
    this.#receipt = receipt;
    if (receipt.seen) {
      for (const [part, seen] of Object.entries(receipt.seen)) this.fields[`seen-${part}`].value = seen;
      this.onReceipt(receipt);
    }
    this.#show(this.#unsent ? "saving" : receipt.state);
    // What came too late is kept, in case extra time reopens the task.
    if (this.#unsent || ["refused", "closed"].includes(receipt.state)) outbox.keep(this.form);
    else outbox.forget(this.form);
    return true;
  }

  // A request that outlives the page. If the page lives on, it sends again and hears the reply.
  #sendOnTheWayOut() {
    if (this.#unsent) this.#post({ keepalive: true }).catch(() => {});
  }

  // Coming back to this tab, find out whether another one has moved on.
  async #catchUp() {
    if (this.#unsent || this.#leaving || !["saved", "behind"].includes(this.#state)) return;
    const edits = this.#edits + 1;
    await this.exchange();
    const untouched = edits === this.#edits && !this.#leaving;
    if (untouched && ["behind", "closed"].includes(this.#state)) location.reload();
  }

  // A button posts the form itself, but never into a failure that would take the page away.
  async #submit(event) {
    if (!this.#unsent) return this.#number();
    event.preventDefault();
    if (this.#leaving) return;
    this.#leaving = true;
    const sent = await this.flush();
    this.#leaving = false;
    if (sent) this.form.requestSubmit(event.submitter?.isConnected ? event.submitter : null);
  }
}
