// What the reader sees of a page's state: folded code, three controls in the toolbar, and a notice with one button.

import { Widget } from "./packages.js";
import { isToTry } from "./page.js";
import { holdStill } from "./reader.js";

const BUTTONS = { stored: "run", changed: "run", stopped: "restart", offline: "restart" };

const make = (tag, className, properties) => Object.assign(document.createElement(tag), { className, ...properties });

export class PageControls {
  /** `goHome` opens the start page, and `refit` lays JupyterLab out anew. */
  constructor(page, words, { goHome, refit }) {
    Object.assign(this, { page, words, refit });
    const { node, toolbar, contentHeader } = page.panel;
    const widget = (className) => new Widget({ node: make("div", className, { lang: page.listed.lang }) });
    this.text = make("span", "", { role: "status" });
    this.button = make("button", "", { onclick: () => page.start(true) });
    this.notice = widget("ori-notice");
    this.notice.node.append(this.text, this.button);
    // Over a lesson it floats, so that nothing moves when it goes. Stored results must not be covered.
    page.isLesson ? node.append(this.notice.node) : contentHeader.addWidget(this.notice);

    const controls = widget("ori-page-controls");
    controls.node.append(make("button", "ori-home", { textContent: words.home, onclick: goHome }));
    this.toggle = make("button", "ori-fold", { onclick: () => this.fold(!this.isFolded) });
    if (page.isLesson) controls.node.append(this.toggle);
    const interrupt = () => page.kernel?.interrupt();
    controls.node.append(make("button", "ori-interrupt", { textContent: "■", title: words.interrupt, ariaLabel: words.interrupt, onclick: interrupt }));
    toolbar.insertItem(0, "oriflamme", controls);

    const keepProse = (event) => this.isFolded && event.target.closest(".jp-MarkdownCell") && event.stopPropagation();
    for (const type of ["dblclick", "keydown"]) node.addEventListener(type, keepProse, { capture: true });
    for (const cell of page.panel.content.widgets) if (isToTry(cell.model)) this.offer(cell);
    this.fold(page.isLesson && page.isShipped);
  }

  /** A cell to try stays unfolded. It has a button of its own, and Shift+Enter, since a folded page has no shortcuts. */
  async offer(cell) {
    const run = () => this.page.tryOut(cell.model);
    const runByKey = (event) => {
      if (!this.isFolded || event.key !== "Enter" || !(event.shiftKey || event.ctrlKey)) return;
      event.preventDefault();
      event.stopPropagation();
      run();
    };
    cell.addClass("ori-try-it");
    cell.node.addEventListener("keydown", runByKey, { capture: true });
    await cell.ready;
    cell.node.querySelector(".jp-Cell-inputWrapper").after(make("button", "ori-try", { textContent: this.words.try, onclick: run }));
  }

  /** On a folded page keys and the right button are the browser's, so none edits a cell that is out of sight. */
  fold(isFolded) {
    const { panel } = this.page;
    this.isFolded = isFolded;
    this.toggle.textContent = this.words[isFolded ? "show-code" : "hide-code"];
    panel.toggleClass("ori-folded", isFolded);
    for (const name of ["data-lm-suppress-shortcuts", "data-jp-suppress-context-menu"]) panel.content.node.toggleAttribute(name, isFolded);
    if (isFolded) for (const cell of panel.content.widgets) if (cell.model.type === "markdown") cell.rendered = true;
    panel.fit();
    this.refit();
  }

  show() {
    const { state, panel, ran, isLesson } = this.page;
    this.notice.setHidden(!(state in this.words) || (state === "changed" && isLesson && ran.size > 0));
    if (state === panel.node.dataset.oriState) return;
    panel.node.dataset.oriState = state;
    if (state === "starting") holdStill(panel);
    this.text.textContent = this.words[state === "changed" && !isLesson ? "changed-analysis" : state] ?? "";
    this.button.hidden = !(state in BUTTONS);
    this.button.textContent = this.words[BUTTONS[state]] ?? "";
  }
}
