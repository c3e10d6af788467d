
// A widget's place among those of its page: Continue, going on where the learner stopped, and hearing of the others.

const CHANGED = "ori-changed";
const cellOf = (node) => node.closest(".jp-Cell") ?? node;

/** Scroll to a cell, with the prose that leads up to it. */
function lead(cell) {
  let first = cell;
  const leadsUp = (other) => other?.matches(".jp-Cell") && !other.querySelector(".ori-live");
  while (leadsUp(first.previousElementSibling)) first = first.previousElementSibling;
  first.scrollIntoView({ block: "start" });
  const root = cell.matches(".ori-live") ? cell : cell.querySelector(".ori-live");
  root?.focus({ preventScroll: true });
}

class Path {
  /** `look` is called when another widget may have stored something. */
  constructor(root, look) {
    this.root = root;
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    root.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-continue], [data-cell]");
      const cell = button && (button.dataset.cell ? this.exercises[button.dataset.cell] : this.next);
      if (cell) lead(cellOf(cell));
    });
    addEventListener(CHANGED, ({ target }) => target === root || look(), options);
    addEventListener("focus", look, options);
    addEventListener("ori-page-ready", (event) => this.resume(event), options);
    this.sight = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && look());
    this.sight.observe(root);
  }

  get page() {
    return this.root.closest(".jp-Notebook") ?? document;
  }

  get exercises() {
    return [...this.page.querySelectorAll(".ori-live[data-done]")];
  }

  /** The next widget's cell, though it may not be alive yet, or else whatever ends the page. */
  get next() {
    const later = (node) => cellOf(this.root).compareDocumentPosition(node) === Node.DOCUMENT_POSITION_FOLLOWING;
    const all = (selector) => [...this.page.querySelectorAll(selector)].filter(later);
    return all(".ori-live, .jp-CodeCell:not(.jp-mod-noOutputs)")[0] ?? all(".jp-MarkdownCell").at(-1);
  }

  show(scene, update) {
    const { root } = this;
    const done = scene.done === null ? undefined : String(scene.done);
    const changed = update && !scene.watches;
    done ? (root.dataset.done = done) : delete root.dataset.done;
    root.toggleAttribute("data-unsaved", scene.unsaved);
    if (root.querySelector("[data-continue]")) root.classList.toggle("ori-last", root.isConnected && !this.next);
    if (changed) root.dispatchEvent(new Event(CHANGED, { bubbles: true }));
  }

  /** A lesson that was left half done opens at its first open exercise. */
  resume({ target, detail }) {
    const { exercises } = this;
    const open = exercises.find(({ dataset }) => dataset.done === "false");
    const begun = exercises.some(({ dataset }) => dataset.done === "true");
    if (open === this.root && begun && this.page.contains(target) && !detail?.scrolled) lead(cellOf(open));
  }

  close() {
    this.listening.abort();
    this.sight.disconnect();
  }
}
