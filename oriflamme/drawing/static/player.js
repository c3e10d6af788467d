// Shows frames that Python has drawn, and steps through them. The widget and the exported page share this file.

const STEP_MS = 500; // Autoplay leaves each step on show for this long, and for so much more a letter.
const LETTER_MS = 25;
const HOLD_MS = 400;
const COLUMN_PX = 880; // In less width the panel goes under the board, and in less than the next the board is narrow.
const NARROW_PX = 600;
const LOW_PX = 560; // A window lower than this has no room for one column.
const SLIDE_COLUMN_PX = 760; // A slide is low, so there the panel stays beside the board for longer.
const SQUAT_PX = 500; // A window this low has no room for the sheet, and only one this tall has it in one column.
const TALL_PX = 900;
const KEYS = {
  ArrowRight: "next",
  PageDown: "next",
  " ": "next",
  ArrowLeft: "back",
  PageUp: "back",
  ArrowDown: "phase-next",
  ArrowUp: "phase-back",
  Home: "first",
  End: "last",
};

const PANES = ["hand", "chart", "figure", "sheet", "steps"]; // What can lie under the row. The first that there is shows.
const PICTURES = ["board", "sheet", "chart"];
const PANE_KEYS = { s: "sheet", l: "steps" }; // A presenter's.

/** The frames that `frames.pack` has packed. */
function unpack({ parts, frames }) {
  const joined = (value) => (Array.isArray(value) ? value.map((part) => parts[part]).join("\n") : value);
  return frames.map((frame) => Object.fromEntries(Object.entries(frame).map(([name, value]) => [name, joined(value)])));
}

const isFolded = (node) => node.matches("details:not([open]) > :not(summary), details:not([open]) > :not(summary) *");
const isUsable = (control) => !control.disabled && control.getClientRects().length > 0 && getComputedStyle(control).visibility === "visible" && !isFolded(control);
const given = (field) => (field.querySelector("option[selected]") ?? field).getAttribute("value");

const purpose = (control) => ["act", "arg", "field"].map((name) => control?.dataset?.[name]).join();
const uncommitted = new WeakSet(); // Fields that have been typed in since their last change.

/** A field that acts at once shows Python's value, unless it is being typed in. Any other keeps what was entered. */
function keepTyping(now, next) {
  if (!next.dataset?.field || now.dataset.field !== next.dataset.field) return;
  const typing = now === document.activeElement && (now.type === "text" || uncommitted.has(now));
  const reset = !typing && (next.dataset.act || given(now) !== given(next));
  if (now.type === "file") reset && (now.value = "");
  else if (!reset && (!next.options || [...next.options].some(({ value }) => value === now.value))) next.value = now.value;
}

const MORPHING = {
  morphStyle: "innerHTML",
  callbacks: {
    beforeNodeMorphed: keepTyping,
    beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details[open]:has(textarea), .ori-house")), // An unfolded form outlasts its changes.
  },
};

