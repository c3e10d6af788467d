// The course in one browser tab: going from page to page, closing those that are left, and noting the place.

import { Dress } from "./dress.js";
import { putOff, stopUnused } from "./kernels.js";
import { LabPage } from "./page.js";

export const FOLLOW = "rendermime:handle-local-link";
const WATCH_MS = 2000;

/** The path that a link in the notebook at `from` leads to. */
export function resolve(link, from) {
  const base = `file:///${from.split("/").map(encodeURIComponent).join("/")}`;
  return decodeURIComponent(new URL(link, base).pathname.slice(1));
}

function refit(widget) {
  for (const child of widget.children()) if (!child.hasClass("jp-MainAreaWidget")) refit(child);
  widget.fit();
}

export class Course {
  pages = new Map(); // The open ones, by their panels.
  leaving = new Set();
  stopping = new Map(); // By path, the stopping of a closed page's kernel.
  wanted = new Set(); // The paths that are about to be opened.

  constructor(app, { pages, words }) {
    Object.assign(this, { app, listed: new Map(Object.entries(pages)), words });
    app.shell.currentChanged.connect(() => this.arrive());
    app.shell.modeChanged.connect(() => this.layOut());
    app.restored.then(() => {
      if (this.isSimple) app.shell.collapseLeft(), app.shell.collapseRight();
      this.arrive();
    });
    document.addEventListener("visibilitychange", () => document.hidden || this.notePlace());
    addEventListener("popstate", () => this.goBack());
    addEventListener("resize", () => this.current && (refit(app.shell), this.current.panel.fit()));
    this.putOffKernels();
    this.outlastServer();
  }

  get isSimple() {
    return this.app.shell.mode === "single-document";
  }

  get current() {
    const { currentWidget } = this.app.shell; // It follows the focus, which a window in the background doesn't have.
    return this.isSimple ? [...this.pages.values()].find(({ panel }) => panel.isVisible) : this.pages.get(currentWidget);
  }

  /** An analysis page gets no kernel until asked. That must be settled before other extensions hear of its panel. */
  putOffKernels() {
    const { docRegistry } = this.app;
    const factory = docRegistry.getWidgetFactory("Notebook");
    if (!factory) return docRegistry.changed.connect(this.putOffKernels, this);
    docRegistry.changed.disconnect(this.putOffKernels, this);
    const createNew = factory.createNew.bind(factory);
    factory.createNew = (context, source) => {
      if (!context.isReady && this.listed.get(context.path)?.isLesson === false) putOff(context.sessionContext);
      return createNew(context, source);
    };
  }

  add(panel) {
    const listed = this.listed.get(panel.context.path);
    if (!listed) return;
    const [home] = [...this.listed].find(([, { lang }]) => lang === listed.lang);
    const acts = { goHome: () => this.app.commands.execute(FOLLOW, { path: home }), refit: () => queueMicrotask(() => this.layOut()) };
    let dress;
    this.pages.set(panel, new LabPage(panel, listed, this.app, (page) => (dress ??= new Dress(page, this.words[listed.lang], acts)).show()));
    panel.disposed.connect(() => this.pages.delete(panel));
    panel.context.ready.then(() => this.arrive());
  }

  /** Simple mode shows no tabs, so there every other page has been left, however this one was reached. */
  arrive() {
    this.layOut();
    for (const page of this.pages.values()) if (page === this.current || page.panel.isVisible) page.start();
    if (!this.current) return;
    this.notePlace();
    for (const page of this.pages.values()) if (this.isSimple || page.wasLeft) this.leave(page);
  }

  /** The style sheet takes JupyterLab's bars from around a page, which Lumino must be told. */
  layOut() {
    const { shell } = this.app;
    const shown = this.current && this.isSimple ? (this.current.panel.hasClass("ori-folded") ? "folded" : "open") : "";
    if (shown === (shell.node.dataset.oriPage ?? "") || (shown && !this.current.panel.context.isReady)) return;
    shell.node.dataset.oriPage = shown;
    refit(shell);
  }

  /** Follow a link, which `open` does. */
  async follow(path, open) {
    if (!this.listed.has(path)) return open();
    if (this.current) this.current.wasLeft = this.current.path !== path;
    this.wanted.add(path);
    try {
      await this.stopping.get(path);
      await open();
    } finally {
      this.wanted.delete(path);
    }
  }

  /** JupyterLab writes each page's address into the browser's history, but doesn't read it back. */
  goBack() {
    const path = decodeURIComponent(location.pathname.match(/\/(?:lab|doc)(?:\/workspaces\/[^/]+)?\/tree\/(.+)/)?.[1] ?? "");
    if (/\.\w+$/.test(path) && path !== this.app.shell.currentWidget?.context?.path) this.app.commands.execute(FOLLOW, { path });
  }

  /** Close a page that is out of sight and stop its kernel, unless that would lose work. */
  async leave(page) {
    const { panel, path } = page;
    const isWanted = () => this.wanted.has(path) || [...this.pages.values()].some((other) => other !== page && other.path === path);
    if (page === this.current || this.leaving.has(page)) return;
    page.wasLeft = false;
    this.leaving.add(page);
    const stays = await page.holdsWork().finally(() => this.leaving.delete(page));
    if (stays || page === this.current || panel.isVisible || panel.context.path !== path || isWanted()) return;
    const session = page.kernel && panel.sessionContext.session.model;
    panel.dispose();
    if (!session) return;
    const stopped = stopUnused(this.app.serviceManager, session, isWanted);
    this.stopping.set(path, stopped.catch((error) => console.warn("The kernel could not be stopped.", error)));
  }

  /** Resolves to null if the server is away or refuses. */
  async ask(address, options = {}) {
    const { baseUrl, token } = this.app.serviceManager.serverSettings;
    const xsrf = document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
    const headers = { ...(token && { Authorization: `token ${token}` }), ...(xsrf && { "X-XSRFToken": xsrf }) };
    const answer = await fetch(baseUrl + address, { ...options, headers, cache: "no-store" }).catch(() => null);
    return answer?.ok ? answer : null;
  }

  /** One request follows another, so the last page is the one that stays noted. */
  notePlace() {
    const body = this.current?.path;
    if (body) this.noting = Promise.resolve(this.noting).then(() => this.ask("oriflamme/place", { method: "PUT", body }));
  }

  /** When the server has been started anew, so is this tab, unless it shows something that isn't saved. */
  async outlastServer() {
    const started = async () => (await (await this.ask("api/status"))?.json())?.started;
    const first = await started();
    setInterval(async () => {
      if (document.hidden || !["offline", "stopped"].includes(this.current?.panel.node.dataset.oriState)) return;
      const now = await started();
      if (first && now && now !== first && !this.app.status.isDirty && !document.querySelector("[data-unsaved]")) location.reload();
    }, WATCH_MS);
  }
}
