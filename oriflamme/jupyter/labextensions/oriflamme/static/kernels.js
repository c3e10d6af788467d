// Getting a page a kernel, asking what has been run there, and stopping it.

const LOOKS = 15;
const LOOK_MS = 200;
const looked = new WeakMap(); // For a session whose kernel is put off: when it has looked for one that is running.

export const pause = (ms = LOOK_MS) => new Promise((done) => setTimeout(done, ms));

/** Resolves when the page has its kernel, or knows that it starts without one. */
export const settled = (sessionContext) => looked.get(sessionContext) ?? sessionContext.ready;

/** Start no kernel on opening. ipywidgets gives up on a session that is ready without one, so `ready` waits for it. */
export function putOff(sessionContext) {
  const prefer = (shouldStart) => (sessionContext.kernelPreference = { ...sessionContext.kernelPreference, shouldStart });
  prefer(false);
  looked.set(sessionContext, sessionContext.ready.then(() => prefer(true)));
  const started = new Promise((done) => sessionContext.kernelChanged.connect((_, { newValue }) => newValue && done()));
  Object.defineProperty(sessionContext, "ready", { value: started });
}

/** JupyterLab runs cells on a kernel that the server no longer has, which only clears them. So get one first. */
export async function revive({ sessionContext }, { kernels }) {
  await settled(sessionContext);
  const kernel = sessionContext.session?.kernel;
  if (kernel?.connectionStatus === "connected" && kernel.status !== "dead") return;
  await kernels.refreshRunning(); // If the server is away, this fails, and nothing is cleared.
  if ([...kernels.running()].some(({ id }) => id === kernel?.id)) return kernel.reconnect();
  sessionContext.session?.dispose();
  await sessionContext.changeKernel({ name: kernel?.name ?? sessionContext.kernelPreference.name });
}

/** The code that a kernel has run since it started, for any tab or console. It answers when it is no longer busy. */
export async function historyOf(kernel) {
  const { content } = await kernel.requestHistory({ hist_access_type: "range", session: 0, start: 1, raw: true, output: true });
  return content.history.map(([, number, [code, result]]) => ({ number, code: code.trim(), hasResult: result !== null }));
}

/** Stop a closed page's kernel, unless another tab or a console stays connected to it, or the page is wanted again. */
export async function stopUnused({ kernels, sessions }, session, isWanted) {
  for (let look = 0; look < LOOKS; look++) {
    await pause();
    await kernels.refreshRunning();
    const kernel = [...kernels.running()].find(({ id }) => id === session.kernel.id);
    if (!kernel || isWanted()) return;
    if (kernel.connections === 0) return sessions.shutdown(session.id);
  }
}
