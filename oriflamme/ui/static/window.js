
// A live board: joins a Player to a Link. Python decides everything; this sends it clicks.

const MAX_UPLOAD = 10_000_001; // One byte more than a zip of records may have, so that Python can say it is too large.

async function download({ name, type, content }) {
  const bytes = type === "application/zip" ? Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)) : content;
  let blob = new Blob([bytes], { type: type === "image/png" ? "image/svg+xml" : type });
  if (type === "image/png") {
    const image = new Image();
    image.src = URL.createObjectURL(blob);
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width * 2, height: image.height * 2 });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    blob = await new Promise((done) => canvas.toBlob(done, type));
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Selected, it can be copied by hand too, where the browser has no clipboard to offer. */
async function copyLink(button, field) {
  field.select();
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.dataset.copy = "done";
}

const EDITING_KEYS = /^([acvxyz]|Arrow.+|Backspace|Delete|Home|End)$/i; // With Ctrl, Alt or ⌘, in a text field.

/** Whether a key is the board's, beside those that step. Any other is left to the page, as Ctrl+S is to JupyterLab. */
function isOwnKey(event, presenting) {
  const { key, target } = event;
  const typing = target.matches("input:not([type=range]), textarea");
  if (event.ctrlKey || event.metaKey || event.altKey) return typing && EDITING_KEYS.test(key);
  if (typing || target.matches("select")) return true;
  // A clicker's spare button, or a pupil's stray letter on a page of the course, must cut no cell.
  if (presenting || (key.length === 1 && target.closest("[data-ori-state]"))) return true;
  return key === " " || (key === "Enter" && !event.shiftKey);
}

/** The start page's round plays by itself, unless the reader wants no motion. */
function welcome(root, player) {
  const { intercept } = player;
  const caption = root.querySelector(".ori-caption");
  caption.ariaLive = "off"; // A screen reader tells the steps only once they are asked for.
  player.intercept = (name) => {
    caption.ariaLive = "polite";
    if (name !== "again") return intercept(name);
    player.go(0);
    player.play();
    return true;
  };
  root.classList.add("ori-welcome");
  root.addEventListener(LED, (event) => event.stopImmediatePropagation(), true); // Begin is the way on, not "Continue below".
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches && player.step === 0) player.play();
}

