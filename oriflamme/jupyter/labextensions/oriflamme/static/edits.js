// Tells the user's edits from what running a page changes, so that only edits are ever saved or asked about.

const FROM_RUNNING = ["collapsed", "execution", "kernelspec", "language_info", "scrolled", "trusted", "widgets"];

const byHand = (metadata) => Object.entries(metadata).filter(([key]) => !FROM_RUNNING.includes(key)).sort();

/** A notebook's cells, without the empty one that JupyterLab adds when the last is run. */
export function cellsOf(model) {
  const cells = [...model.cells];
  while (cells.at(-1)?.type === "code" && !cells.at(-1).sharedModel.getSource()) cells.pop();
  return cells;
}

function written(model) {
  const cells = cellsOf(model).map(({ type, sharedModel, metadata }) => [type, sharedModel.getSource(), byHand(metadata)]);
  return JSON.stringify([cells, byHand(model.metadata), model.defaultKernelName]);
}

/** While `isShipped()`, and the page is written as its file is, it is clean and saving it writes nothing. */
export function saveOnlyEdits(context, isShipped) {
  const { model } = context;
  const [save, revert] = [context.save.bind(context), context.revert.bind(context)];
  let filed = written(model);
  const isUnedited = () => !context.isDisposed && isShipped() && written(model) === filed;
  // The other listeners must hear that it is dirty before they hear that it isn't.
  const clean = () => queueMicrotask(() => model.dirty && isUnedited() && (model.dirty = false));
  context.save = async () => {
    if (isUnedited()) return;
    const saving = written(model);
    filed = null; // Until it is known what the file holds.
    await save();
    filed ??= saving;
    clean();
  };
  context.revert = async () => {
    await revert();
    filed = written(model);
    clean();
  };
  model.stateChanged.connect(clean);
  model.contentChanged.connect(clean);
  clean();
}
