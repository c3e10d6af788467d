
// This tab's copy of a controller, kept up to date over its channel. All the views of one widget share it.

const PATIENCE_MS = 8000;

class Link {
  /**
   * A channel can `send(message, buffers)`, and `watch(tell)` for trouble. The host passes its messages to `receive`.
   * `silence` names the words for a click that has long had no answer.
   */
  constructor(channel, whole, silence = "offline") {
    Object.assign(this, { channel, silence, views: new Set(), waiting: new Map(), serial: null, frames: [], kernel: "" });
    this.apply(whole);
    channel.watch((state) => {
      this.kernel = state;
      this.forgetWaiting();
      if (!state) this.catchUp();
    });
    this.catchUp();
  }

  /** What is wrong, as the name of the words for it. */
  get trouble() {
    return this.kernel || (this.overdue ? this.silence : "");
  }

  get busy() {
    return [...this.waiting.values()].some(({ view }) => view);
  }

  tell(change = {}) {
    if (this.busy && !this.progress) this.patience ??= setTimeout(() => ((this.overdue = true), this.tell()), PATIENCE_MS);
    for (const view of this.views) view(change);
  }

  /** Messages may have gone by before there was anyone to hear them. */
  catchUp() {
    this.send({ serial: this.serial });
  }

  /** With `asking`, the message waits for the kernel's word that it has been dealt with. */
  send(message, asking, buffers = []) {
    if (this.kernel) return this.tell({ refused: asking?.view });
    const id = Math.random().toString(36);
    try {
      this.channel.send({ ...message, id }, buffers);
      if (asking) this.waiting.set(id, asking);
    } catch {
      this.kernel = "stopped";
      this.tell({ refused: asking?.view });
    }
  }

  click(view, click, buffers) {
    this.send({ click: { ...click, step: this.step, private: this.pageState !== this.open } }, { view }, buffers);
    this.tell();
  }

  /** One step is on its way at a time, so a chart that follows never has a queue to work off. */
  stepped(step) {
    this.step = step;
    this.conceal();
    if (![...this.waiting.values()].some((asking) => "step" in asking)) this.send({ step, serial: this.serial }, { step });
    this.tell();
  }

  /** Drop one person's secrets, also those that are still on their way. */
  conceal() {
    for (const asking of this.waiting.values()) asking.concealed = true;
    if (this.pageState === this.open) return;
    this.pageState = this.open;
    this.tell();
  }

  forgetWaiting() {
    this.waiting.clear();
    this.heard();
    this.progress = "";
    this.tell();
  }

  heard() {
    clearTimeout(this.patience);
    this.patience = this.overdue = null;
  }

  /** `open` is the state that every page has. Only a page that `hasAsked` lays the private one over it. */
  apply(update, hasAsked) {
    if (update.since !== null && update.since !== this.serial) return this.catchUp();
    const frames = this.frames.slice(0, update.length);
    unpack(update.packed).forEach((frame, index) => (frames[update.changed[index]] = frame));
    const step = update.jump || update.since === null ? update.step : this.step;
    const pageState = hasAsked && update.private ? { ...update.pageState, ...update.private } : update.pageState;
    Object.assign(this, { frames, step, pageState, open: update.pageState, serial: update.serial, progress: "" });
  }

  receive({ update, progress, download, done }) {
    const { view: asker, concealed } = [...this.waiting.values()].find(({ view }) => view) ?? {};
    this.heard();
    if (update) this.apply(update, asker && !concealed);
    if (progress) this.progress = progress;
    const answered = this.waiting.get(done);
    this.waiting.delete(done);
    if (answered?.view) this.progress = "";
    if (answered && "step" in answered && answered.step !== this.step) this.stepped(this.step);
    this.tell({ update, download, asker });
  }
}


// Which clicks on a board count, and which page state each belongs to.

/** Calls `use` with a button or a place on the board, and the serial of the page state on which it was clicked. */
function watchClicks(root, link, use) {
  // Of a double click only the first half counts, whatever has come under the pointer since. Stepping may be quick.
  let stepped = false;
  const once = (event) => {
    const steps = Boolean(event.target.closest(".ori-controls"));
    if (event.detail <= 1) stepped = steps;
    const again = event.detail > 1 && !(stepped && steps) && event.target.closest("button, a, summary, [data-pick]");
    if (again || event.target.closest('.ori-options[aria-disabled="true"]')) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  root.addEventListener("click", once, { capture: true });

  let pressedOn; // A button belongs to the page state on which it went down, though an answer may come before it is up.
  root.addEventListener("pointerdown", () => (pressedOn = link.serial));
  root.addEventListener("click", ({ detail, target }) => {
    const control = target.closest("button[data-act], [data-pick]");
    if (control) use(control, detail && !control.dataset.pick ? pressedOn : link.serial);
  });

  // Pressing on the board leaves a field, whose change may redraw the board under the pointer. No click comes then.
  let held;
  root.addEventListener("mousedown", ({ target, button }) => {
    held = !button && document.activeElement.matches("input[data-act]") ? target.closest("[data-pick]") : null;
  });
  root.addEventListener("mouseup", ({ target }) => {
    if (held && !held.isConnected && target.closest("[data-pick]")?.dataset.pick === held.dataset.pick) use(held, pressedOn);
  });
}
