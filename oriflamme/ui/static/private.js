
// One person's cards at a shared device. They go as soon as the board is out of sight, and Peek lasts only while held.

function keepPrivate(root, link, peek, signal) {
  const options = { signal, capture: true };
  const sight = new IntersectionObserver((entries) => entries.some(({ isIntersecting }) => !isIntersecting) && link.conceal());
  sight.observe(root);
  signal.addEventListener("abort", () => sight.disconnect());
  for (const type of ["popstate", "pagehide", "visibilitychange"]) addEventListener(type, () => link.conceal(), options);

  let isHeld = false;
  const isPeek = ({ target }) => target.closest?.('[data-act="peek"]');
  const hold = ({ target }) => isHeld || ((isHeld = true), peek(target.dataset.arg));
  const release = () => isHeld && ((isHeld = false), link.conceal());
  root.addEventListener("pointerdown", (event) => isPeek(event) && !event.button && (event.target.focus(), hold(event)));
  root.addEventListener("keydown", (event) => isPeek(event) && [" ", "Enter"].includes(event.key) && hold(event));
  root.addEventListener("contextmenu", (event) => isPeek(event) && event.preventDefault()); // A long press would open it.
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, release, options);
}
