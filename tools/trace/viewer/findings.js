// The cards for the goroutines that the verdict names, and the drawing of a cycle.

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** The goroutines stand in a ring, with an arrow from each to the one that it waits for. */
function drawCycle(trace, { entries, leftOut, title }, visit) {
  const [node, margin] = [19, 270];
  const steps = leftOut > 0 ? [...entries, undefined] : entries;
  const radius = Math.max(60, 15 * steps.length);
  const point = (turn, distance = radius) => {
    const angle = (2 * Math.PI * turn) / steps.length + Math.PI;
    return [distance * Math.cos(angle), distance * Math.sin(angle)];
  };
  const gap = (((node + 4) / radius) * steps.length) / (2 * Math.PI);
  const caption = (turn, distance, text, className) => {
    const [x, y] = point(turn, distance);
    const anchor = Math.abs(x) < 8 ? "middle" : x < 0 ? "end" : "start";
    return svg(
      "text",
      { x, y, "text-anchor": anchor, class: className },
      text.length > 40 ? `…${text.slice(-39)}` : text,
    );
  };
  const parts = steps.flatMap((entry, i) => {
    const arc = `M ${point(i + gap)} A ${radius} ${radius} 0 ${steps.length === 1 ? 1 : 0} 1 ${point(i + 1 - gap)}`;
    const arrow = svg("path", { d: arc, class: "arrow", "marker-end": "url(#arrowhead)" });
    const [x, y] = point(i);
    if (!entry) return [arrow, svg("text", { x, y, "text-anchor": "middle" }, `${formatShort(leftOut)} more`)];
    const { goroutines } = trace;
    const disc = svg(
      "g",
      { class: "node" },
      svg("circle", { cx: x, cy: y, r: node, fill: colourOf(trace, entry.example) }),
      svg("text", { x, y, "text-anchor": "middle" }, trace.tag(entry.example)),
    );
    disc.onclick = () => visit(entry.example);
    const wait = entry.lines[0].text.replace(/^waits at (?:.*\/)?(.*) (for .*)/, "waits $2, at $1");
    const name = goroutines.names[goroutines.name[entry.example]];
    return [arrow, disc, caption(i, radius + node + 8, name, "name"), caption(i + 0.5, radius + 14, wait, "faint")];
  });
  const head = {
    id: "arrowhead",
    viewBox: "0 0 8 8",
    refX: 6,
    refY: 4,
    markerWidth: 6,
    markerHeight: 6,
    orient: "auto",
  };
  const [width, height] = [2 * (radius + margin), 2 * (radius + node + 18)];
  const frame = { viewBox: [-width / 2, -height / 2, width, height], width, role: "img", "aria-label": title };
  return svg("svg", frame, svg("marker", head, svg("path", { d: "M 0 0 L 8 4 L 0 8 z" })), ...parts);
}

/** `visit` takes a goroutine. */
function findingCard(trace, finding, visit) {
  const entries = finding.entries.map(({ who, example, lines }) =>
    element(
      "div",
      {},
      button(who, example === 0 ? null : () => visit(example), "link"),
      ...lines.flatMap(({ text, site }) => [element("h3", {}, sentence(text)), ...sourceAt(trace, site)]),
    ),
  );
  return element(
    "section",
    { id: finding.kind, className: "card finding" },
    element("h2", {}, finding.title),
    ...(finding.kind === "cycle" ? [drawCycle(trace, finding, visit)] : []),
    element("div", {}, ...entries),
  );
}