/** Draws the link's controller in `el`. Returns what takes it down. */
function mount(el, link, shell, words) {
  const root = document.createElement("div");
  root.className = "ori ori-live";
  root.innerHTML = shell;
  el.append(root);

  const player = new Player(root, (step) => link.stepped(step));
  const chart = new Chart(root, link, words);
  const act = (name) => root.querySelector(`button[data-act="${name}"]`);
  const path = new Path(root, words, (isBack) => (link.pageState.watches || (isBack && link.pageState.follows)) && link.send({ look: true }));
  const presenter = new Presenter(player, send);
  const awake = new Awake(root, path.listening.signal);
  let draft = ""; // A note that is being typed outlasts its dialog.

  function send(act, arg = "", buffers = [], serial = link.serial, given = {}) {
    const fields = Object.fromEntries([...root.querySelectorAll("[data-field]")].map((f) => [f.dataset.field, f.value]));
    player.pause();
    if (act === root.querySelector("[data-draft]")?.dataset.enter) draft = "";
    link.click(show, { act, arg, fields: { ...fields, ...given }, serial, presenting: player.presenting }, buffers);
  }

  function show({ update, download: file, asker, refused } = {}) {
    const { pageState, frames, step, progress, trouble } = link;
    const mine = asker === show;
    const blanked = presenter.blank(pageState, update, mine);
    const alert = trouble || (blanked && !link.busy ? "blanked" : "");
    const opened = root.querySelector("[autofocus]");
    root.setAttribute("aria-busy", link.busy);
    player.load(frames, pageState, step);
    path.show(pageState, update);
    awake.keep(pageState.awake);
    markUnsaved();
    askForNarrow();
    player.put("alert", alert ? `<p>${words[alert]}</p>` : "");
    const field = root.querySelector("[autofocus]");
    if (field && field !== opened && mine) {
      if (field.matches("[data-draft]")) field.value = draft;
      field.focus({ preventScroll: true });
    }
    player.put("progress", progress);
    chart.draw();
    if (!act("present")) presenter.leave();
    if (file && mine) download(file);
    if (update?.jump) update.autoplay && mine ? player.play() : player.pause();
    if (update && mine) showResult();
    if (refused === show || (trouble && link.busy)) root.querySelector(".ori-alert").scrollIntoView({ block: "nearest" });
    // Long work comes in parts. The next is asked for only when every click has been answered, so that Stop stops it.
    const again = root.querySelector("[data-again]");
    if (again && !link.busy && !trouble && !refused) send(again.dataset.act);
  }

  /** Bring into sight what a click led to: the whole board, and any message. */
  function showResult() {
    const message = root.querySelector(".ori-asides:not(:empty)");
    const isTall = root.offsetHeight > (root.closest(PARTS.pane)?.clientHeight ?? innerHeight);
    (link.frames.length ? root : message)?.scrollIntoView({ block: isTall && link.frames.length && root.querySelector(".ori-findings") ? "start" : "nearest" });
    if (message) player.showOpened(message);
  }

  /** It asks before there is a board too, so that the first one doesn't come wide. */
  function askForNarrow() {
    const wanted = player.narrow && !link.frames[0]?.["narrow-board"];
    if (wanted && !link.askedForNarrow && !link.kernel) link.send({ narrow: (link.askedForNarrow = true) });
  }

  /** The JupyterLab extension stops no kernel under this mark. Python doesn't know what is still being typed. */
  function markUnsaved() {
    const fields = [...root.querySelectorAll('textarea, input[type="text"]:not([data-act])')];
    const typed = draft || fields.some(({ value, defaultValue }) => value !== defaultValue);
    root.toggleAttribute("data-unsaved", Boolean(link.pageState.unsaved || typed));
  }

  const menu = () => root.querySelector(".ori-more");

  function closeMenu() {
    menu().open = false;
    menu().firstChild.focus();
  }

  player.intercept = (name) => {
    // With a question open, a stray key only answers no. At a side line's end, a clicker returns to the recorded one.
    const returns = player.presenting && name === "next" && player.step === player.last && act("recorded");
    const blanked = root.classList.contains("ori-blanked");
    const answer = link.trouble ? "" : blanked ? "present" : player.pageState.asking ? "cancel" : returns ? "recorded" : "";
    if (answer) send(answer);
    return Boolean(answer);
  };
  player.resized = () => (player.draw(), askForNarrow());
  root.addEventListener("keydown", (event) => {
    if (isOwnKey(event, player.presenting) || (event.key === "Escape" && menu()?.open)) event.stopPropagation();
    if (event.key === "Escape") menu()?.open ? closeMenu() : presenter.leave();
    else if (event.key === "Enter" && event.repeat) event.preventDefault(); // A key held down presses once.
    else if (event.key === "Enter" && event.target.dataset.enter) send(event.target.dataset.enter);
  });
  // JupyterLab would hand the focus to the cell, and the arrow keys with it.
  root.addEventListener("mousedown", (event) => event.stopPropagation());
  root.addEventListener("input", ({ target }) => {
    if (target.matches("[data-draft]")) draft = target.value;
    markUnsaved();
  });
  const outside = ({ target }) => menu()?.contains(target) || menu()?.removeAttribute("open");
  const { signal } = path.listening;
  addEventListener("pointerdown", outside, { capture: true, signal });
  addEventListener("ori-page-ready", player.resized, { capture: true, signal }); // Before any board is measured.
  addEventListener("popstate", () => presenter.leave(), { signal }); // Another page would lie dead under the full screen.
  keepPrivate(root, link, (whose) => send("peek", whose), signal);
  watchClicks(root, link, (control, serial) => {
    const { act: name, arg, pick } = control.dataset;
    if (name === "peek" || (pick && player.steps.asksForStory(control))) return;
    if (name === "present") presenter.begin();
    else if (name === "stop-presenting") presenter.leave();
    else send(name ?? "pick", pick ?? arg, [], serial);
  });
  root.addEventListener("click", ({ detail, target }) => {
    if (target.closest("[data-copy]")) copyLink(target.closest("[data-copy]"), root.querySelector("[data-link]"));
    // A clicker's space must go on stepping, not press the last button again.
    if (player.presenting && detail && !target.closest("input, select, textarea, label, .ori-more")) root.focus();
  });
  root.addEventListener("change", async ({ target }) => {
    if (!target.dataset.act) return;
    const { field } = target.dataset;
    if (target.type !== "file") send("set", field);
    // Each file goes by itself, so that one that gives nothing can be named.
    else for (const file of [...target.files]) send("set", field, [await file.slice(0, MAX_UPLOAD).arrayBuffer()], link.serial, { [field]: file.name });
    if (player.presenting) root.focus();
  });

  link.views.add(show);
  show();
  if (root.querySelector(".ori-ways-in")) welcome(root, player);
  return () => {
    link.views.delete(show);
    player.pause();
    path.close();
    chart.theme.disconnect();
  };
}
