// What every JupyterLab and Notebook 7 gets. Only `oriflamme lab` tells of a course, whose pages then run by themselves.

import { Course, FOLLOW, resolve } from "./course.js";
import { revive } from "./kernels.js";
import { hasOurs, showStored } from "./stored.js";

async function addStyle() {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("style.css", import.meta.url) });
  await new Promise((done) => ((link.onload = link.onerror = done), document.head.append(link)));
}

/** A widget's link to a page is followed as the prose's are. The second half of a double click follows no link. */
function followLinks(panel, commands) {
  const click = (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !(link.dataset.page || event.detail > 1)) return;
    event.preventDefault();
    event.stopPropagation();
    const open = commands.hasCommand(FOLLOW) ? FOLLOW : "docmanager:open"; // Notebook 7 has only the latter.
    if (event.detail <= 1) commands.execute(open, { path: resolve(link.dataset.page, panel.context.path) });
  };
  panel.content.node.addEventListener("click", click, { capture: true });
}

function activate(app) {
  const { commands, docRegistry, serviceManager, shell } = app;
  const { oriflamme } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const course = oriflamme && "mode" in shell ? new Course(app, oriflamme) : null; // Notebook 7's shell has no modes.
  const panels = new WeakSet();
  docRegistry.addWidgetExtension("Notebook", {
    createNew(panel) {
      panels.add(panel);
      showStored(panel);
      followLinks(panel, commands);
      course?.add(panel);
    },
  });

  const execute = commands.execute.bind(commands);
  commands.execute = (id, args) => {
    const panel = shell.currentWidget;
    const run = () => execute(id, args);
    if (course && id === FOLLOW) return course.follow(args.path, run);
    if (!(/^notebook:(run|restart)-/.test(id) && panels.has(panel) && hasOurs(panel))) return run();
    delete panel.node.dataset.oriScrolled;
    return revive(panel, serviceManager).then(run);
  };
}

await addStyle();
export const plugin = { id: "oriflamme:pages", autoStart: true, activate };
