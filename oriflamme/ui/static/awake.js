/** Keeps the screen lit while a board that asks for it is on show. A browser lets go whenever its tab is hidden. */
class Awake {
  constructor(root, signal) {
    Object.assign(this, { wanted: false, shown: false, lock: null });
    const watcher = new IntersectionObserver((seen) => ((this.shown = seen.at(-1).isIntersecting), this.keep()));
    watcher.observe(root);
    document.addEventListener("visibilitychange", () => this.keep(), { signal });
    signal.addEventListener("abort", () => (watcher.disconnect(), this.keep(false)));
  }

  keep(wanted = this.wanted) {
    this.wanted = wanted;
    const isDue = wanted && this.shown && !document.hidden;
    if (isDue && !this.lock) {
      // It may be refused, as on a low battery. The next click asks again.
      const lock = (this.lock = navigator.wakeLock?.request("screen"));
      const forget = () => this.lock === lock && (this.lock = null);
      lock?.then((held) => held.addEventListener("release", forget), forget);
    } else if (!isDue && this.lock) {
      this.lock.then((held) => held.release(), () => {});
      this.lock = null;
    }
  }
}
