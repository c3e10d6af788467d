// An open page of the course: whether its code is as shipped, running it, and whether it holds work.

import { cellsOf, saveOnlyEdits } from "./edits.js";
import { historyOf, pause, revive, settled } from "./kernels.js";
import { shows } from "./stored.js";

const KERNEL = "python3";
const GONE = ["restarting", "autorestarting", "terminating", "dead"];
const DRAWING = ".ori-stand-in";
const WORKING = '[data-unsaved], .ori[aria-busy="true"]';
const DRAWING_LOOKS = 100;

const sourceOf = (cell) => cell.sharedModel.getSource().replaceAll("\r\n", "\n");

export class LabPage {
  ran = new Set(); // The ids of the cells that show what the present kernel made of them.
  starts = Promise.resolve(); // One follows another.
  isDue = true; // It has yet to be shown for long enough to start.
  isAsked = false;
  wasLeft = false; // By a link.
  wasLost = false;
  wasConnected = false;

  /** `listed` is the page as the package ships it. `tell` is called whenever its state may have changed. */
  constructor(panel, listed, app, tell) {
    Object.assign(this, { panel, listed, app, path: panel.context.path, isLesson: listed.isLesson });
    const { context, sessionContext } = panel;
    this.tell = () => panel.isDisposed || !context.isReady || tell(this);
    sessionContext.kernelChanged.connect((_, { newValue }) => this.watch(newValue));
    sessionContext.statusChanged.connect((_, status) => GONE.includes(status) && this.lose());
    sessionContext.connectionStatusChanged.connect((_, status) => {
      this.wasConnected ||= status === "connected";
      this.tell();
    });
    context.ready.then(() => {
      saveOnlyEdits(context, () => this.isShipped);
      context.model.contentChanged.connect(this.tell);
      context.pathChanged.connect(this.tell);
      // Our notice takes the place of the dialog that tells of a dead kernel.
      if (this.isShipped) sessionContext.statusChanged.disconnect(panel._onSessionStatusChanged, panel);
      this.tell();
    });
  }

  get kernel() {
    return this.panel.sessionContext.session?.kernel;
  }

  get cells() {
    return cellsOf(this.panel.model).filter(({ type }) => type === "code");
  }

  /** Are the open cells, and the kernel that would run them, exactly the package's? */
  get isShipped() {
    const { context, model } = this.panel;
    const isStandard = model.defaultKernelName === KERNEL && (this.kernel?.name ?? KERNEL) === KERNEL;
    return isStandard && context.path === this.path && JSON.stringify(this.cells.map(sourceOf)) === JSON.stringify(this.listed.code);
  }

  get state() {
    if (!this.isShipped) return this.isAsked ? "starting" : "changed";
    if (this.wasConnected && this.kernel && this.kernel.connectionStatus !== "connected" && !this.wasLost) return "offline";
    if (this.isAsked || (this.isDue && this.isLesson)) return "starting";
    if (this.cells.every(({ id }) => this.ran.has(id))) return "live";
    return this.isLesson || this.wasLost ? "stopped" : "stored";
  }

  watch(kernel) {
    this.wasConnected = false;
    this.lose();
    kernel?.anyMessage.connect((_, { msg }) => {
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

  /** Show again what the kernel still has, and run the rest: a lesson while it is in sight, any page if `asked`. */
  start(asked = false) {
    this.isAsked ||= asked;
    this.tell();
    return (this.starts = this.starts.then(async () => {
      try {
        if (asked || this.isDue) await this.bringAlive(asked);
      } catch (error) {
        this.isDue = false;
        console.warn("The page could not be started.", error);
      }
      if (asked) this.isAsked = false;
      this.tell();
    }));
  }

  async bringAlive(asked) {
    const { panel, app } = this;
    await Promise.all([panel.context.ready, app.restored, settled(panel.sessionContext)]);
    if (asked) await revive(panel, app.serviceManager);
    const { kernel } = this;
    if (asked && kernel && !panel.isDisposed && !this.isShipped) await this.runChanged();
    else if (kernel && !panel.isDisposed && this.isShipped) {
      const history = await historyOf(kernel);
      const numbers = this.resultsIn(history);
      for (const cell of this.cells) {
        if (panel.isDisposed || !this.isShipped || kernel !== this.kernel) break;
        const number = numbers.get(cell);
        const mayRun = number || asked || this.isLesson;
        if (!mayRun && history.some(({ code }) => code === sourceOf(cell).trim())) this.ran.add(cell.id);
        if (!mayRun || this.ran.has(cell.id)) continue;
        if (!(number || asked || panel.isVisible)) return;
        if (!(await this.run(cell, number))) break;
      }
    }
    this.isDue = false;
  }

  /** Every cell anew. The old results go first, so that none stands under a cell that has failed. */
  async runChanged() {
    const cells = this.cells.filter((cell) => sourceOf(cell).trim());
    for (const cell of cells) cell.clearExecution();
    for (const cell of cells) if (this.panel.isDisposed || !(await this.run(cell))) break;
  }

  /** For each cell whose result the kernel has, that result's number. */
  resultsIn(history) {
    const numbers = new Map();
    const codes = this.cells.map((cell) => sourceOf(cell).trim());
    for (const code of new Set(codes)) {
      const cells = this.cells.filter((_, index) => codes[index] === code);
      const runs = history.filter((run) => run.code === code && run.hasResult).slice(-cells.length);
      runs.forEach(({ number }, index) => numbers.set(cells[index], number));
    }
    return numbers;
  }

  /** Unlike JupyterLab's commands, this moves neither the selection nor the page. Says whether the cell succeeded. */
  async run(cell, number) {
    const { panel, kernel } = this;
    const widget = panel.content.widgets.find(({ model }) => model === cell);
    widget.node.style.minHeight = `${widget.node.offsetHeight}px`;
    try {
      let reply;
      if (number) {
        cell.clearExecution();
        cell.executionCount = number;
        const request = { code: `display(getattr(Out[${number}], "_as_shown", Out[${number}]))`, store_history: false };
        widget.outputArea.future = kernel.requestExecute(request, false, { cellId: cell.id });
        reply = await widget.outputArea.future.done;
      } else reply = await widget.constructor.execute(widget, panel.sessionContext);
      if (reply?.content.status !== "ok") this.ran.delete(cell.id);
      return this.ran.has(cell.id);
    } finally {
      widget.node.style.minHeight = "";
    }
  }

  get showsWork() {
    const isRunning = this.cells.some(({ executionState }) => executionState === "running");
    return this.panel.model.dirty || isRunning || shows(this.panel, `${DRAWING}, ${WORKING}`);
  }

  /** Would closing the page and stopping its kernel lose anything? What can't be found out counts as work. */
  async holdsWork() {
    const { panel } = this;
    await this.start();
    for (let look = 0; look < DRAWING_LOOKS && this.kernel && shows(panel, DRAWING); look++) await pause();
    if (panel.isDisposed || this.showsWork) return true;
    if (!this.kernel || this.kernel.status === "dead") return false;
    const history = await historyOf(this.kernel).catch(() => null);
    if (!history || panel.isDisposed || this.showsWork) return true;
    const ours = this.isShipped ? this.listed.code.map((code) => code.trim()) : []; // A changed page may not show all.
    return history.some(({ code }) => !ours.includes(code));
  }
}
