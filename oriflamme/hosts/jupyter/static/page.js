
// Says whether the page is live. Run All Cells leaves JupyterLab at the end of a lesson, so this goes back to its start.

const LOOK_MS = 100;
const GIVE_UP_MS = 60_000;

function render({ model, el }) {
  const line = el.appendChild(document.createElement("div"));
  const tell = (trouble) => {
    line.textContent = model.get("_words")[trouble || "live"];
    line.style.cssText = "padding: 4px 10px; color: var(--jp-content-font-color1); border-left: 4px solid";
    line.style.borderColor = trouble ? "#d55e00" : "#009e73";
  };
  tell("");
  const unwatch = watchKernel(model, tell);

  const began = Date.now();
  let quiet = 0;
  const timer = setInterval(() => {
    const notebook = el.closest(".jp-Notebook");
    const cells = [...(notebook?.querySelectorAll(".jp-Cell") ?? [])];
    const running = cells.some((cell) => cell.querySelector(".jp-InputPrompt")?.textContent.includes("*"));
    quiet = running ? 0 : quiet + 1;
    if (quiet > 1 && cells.at(-1)?.classList.contains("jp-mod-active")) cells[0].scrollIntoView({ block: "start" });
    if (quiet > 5 || Date.now() - began > GIVE_UP_MS) stop();
  }, LOOK_MS);
  const stop = () => {
    clearInterval(timer);
    el.dataset.oriReady = "true";
    removeEventListener("wheel", stop);
  };
  addEventListener("wheel", stop, { passive: true });
  return () => (stop(), unwatch());
}

export default { render };
