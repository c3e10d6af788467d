
// A picture comes one part a line, and most parts are the same from step to step. Only the others are drawn anew.

const nodesOf = new WeakMap(); // By picture, each line with the nodes that it gave.

function parsed(markup) {
  const holder = document.createElementNS("http://www.w3.org/2000/svg", "g");
  holder.innerHTML = markup;
  return [...holder.childNodes];
}

function drawPicture(place, markup) {
  const [opening, ...lines] = markup.split("\n").slice(0, -1);
  if (!opening) return place.replaceChildren();
  const [wanted] = parsed(`${opening}</svg>`);
  const svg = place.firstElementChild ?? place.appendChild(wanted);
  for (const { name, value } of wanted.attributes) if (svg.getAttribute(name) !== value) svg.setAttribute(name, value);

  const before = nodesOf.get(svg) ?? new Map();
  const now = new Map();
  const nodes = lines.flatMap((line) => {
    const isReusable = !now.has(line) && !line.includes("ori-fly"); // A coin flies only when it is new.
    const own = (isReusable && before.get(line)) || parsed(line);
    if (isReusable) now.set(line, own);
    return own;
  });
  const kept = new Set(nodes);
  for (const node of [...svg.childNodes]) if (!kept.has(node)) node.remove();
  let next = svg.firstChild;
  for (const node of nodes) node === next ? (next = node.nextSibling) : svg.insertBefore(node, next);
  nodesOf.set(svg, now);
}
