
// Which clicks on a board count, and which scene each belongs to.

/** Calls `use` with a button or a place on the board, and the serial of the scene on which it was clicked. */
function watchClicks(root, link, use) {
  // Of a double click only the first half counts, whatever has come under the pointer since. Stepping may be quick.
  let stepped = false;
  const once = (event) => {
    const steps = Boolean(event.target.closest(".ori-controls"));
    if (event.detail <= 1) stepped = steps;
    const again = event.detail > 1 && !(stepped && steps) && event.target.closest("button, a, summary, [data-pick]");
    if (again || event.target.closest('.ori-options[aria-disabled="true"]')) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  root.addEventListener("click", once, { capture: true });

  let pressedOn; // A button belongs to the scene on which it went down, though an answer may come before it is up.
  root.addEventListener("pointerdown", () => (pressedOn = link.serial));
  root.addEventListener("click", ({ detail, target }) => {
    const control = target.closest("button[data-act], [data-pick]");
    if (control) use(control, detail && !control.dataset.pick ? pressedOn : link.serial);
  });

  // Pressing on the board leaves a field, whose change may redraw the board under the pointer. No click comes then.
  let held;
  root.addEventListener("mousedown", ({ target, button }) => {
    held = !button && document.activeElement.matches("input[data-act]") ? target.closest("[data-pick]") : null;
  });
  root.addEventListener("mouseup", ({ target }) => {
    if (held && !held.isConnected && target.closest("[data-pick]")?.dataset.pick === held.dataset.pick) use(held, pressedOn);
  });
}
