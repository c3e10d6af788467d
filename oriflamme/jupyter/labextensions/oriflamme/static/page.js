// An open page of the course: whether its code is as shipped, running it, and whether it holds work.

import { cellsOf, keepClean } from "./edits.js";
import { historyOf, revive } from "./kernels.js";
import { CodeCell } from "./packages.js";

const KERNEL = "python3";
const GONE = ["restarting", "autorestarting", "terminating", "dead"];
const AT_WORK = '[data-unsaved], .ori[aria-busy="true"]';

const sourceOf = (cell) => cell.sharedModel.getSource().replaceAll("\r\n", "\n");

export const isToTry = (cell) => cell.type === "code" && [cell.getMetadata("tags")].flat().includes("try-it");

export class LabPage {
  ran = new Set(); // The ids of the cells that show what the present kernel made of them.
  isDue = true; // It has yet to start.
  isAsked = false;
  wasLost = false;
  wasConnected = false;

  /** `listed` is the page as the package ships it. It starts after `stopping`, of the kernel that it last had. */
  constructor(panel, listed, app, stopping) {
    Object.assign(this, { panel, listed, app, path: panel.context.path, isLesson: listed.isLesson });
    this.starts = Promise.all([stopping, app.restored]); // One follows another.
    this.isUnedited = keepClean(panel.context, () => this.isShipped);
  }

  /** Calls `tell` now, and whenever the state may have changed. */
  follow(tell) {
    const { context, sessionContext } = this.panel;
    this.tell = tell;
    sessionContext.kernelChanged.connect(() => this.watchKernel());
    sessionContext.statusChanged.connect((_, status) => GONE.includes(status) && this.lose());
    sessionContext.connectionStatusChanged.connect((_, status) => {
      this.wasConnected ||= status === "connected";
      tell();
    });
    context.model.contentChanged.connect(tell);
    context.pathChanged.connect(tell);
    this.watchKernel();
  }

  get kernel() {
    return this.panel.sessionContext.session?.kernel;
  }

  /** The code that the page needs. */
  get cells() {
    return cellsOf(this.panel.model).filter((cell) => cell.type === "code" && !isToTry(cell));
  }

  /** The cells that the reader is invited to change, as far as they are still the package's. */
  get untried() {
    return cellsOf(this.panel.model).filter((cell) => isToTry(cell) && this.listed.toTry.includes(sourceOf(cell)));
  }

  /** Are the open cells, and the kernel that would run them, exactly the package's? */
  get isShipped() {
    const { context, model } = this.panel;
    const isStandard = model?.defaultKernelName === KERNEL && (this.kernel?.name ?? KERNEL) === KERNEL;
    return isStandard && context.path === this.path && JSON.stringify(this.cells.map(sourceOf)) === JSON.stringify(this.listed.code);
  }

  get state() {
    if (!this.isShipped) return this.isAsked ? "starting" : "changed";
    if (this.wasConnected && this.kernel && this.kernel.connectionStatus !== "connected" && !this.wasLost) return "offline";
    if (this.isAsked || (this.isDue && this.isLesson)) return "starting";
    if (this.cells.every(({ id }) => this.ran.has(id))) return "live";
    return this.isLesson || this.wasLost ? "stopped" : "stored";
  }

  watchKernel() {
    this.wasConnected = false;
    this.lose();
    if (!this.kernel) return;
    this.kernel.commsOverSubshells = "disabled"; // In a subshell, a click's long run couldn't be interrupted.
    this.kernel.anyMessage.connect((_, { msg }) => {
      if (msg.header.msg_type !== "execute_request" || !msg.metadata.cellId) return;
      this.ran.add(msg.metadata.cellId);
      this.wasLost = false;
      this.tell();
    });
  }

  lose() {
    this.wasLost ||= this.ran.size > 0;
    this.ran.clear();
    this.tell();
  }

