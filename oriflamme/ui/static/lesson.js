
// A widget's place among those of its page: Continue, going on where the learner stopped, and hearing of the others.

const CHANGED = "ori-changed";
const LED = "ori-led";
const cellOf = (node) => node.closest(PARTS.cell) ?? node;

/** Scroll to a cell, with the prose that leads up to it. */
function lead(cell) {
  let first = cell;
  const leadsUp = (other) => other?.matches(PARTS.cell) && !other.querySelector(".ori-live");
  while (leadsUp(first.previousElementSibling)) first = first.previousElementSibling;
  first.scrollIntoView({ block: "start" });
  const root = cell.matches(".ori-live") ? cell : cell.querySelector(".ori-live");
  root?.focus({ preventScroll: true });
  root?.dispatchEvent(new Event(LED));
}

/** While a board, or a form's main button, is cut off under its prose, a bar under the pane scrolls on, a screenful at most. */
function beckon(root, label, signal) {
  const pane = root.closest(PARTS.pane);
  const wanted = root.matches(".ori-framed") ? root : root.querySelector(".ori-main");
  if (!pane || !wanted) return;
  pane.parentElement.querySelector(".ori-down")?.remove();
  const down = Object.assign(document.createElement("div"), { className: "ori ori-down" });
  const button = down.appendChild(Object.assign(document.createElement("button"), { className: "ori-main", textContent: label }));
  const below = () => wanted.getBoundingClientRect().bottom - pane.getBoundingClientRect().bottom;
  const look = () => below() < 1 && (down.remove(), pane.removeEventListener("scroll", look));
  button.addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    pane.scrollTop += Math.min(below() + 6, pane.clientHeight - 20);
    if (below() < 1) root.focus({ preventScroll: true });
  });
  pane.addEventListener("scroll", look, { signal });
  signal.addEventListener("abort", () => down.remove());
  pane.after(down);
  look();
}

class Path {
  /** `look` is called when another widget may have stored something, and with true when the reader comes back. */
  constructor(root, words, look) {
    this.root = root;
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    root.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-continue], [data-cell]");
      const cell = button && (button.dataset.cell ? this.exercises[button.dataset.cell] : this.next);
      if (cell) lead(cellOf(cell));
    });
    root.addEventListener(LED, () => beckon(root, words.down, options.signal));
    addEventListener(CHANGED, ({ target }) => target === root || look(), options);
    addEventListener("focus", () => look(true), options);
    document.addEventListener("visibilitychange", () => document.hidden || look(true), options);
    addEventListener("ori-page-ready", (event) => this.resume(event), options);
    this.sight = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && look(true));
    this.sight.observe(root);
  }

  get page() {
    return this.root.closest(PARTS.page) ?? document;
  }

  get exercises() {
    return [...this.page.querySelectorAll(".ori-live[data-done]")];
  }

  /** The next widget's cell, though it may not be alive yet, or else whatever ends the page. */
  get next() {
    const later = (node) => cellOf(this.root).compareDocumentPosition(node) === Node.DOCUMENT_POSITION_FOLLOWING;
    const all = (selector) => [...this.page.querySelectorAll(selector)].filter(later);
    return all(`.ori-live, ${PARTS.widget}`)[0] ?? all(PARTS.prose).at(-1);
  }

  show(pageState, update) {
    const { root } = this;
    const done = pageState.done === null ? undefined : String(pageState.done);
    const changed = update && !pageState.watches;
    done ? (root.dataset.done = done) : delete root.dataset.done;
    if (root.querySelector("[data-continue]")) root.classList.toggle("ori-last", root.isConnected && !this.next);
    if (changed) root.dispatchEvent(new Event(CHANGED, { bubbles: true }));
  }

  /** A lesson that was left half done opens at its first open exercise. */
  resume({ target, detail }) {
    const { exercises, page, root } = this;
    if (!page.contains(target) || detail?.scrolled) return;
    const begun = exercises.some(({ dataset }) => dataset.done === "true");
    const open = begun && exercises.find(({ dataset }) => dataset.done === "false");
    if (open === root) lead(cellOf(root));
    else if (!open && root === page.querySelector(".ori-live") && root.closest(PARTS.lesson)) root.dispatchEvent(new Event(LED));
  }

  close() {
    this.listening.abort();
    this.sight.disconnect();
  }
}
