
// The widget: joins a Player to the kernel. Python decides everything; this sends it clicks, and presents.

const MAX_UPLOAD = 1_000_001; // One byte more than a record may have, so that Python can say it is too large.
const PATIENCE_MS = 8000;

async function download({ name, type, content }) {
  let blob = new Blob([content], { type: type === "image/png" ? "image/svg+xml" : type });
  if (type === "image/png") {
    const image = new Image();
    image.src = URL.createObjectURL(blob);
    await image.decode();
    const canvas = new OffscreenCanvas(image.width * 2, image.height * 2);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    blob = await canvas.convertToBlob({ type });
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function render({ model, el }) {
  const root = document.createElement("div");
  root.className = "ori ori-live";
  root.dataset.lmSuppressShortcuts = "true";
  root.innerHTML = model.get("shell");
  el.append(root);

  let stepping = false;
  const player = new Player(root, (step) => {
    stepping = true;
    model.set("step", step);
    model.save_changes();
    stepping = false;
  });
  let patience = null;
  let asked = false; // A download goes to the view that asked for it, not to every view of this widget.

  function send(act, arg = "", buffers = []) {
    const fields = Object.fromEntries([...root.querySelectorAll("[data-field]")].map((f) => [f.dataset.field, f.value]));
    player.pause();
    asked = true;
    model.send({ act, arg, fields, step: player.step }, undefined, buffers);
    root.setAttribute("aria-busy", "true");
    patience ??= setTimeout(() => root.classList.add("ori-unanswered"), PATIENCE_MS);
  }

  function show() {
    const scene = model.get("scene");
    clearTimeout(patience);
    patience = null;
    root.classList.remove("ori-unanswered");
    root.setAttribute("aria-busy", Boolean(scene.busy));
    if (scene.public) root.classList.remove("ori-veiled");
    player.load(model.get("film"), scene, scene.go ?? player.step);
    // Bring into sight what the click led to: a message, or else the board that a move has changed.
    const result = root.querySelector(".ori-asides:not(:empty)") ?? (scene.play && root.querySelector(".ori-board"));
    if (asked && result) result.scrollIntoView({ block: "nearest" });
    if (scene.go !== null) scene.play ? player.play() : player.pause();
  }

  async function present() {
    // Nothing is shown full screen until the kernel has sent the table's view.
    root.classList.add("ori-presenting");
    root.classList.toggle("ori-veiled", !model.get("scene").public);
    send("present");
    try {
      await root.requestFullscreen();
    } catch {
      root.popover = "manual"; // Where full screen is refused, fill the window instead.
      root.showPopover();
    }
    root.focus();
  }

  function leave() {
    root.classList.remove("ori-presenting");
    root.removeAttribute("popover");
    if (document.fullscreenElement === root) document.exitFullscreen();
  }

  const presenting = () => player.careful;
  player.intercept = (name) => {
    // With a question open, a stray key only answers no. At a side line's end, a clicker returns to the recorded one.
    const returns = presenting() && name === "next" && player.step === player.last;
    const act = player.scene.asking ? "cancel" : returns && root.querySelector("[data-act=recorded]") ? "recorded" : "";
    if (act) send(act);
    return Boolean(act);
  };
  root.addEventListener("fullscreenchange", () => document.fullscreenElement === root || leave());
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && presenting()) leave();
    else if (event.key === "Enter" && event.target.dataset.enter) send(event.target.dataset.enter);
    event.stopPropagation();
  });
  // JupyterLab would hand the focus to the cell, and the arrow keys with it.
  root.addEventListener("mousedown", (event) => event.stopPropagation());
  root.addEventListener("click", (event) => {
    const control = event.target.closest("button[data-act], [data-pick]");
    // A double click must not make two moves, or pass a confirmation that has appeared under the pointer.
    if (event.detail > 1 && control?.matches("[data-pick], [data-act=play], [data-act=confirm]")) return;
    if (control?.dataset.act === "present") presenting() ? leave() : present();
    else if (control?.dataset.pick) send("pick", control.dataset.pick);
    else if (control) send(control.dataset.act, control.dataset.arg);
    // A clicker's space must go on stepping, not press the last button again.
    if (presenting() && event.detail && !event.target.closest("input, select, textarea, label")) root.focus();
  });
  root.addEventListener("change", async ({ target }) => {
    if (!target.dataset.act) return;
    if (target.type !== "file") send(target.dataset.act, target.dataset.field);
    else if (target.files.length) {
      const [file] = target.files;
      send(target.dataset.act, file.name, [await file.slice(0, MAX_UPLOAD).arrayBuffer()]);
    }
    if (presenting()) root.focus();
  });

  model.on("change:scene", show);
  model.on("change:step", () => {
    const step = model.get("step");
    if (!stepping && step !== player.step && model.get("film") === player.film) player.load(player.film, player.scene, step);
  });
  model.on("msg:custom", (file) => {
    if (asked) download(file);
    asked = false;
  });
  player.load(model.get("film"), model.get("scene"), model.get("step"));
  return () => {
    player.pause();
    clearTimeout(patience);
  };
}

export default { render };