class Player {
  /** `root` holds the shell. `onStep` hears of each step that the reader takes. */
  constructor(root, onStep = () => {}) {
    Object.assign(this, { root, onStep, step: 0, frames: [], pageState: {}, shown: {}, timer: null });
    this.slider = root.querySelector("input[type=range]");
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    this.steps = new StepList(this);
    root.tabIndex = 0;
    root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-go]");
      this.byKeyboard = !event.detail;
      if (button) this.press(button.dataset.go);
      if (event.target.matches("button[data-pane]")) this.turnTo(event.target.dataset.pane);
      this.showTip(event);
    });
    root.addEventListener("input", ({ target }) => target.type === "number" && uncommitted.add(target), true);
    root.addEventListener("change", ({ target }) => uncommitted.delete(target), true);
    root.addEventListener("scroll", ({ target }) => target === this.steps.list || this.markOverflow(), true);
    root.addEventListener("keydown", (event) => this.key(event));
    root.addEventListener("toggle", ({ target }) => target.open && !target.matches(".ori-more") && this.showOpened(target), true);
    // Laying out anew changes the height, which an observer mustn't do to its own element.
    new ResizeObserver(() => requestAnimationFrame(() => this.resized())).observe(root);
  }

  get presenting() {
    return this.root.classList.contains("ori-presenting");
  }

  get last() {
    return Math.max(0, this.frames.length - 1);
  }

  get narrow() {
    return this.width < NARROW_PX;
  }

  get isColumn() {
    return this.narrow || (this.width < (this.root.closest(".reveal") ? SLIDE_COLUMN_PX : COLUMN_PX) && innerHeight >= LOW_PX);
  }

  /** The sheet would crowd the row, so it waits until it is asked for. */
  get isSquat() {
    return !this.narrow && innerHeight <= (this.isColumn ? TALL_PX : SQUAT_PX);
  }

  /** A root that isn't on show has no width, and keeps the last. */
  get width() {
    return (this.lastWidth = this.root.offsetWidth || this.lastWidth || COLUMN_PX);
  }

  resized() {
    this.draw();
  }

  /** A click and a step each bring several messages. Most change nothing, and drawing is slow on a phone. */
  load(frames, pageState, step) {
    if (frames === this.frames && pageState === this.pageState && step === this.step && this.root.className === this.shown.classes) return;
    Object.assign(this, { frames, pageState });
    this.step = Math.min(step, this.last);
    this.draw();
  }

  key(event) {
    const { target } = event;
    // Before a room, a clicker steps wherever the focus has strayed.
    const typing = target.matches("input:not([type=range]), textarea") || (target.matches("select") && !this.presenting);
    const pressing = event.key === " " && target.matches("button:not([data-go]), summary");
    if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey || !this.frames.length) return;
    if (this.presenting && event.key.toLowerCase() in PANE_KEYS) this.turnTo(PANE_KEYS[event.key.toLowerCase()]);
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    event.stopPropagation();
    this.byKeyboard = false;
    const name = KEYS[event.key];
    if (this.presenting) name === "last" || this.press(name.replace("phase-", "")); // Some clickers send ↑ and ↓.
    else this.press(event.shiftKey ? name.replace(/^(phase-)?(next|back)/, "round-$2") : name);
  }

  press(name) {
    if (this.intercept(name)) return;
    if (name === "auto") return this.timer ? this.pause() : this.play(true);
    const [unit, way] = name.split("-");
    const simple = { next: this.step + 1, back: this.step - 1, first: 0, last: this.last };
    this.go(way ? this.boundary(unit, way === "next" ? 1 : -1) : simple[name]);
  }

  /** Where room is short, a second press puts the pane away. */
  turnTo(pane) {
    const closes = this.shown.pane === pane && (this.narrow || this.presenting || this.isSquat) && pane !== "hand";
    this.chosen = { pane: closes ? "" : pane, step: this.step, presenting: this.presenting };
    this.steps.tell(null);
  }

  /** Show one pane under the row. A card's story comes first, then a hand that has just come, then the reader's choice. */
  showPane(frame, { column, narrow, squat }) {
    const { root, steps, presenting } = this;
    const under = root.querySelector(".ori-under");
    const listsUnder = narrow || (column && squat) || presenting || frame.chart; // A review needs the panel for its findings.
    const home = listsUnder ? under : root.querySelector(".ori-story");
    if (steps.place.parentElement !== home) home.append(steps.place);
    const has = { ...frame, figure: this.pageState.figure, steps: listsUnder && frame.entry };
    const offered = PANES.filter((name) => has[name]);
    const chosen = this.chosen?.presenting === presenting && ["", ...offered].includes(this.chosen.pane) ? this.chosen : null;
    const usual = offered.find((name) => name === "hand" || !(presenting || (squat && ["sheet", "steps"].includes(name)))) ?? "";
    const pane = steps.story && listsUnder ? "steps" : chosen && (!frame.hand || chosen.step === this.step) ? chosen.pane : usual;
    under.dataset.shows = this.shown.pane = pane;
    under.toggleAttribute("data-optional", pane === "sheet" && chosen?.pane !== pane);
    for (const tab of under.querySelectorAll("[data-pane]")) tab.hidden = (offered.length < 2 && Boolean(usual)) || !offered.includes(tab.dataset.pane);
  }

  /** Lets a host answer a press in the player's place. */
  intercept() {
    return false;
  }

  /** The nearest step in a direction at which a phase or a round begins. Before a room, no jump passes a question. */
  boundary(unit, way) {
    const { frames } = this;
    let step = this.step + way;
    const stops = () => frames[step][unit] !== frames[step - 1][unit] || (this.presenting && frames[step].pause);
    while (step > 0 && step < this.last && !stops()) step += way;
    return step;
  }

  go(step) {
    this.pause();
    this.move(step);
  }

  move(step) {
    this.step = Math.max(0, Math.min(step, this.last));
    this.draw();
    this.onStep(this.step);
  }

  play(atOnce = false) {
    this.pause();
    if (this.step >= this.last || (!atOnce && this.frames[this.step].pause)) return;
    const delay = () => STEP_MS + LETTER_MS * (this.root.querySelector(".ori-say")?.textContent.length ?? 0);
    const tick = () => {
      this.move(this.step + 1);
      if (this.step >= this.last || this.frames[this.step].pause) this.pause(), this.holdChoices();
      else this.timer = setTimeout(tick, delay());
    };
    this.timer = setTimeout(tick, atOnce ? 0 : delay());
    this.showPlaying();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.showPlaying();
  }

  showPlaying() {
    const focused = this.root.contains(document.activeElement);
    const playing = this.root.classList.toggle("ori-playing", this.timer !== null);
    this.root.querySelector(".ori-controls [data-go=auto]").setAttribute("aria-pressed", playing);
    if (focused) this.keepFocus();
  }

  /** A click that was meant to skip ahead must not land on the choices that autoplay has just come to. */
  holdChoices() {
    const options = this.root.querySelector(".ori-options");
    options.ariaDisabled = true;
    setTimeout(() => (options.ariaDisabled = null), HOLD_MS);
  }

  put(name, html, { keep = false, again = false } = {}) {
    if (this.shown[name] === html && !again) return;
    this.shown[name] = html;
    const place = this.root.querySelector(`.ori-${name}`);
    if (PICTURES.includes(name)) return drawPicture(place, html), true;
    if (!keep) return (place.innerHTML = html), true;
    const active = document.activeElement;
    const was = purpose(active);
    // Idiomorph moves what has an id by `moveBefore`. Chromium crashes if a field goes whose datalist was moved so.
    for (const list of place.querySelectorAll("datalist")) list.remove();
    Idiomorph.morph(place, html, MORPHING);
    if (purpose(active) !== was) this.root.focus({ preventScroll: true }); // Its element has become another control.
  }

  draw() {
    const { root, pageState, frames, narrow } = this; // Measured once, since measuring after a change lays out anew.
    const focused = root.contains(document.activeElement);
    const frame = pageState.overlay?.step === this.step ? pageState.overlay : (frames[this.step] ?? {});
    // A dialog that marks the board belongs to that step. It goes at once, however long the kernel takes to hear of it.
    const stale = pageState.dialog && pageState.overlay && frame !== pageState.overlay;
    const states = {
      single: this.last === 0,
      still: pageState.still || !frames.length,
      framed: frames.length,
      column: this.isColumn,
      squat: this.isSquat,
      narrow,
      exercise: pageState.exercise,
      plotted: pageState.figure,
      dialog: pageState.dialog && !stale,
      stale,
    };
    for (const [name, holds] of Object.entries(states)) root.classList.toggle(`ori-${name}`, Boolean(holds));
    const put = (name) => this.put(name, (narrow && frame[`narrow-${name}`]) || (frame[name] ?? ""));
    const changed = ["board", "caption", "notes", "options", "hand", "chart", "sheet"].filter(put);
    const paneBefore = this.shown.pane;
    this.steps.draw();
    this.showPane(frame, states);
    // After a refused change the HTML is the same, but the fields must go back to it.
    for (const name of ["top", "tools", "panel"]) this.put(name, pageState[name] ?? "", { keep: true, again: this.shown.pageState !== pageState });
    const moved = changed.length || this.shown.pageState !== pageState;
    this.shown.pageState = pageState;
    this.slider.max = this.last;
    this.slider.value = this.step;
    root.querySelector(".ori-count").textContent = `${this.step} / ${this.last}`;
    for (const button of root.querySelectorAll(".ori-controls [data-go]")) {
      button.setAttribute("aria-disabled", this.step === (button.dataset.go.endsWith("back") ? 0 : this.last));
    }
    root.dataset.step = this.step;
    if (changed.includes("caption")) root.querySelector(".ori-story").scrollTop = 0;
    this.fitSheet(narrow);
    if ((moved || paneBefore !== this.shown.pane) && narrow) this.showAction();
    this.steps.showCurrent();
    if (changed.includes("board")) root.querySelector(".ori-tip")?.remove();
    this.markOverflow();
    if (focused) this.keepFocus();
    this.shown.classes = root.className;
  }

  /** A tap on a player's small cards names them, until the next tap or step. */
  showTip({ target, clientX, clientY }) {
    const { root } = this;
    const old = root.querySelector(".ori-tip");
    old?.remove();
    const panel = !target.closest("[data-pick]") && target.closest(".ori-board") && document.elementsFromPoint(clientX, clientY).find((node) => node.dataset.tip);
    if (!panel || panel.dataset.tip === old?.textContent) return;
    const tip = root.appendChild(Object.assign(document.createElement("p"), { className: "ori-tip", role: "status", textContent: panel.dataset.tip }));
    const [at, whole] = [panel.getBoundingClientRect(), root.getBoundingClientRect()];
    tip.style.top = `${at.bottom - whole.top + 2}px`;
    tip.style.left = `${Math.max(4, Math.min(at.left - whole.left, whole.width - tip.offsetWidth - 6))}px`;
  }

  /** A phone shows no scroll bar, so a place that hides its end gets an arrow there. */
  markOverflow() {
    for (const place of this.root.querySelectorAll(".ori-felt, .ori-story, .ori-top")) {
      const scrolls = getComputedStyle(place).overflowY === "auto";
      const [above, below] = [place.scrollTop, place.scrollHeight - place.clientHeight - place.scrollTop].map((hidden) => scrolls && hidden > 8);
      const covered = [...place.children].filter((part) => getComputedStyle(part).position === "sticky").reduce((sum, part) => sum + part.offsetHeight, 0);
      const name = `ori-${place.className.slice(4)}-goes-on`;
      this.root.querySelector(`.${name}`)?.remove();
      if (!below && !(above && place.matches(".ori-felt"))) continue;
      const arrow = this.root.appendChild(Object.assign(document.createElement("div"), { className: `ori-goes-on ${name}`, ariaHidden: true }));
      const [top, width] = [place.offsetTop, place.offsetWidth];
      arrow.dataset.way = below ? "down" : "up";
      Object.assign(arrow.style, { left: `${place.offsetLeft}px`, width: `${width}px`, top: `${top + (below ? Math.max(0, place.offsetHeight - covered - arrow.offsetHeight) : 0)}px` });
    }
  }

  /** On a phone the sheet shows unasked only if all of it and of the board has room. */
  fitSheet(narrow) {
    const { root } = this;
    const felt = root.querySelector(".ori-felt");
    root.classList.remove("ori-cramped");
    const isCramped = narrow && felt.scrollHeight > felt.clientHeight + 1;
    root.classList.toggle("ori-cramped", isCramped);
    if (isCramped && felt.querySelector("[data-optional]")) this.shown.pane = "";
    for (const tab of felt.querySelectorAll("[data-pane]")) tab.setAttribute("aria-expanded", tab.dataset.pane === this.shown.pane);
  }

  /** A phone's board can be taller than its place, which then scrolls just far enough for the card in question. */
  showAction() {
    const felt = this.root.querySelector(".ori-felt");
    const card = felt.querySelector(".ori-chosen") ?? felt.querySelector(".ori-current");
    if (!card || felt.scrollHeight <= felt.clientHeight) return;
    const covers = [...felt.children].filter((part) => getComputedStyle(part).position === "sticky");
    const floor = covers.reduce((bottom, part) => bottom - part.offsetHeight, felt.getBoundingClientRect().bottom);
    felt.scrollTop += card.getBoundingClientRect().bottom + 6 - floor;
  }

  /** What a click has opened in the panel comes into sight, above the choices. */
  showOpened(part) {
    const place = part.closest(".ori-story, .ori-top");
    if (!place) return;
    if (!this.frames.length && part.matches(".ori-house")) return part.scrollIntoView({ block: "nearest" }); // There the page scrolls.
    const [{ top, bottom }, room] = [part.getBoundingClientRect(), place.getBoundingClientRect()];
    const choices = place.querySelector(".ori-options");
    const floor = room.bottom - (choices && !choices.contains(part) ? choices.offsetHeight : 0);
    place.scrollTop += Math.min(top - room.top, Math.max(0, bottom - floor));
  }

  /** A control that has gone hands the focus on. Someone who presses by keyboard gets the next thing to press. */
  keepFocus() {
    const { root } = this;
    const lost = !root.contains(document.activeElement) || !isUsable(document.activeElement);
    const next = this.byKeyboard && !this.presenting && (lost || document.activeElement === root) && this.nextToPress();
    if (next || lost) (next || root).focus({ preventScroll: true });
  }

  nextToPress() {
    const places = [".ori-asides .ori-main", ".ori-story .ori-main", ".ori-exercise .ori-tools .ori-main", ".ori-asides button", ".ori-story > :not(.ori-steps) button", ".ori-hand button"];
    const found = places.flatMap((place) => [...this.root.querySelectorAll(place)]);
    return found.find(isUsable);
  }
}
