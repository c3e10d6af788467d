// Whether the kernel behind a widget is still there.

const GONE = ["restarting", "autorestarting", "terminating", "dead"];

/** Calls `tell` with "", with "offline" while the kernel can't be reached, or with "stopped", which is for good. */
function watchKernel(model, tell) {
  const kernel = model.widget_manager?.kernel; // Only JupyterLab and Notebook 7 have this.
  if (!kernel?.statusChanged) return () => {};
  let last = "";
  const look = () => {
    const gone = last === "stopped" || kernel.isDisposed || GONE.includes(kernel.status);
    const now = gone ? "stopped" : kernel.connectionStatus === "connected" ? "" : "offline";
    if (now !== last) tell((last = now));
  };
  const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed];
  for (const signal of signals) signal.connect(look);
  look();
  return () => signals.forEach((signal) => signal.disconnect(look));
}
