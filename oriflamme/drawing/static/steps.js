
// The list of steps, and a card's story, which is that list with only the steps that concern the card.

let lists = 0;

class StepList {
  reached = new Set(); // The trails of the steps that the reader has come to. A trail stands for a step and all before it.
  listed = [];
  story = null; // The key of the card whose story is on show.

  constructor(player) {
    const { root } = player;
    const place = root.querySelector(".ori-steps");
    Object.assign(this, { player, root, place, list: place.lastElementChild, id: `ori-step-${lists++}` });
    this.list.addEventListener("click", ({ target }) => {
      const step = [...this.list.children].indexOf(target.closest("[role=option]"));
      if (step >= 0) player.go(step);
    });
    this.list.addEventListener("keydown", (event) => this.keyInList(event));
    place.querySelector("button").addEventListener("click", () => this.tell(null));
    root.querySelector(".ori-sheet").addEventListener("keydown", (event) => this.keyInSheet(event));
    root.addEventListener("click", ({ target }) => this.asksForStory(target) && this.press(target.closest("[data-card]")));
    root.addEventListener("pointerover", ({ target, pointerType }) => pointerType === "mouse" && this.light(target.closest("[data-card]")?.dataset.card));
    root.addEventListener("pointerleave", () => this.light());
  }

  /** A press on a card in the row is a move where it could be one. */
  asksForStory(target) {
    const { pageState, frames } = this.player;
    if (!frames[0]?.sheet || !target.closest("[data-card]")) return false;
    const isChoosing = pageState.overlay?.step === this.player.step || (pageState.exercise && this.root.querySelector(".ori-target"));
    return Boolean(target.closest(".ori-sheet") || (target.closest("[data-tells]") && !isChoosing));
  }

  press({ dataset }) {
    const { key } = this.root.querySelector(`.ori-sheet [data-card="${dataset.card}"]`).dataset;
    this.tell(key === this.story ? null : key);
  }

  tell(key) {
    this.story = key;
    this.player.draw();
  }

  /** A cell and its card in the row light up together. */
  light(number = this.told?.dataset.card) {
    for (const old of this.root.querySelectorAll(".ori-lit")) old.classList.remove("ori-lit");
    if (number && this.player.frames[0]?.sheet) for (const part of this.root.querySelectorAll(`[data-card="${number}"]`)) part.classList.add("ori-lit");
  }

  keyInList(event) {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!way || this.player.presenting) return;
    const steps = [...this.list.children].flatMap((entry, step) => (entry.hidden ? [] : step));
    const step = way > 0 ? steps.find((other) => other > this.player.step) : steps.findLast((other) => other < this.player.step);
    if (step !== undefined) this.player.go(step);
    event.preventDefault();
    event.stopPropagation();
  }

  /** The sheet is one stop for Tab. The arrows go from cell to cell there. */
  keyInSheet(event) {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Enter: 0, " ": 0 }[event.key];
    if (way === undefined || this.player.presenting) return;
    const cells = [...this.root.querySelectorAll(".ori-sheet [data-key]")];
    way ? cells.at((cells.indexOf(event.target) + way) % cells.length).focus() : this.press(event.target);
    event.preventDefault();
    event.stopPropagation();
  }

  /** Call it once the step's sheet is drawn. Before a room, the list ends at the step on show. */
  draw() {
    const { frames, step, presenting } = this.player;
    const { list, listed, root } = this;
    for (let earlier = step; frames[earlier]?.entry && !this.reached.has(frames[earlier].trail); earlier--) this.reached.add(frames[earlier].trail);
    const end = frames.findIndex((frame, index) => !frame.entry || (presenting ? index > step : !this.reached.has(frame.trail)));
    const entries = frames.slice(0, end < 0 ? undefined : end).map(({ entry }) => entry);
    let same = 0;
    while (same < listed.length && listed[same] === entries[same]) same++;
    while (list.children.length > same) list.lastElementChild.remove();
    list.insertAdjacentHTML("beforeend", entries.slice(same).join(""));
    this.listed = entries;

    root.querySelector(".ori-sheet [data-key]")?.setAttribute("tabindex", 0);
    this.told = root.querySelector(`.ori-sheet [data-key="${this.story}"]`);
    if (!this.told) this.story = null;
    this.place.querySelector("b").textContent = this.told?.getAttribute("aria-label") ?? "";
    if (this.told || this.place.classList.contains("ori-telling")) {
      for (const entry of list.children) entry.hidden = Boolean(this.told) && !entry.dataset.keys.split(" ").includes(this.story);
    }
    this.place.classList.toggle("ori-telling", Boolean(this.told));
    this.light();

    for (const name of ["id", "aria-selected"]) this.current?.removeAttribute(name);
    this.current = list.children[step];
    this.current?.setAttribute("aria-selected", true);
    this.current?.setAttribute("id", `${this.id}-${step}`);
    list.setAttribute("aria-activedescendant", this.current?.id ?? "");
  }

  showCurrent() {
    const { list, current } = this;
    if (!current || current.hidden) return;
    const lowest = current.offsetTop + current.offsetHeight - list.clientHeight + 2;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), current.offsetTop);
  }
}