  /** Unasked, a page starts once, and only if its code is as shipped. */
  start(asked = false) {
    this.isAsked ||= asked;
    this.tell();
    this.starts = this.starts.then(async () => {
      const mayStart = asked || (this.isDue && this.isShipped);
      if (mayStart) await this.bringAlive(asked).catch((error) => console.warn("The page could not be started.", error));
      this.isDue = false;
      if (asked) this.isAsked = false;
      this.tell();
    });
  }

  /** Show again what the kernel still has, and run the rest of a lesson, or of any page if `asked`. */
  async bringAlive(asked) {
    await this.panel.sessionContext.ready;
    await revive(this.panel.sessionContext, this.app.serviceManager);
    if (asked && !this.isShipped) return this.runChanged();
    const { kernel } = this;
    const history = await historyOf(kernel);
    for (const cell of [...this.cells, ...this.untried]) {
      if (!this.isShipped || kernel !== this.kernel || (isToTry(cell) && !this.untried.includes(cell))) break;
      const runs = history.filter(({ code }) => code === sourceOf(cell).trim());
      const twins = this.cells.filter((other) => sourceOf(other) === sourceOf(cell));
      const number = runs.filter(({ hasResult }) => hasResult).slice(-twins.length)[twins.indexOf(cell)]?.number;
      const mayRun = number || asked || this.isLesson;
      if (!mayRun && runs.length) this.ran.add(cell.id);
      if (mayRun && !this.ran.has(cell.id) && !(await this.run(cell, number))) break;
    }
  }

  /** Run a cell that the reader has changed, after the page's own, and keep the change. */
  tryOut(cell) {
    this.start(this.state !== "live");
    this.starts = this.starts.then(async () => {
      await this.run(cell);
      if (!this.isUnedited()) await this.panel.context.save();
    }).catch((error) => console.warn("The cell could not be run.", error));
  }

  /** Every cell anew. The old results go first, so that none stands under a cell that has failed. */
  async runChanged() {
    const cells = this.cells.filter((cell) => sourceOf(cell).trim());
    for (const cell of cells) cell.clearExecution();
    for (const cell of cells) if (!(await this.run(cell))) break;
  }

  /** Run a cell, or show its result of that `number`, and say whether that succeeded. The page doesn't move. */
  async run(cell, number) {
    const widget = this.panel.content.widgets.find(({ model }) => model === cell);
    widget.node.style.minHeight = `${widget.node.offsetHeight}px`;
    const running = number ? this.showAgain(widget, number) : CodeCell.execute(widget, this.panel.sessionContext);
    const reply = await running.finally(() => (widget.node.style.minHeight = ""));
    if (reply?.content.status !== "ok") this.ran.delete(cell.id);
    return this.ran.has(cell.id);
  }

  showAgain({ model, outputArea }, number) {
    model.clearExecution();
    model.executionCount = number;
    const request = { code: `display(getattr(Out[${number}], "as_first_shown", Out[${number}]))`, store_history: false };
    outputArea.future = this.kernel.requestExecute(request, false, { cellId: model.id });
    return outputArea.future.done;
  }

  /** Would closing the page and stopping its kernel lose anything? What can't be found out counts as work. */
  async holdsWork() {
    const isRunning = this.isAsked || this.cells.some(({ id, executionCount }) => this.ran.has(id) && executionCount === null);
    if (isRunning && !this.isDue) return true;
    await Promise.all([this.starts, this.panel.sessionContext.ready]);
    const history = this.kernel && this.kernel.status !== "dead" ? await historyOf(this.kernel).catch(() => null) : [];
    if (!history || !this.isUnedited()) return true;
    const shown = [...this.cells, ...this.untried].filter(({ id }) => this.ran.has(id)).map((cell) => sourceOf(cell).trim());
    const hasUnseenWork = history.some(({ code }) => !shown.includes(code));
    const isDrawing = history.length > 0 && this.panel.node.querySelector(".ori-stand-in");
    return Boolean(hasUnseenWork || isDrawing || this.panel.node.querySelector(AT_WORK));
  }
}
