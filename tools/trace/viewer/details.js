// What the page says about the thing that is selected, or under the pointer. Text only ever goes in as text.

const SPAN_LESSONS = [
  "This P asks all the others to halt, and waits until they have. Then the collector can change phase, or GOMAXPROCS can change.",
  "This P marks live objects between goroutines. The other Ps go on running the program.",
  "This goroutine allocated faster than the collector could mark, so it does some of the marking itself.",
  "The goroutine's thread is in the kernel. It keeps its P until the call returns, or sysmon hands the P off.",
];
const MARK_LESSONS = [
  "A P with nothing to run takes half of another's queue. That is how work spreads over the cores.",
  "The goroutine did not stop by itself, so the runtime interrupted it. It can go on later, on any P.",
  "A system call lasted, so its P was taken away, to be free for other goroutines. The thread stays in the kernel.",
  "The kernel reported that a socket or a pipe is ready, or its deadline passed. Waiting for that held no thread.",
];
const PHASE_LESSONS = [
  "",
  "The collector follows pointers to find what is alive, while the program goes on running.",
  "What was not marked becomes free for new objects, a little at a time.",
];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, onclick, className = "") {
  return element("button", { type: "button", className, onclick, disabled: !onclick }, text);
}

function swatch(colour) {
  return element("span", { className: "swatch", style: `background: ${colour}` });
}

function paragraph(...children) {
  return element("p", {}, ...children);
}

function sentence(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** A place in the source, with the lines around it if the page has them. */
function sourceAt(trace, id) {
  if (id === 0) return [];
  const site = trace.sites[id];
  const lines = site.lines.map((text, i) => {
    const number = site.firstLine + i;
    return element("div", { className: number === site.line ? "here" : "" }, element("span", {}, number), text);
  });
  return [
    element("div", { className: "faint" }, `${site.place}, in ${site.function}`),
    element("div", { className: "source", hidden: lines.length === 0 }, ...lines),
  ];
}

class Details {
  constructor(trace, visit) {
    Object.assign(this, { trace, visit });
  }

  /** A heading and a line, which are also the tooltip. */
  summary({ kind, row }) {
    const { trace } = this;
    const { slices, spans, marks, phase, words } = trace;
    const during = (start, end) => `for ${formatTime(end - start)}, from ${formatTime(start, 6)}`;
    if (kind === "slice") {
      return [
        trace.label(slices.goroutine[row]),
        `Ran on P${slices.p[row]} ${during(slices.start[row], slices.end[row])}.`,
      ];
    }
    if (kind === "span") {
      return [
        sentence(words.spans[spans.kind[row]]),
        `On P${spans.p[row]} ${during(spans.start[row], spans.end[row])}.`,
      ];
    }
    if (kind === "phase") {
      const end = phase.time[row + 1] ?? trace.to;
      return [sentence(words.phases[phase.value[row]]), `${sentence(during(phase.time[row], end))}.`];
    }
    const where = marks.p[row] < trace.pCount ? `On P${marks.p[row]}` : "On a thread without a P,";
    const loot = `P${marks.p[row]} took ${formatCount(marks.count[row], "goroutine")} from P${marks.victim[row]}`;
    return [
      sentence(words.marks[marks.kind[row]]),
      `${marks.count[row] > 0 ? loot : where} at ${formatTime(marks.time[row], 6)}.`,
    ];
  }

  tooltip(thing) {
    if (thing.kind === "value") return thing.text;
    const then = thing.kind === "slice" ? [`Then: ${this.trace.stopOf(thing.row).text}.`] : [];
    return [...this.summary(thing), ...then].join("\n");
  }

  describe(thing) {
    const { trace } = this;
    const { kind, row } = thing;
    const [heading, line] = this.summary(thing);
    const colour = kind === "slice" ? [swatch(colourOf(trace, trace.slices.goroutine[row]))] : [];
    const actions = [button("Zoom to it", () => this.visit(thing, true))];
    if (kind === "slice") {
      actions.push(
        this.goTo("← Earlier run", trace.neighbour(row, -1)),
        this.goTo("Later run →", trace.neighbour(row, 1)),
      );
    }
    return [
      element("h2", {}, ...colour, heading),
      paragraph(line),
      ...(kind === "slice" ? this.describeSlice(row) : this.describeOther(thing)),
      element("div", { className: "actions" }, ...actions),
    ];
  }

  goTo(text, slice, className) {
    return button(text, slice === undefined ? null : () => this.visit(found("slice", slice)), className);
  }

  /** Such as "woken by g1 main.main", with a link to the slice that did it. */
  cause(slice) {
    const { slices, words } = this.trace;
    const cause = words.causes[slices.cause[slice]];
    if (slices.waker[slice] === 0) return [cause];
    return [`${cause} by `, this.goTo(this.trace.label(slices.waker[slice]), wakingSlice(this.trace, slice), "link")];
  }

  describeSlice(slice) {
    const { trace } = this;
    const { slices, goroutines } = trace;
    const goroutine = slices.goroutine[slice];
    const stop = trace.stopOf(slice);
    const next = trace.neighbour(slice, 1);
    const delay = slices.delay[slice] > 0 ? `, and waited ${formatTime(slices.delay[slice])} for a P.` : ".";
    const parts = [
      element("h3", {}, "Why it ran"),
      paragraph("It was ", ...this.cause(slice), delay),
      element("h3", {}, "Why it stopped"),
      paragraph(`${sentence(stop.waitsFor ? `it ${stop.text}` : stop.text)}.`),
      ...sourceAt(trace, slices.site[slice]),
    ];
    if (stop.waitsFor) {
      const waited = formatTime(trace.waitEnd(slice) - slices.end[slice]);
      if (next !== undefined) parts.push(paragraph(`After ${waited} it was `, ...this.cause(next), "."));
      else if (goroutines.leaked[goroutine])
        parts.push(element("p", { className: "note" }, "It leaked: nothing can ever wake it."));
      else parts.push(paragraph("It does not run again in this timeline."));
    }
    const origin = goroutines.origin[goroutine];
    return origin === 0 ? parts : [...parts, element("h3", {}, "Where it was started"), ...sourceAt(trace, origin)];
  }

  describeOther({ kind, row }) {
    const { trace } = this;
    if (kind === "phase") return [paragraph(PHASE_LESSONS[trace.phase.value[row]])];
    const table = trace[`${kind}s`];
    const parts = [paragraph((kind === "span" ? SPAN_LESSONS : MARK_LESSONS)[table.kind[row]])];
    const goroutine = table.goroutine[row];
    if (goroutine === 0) return parts;
    const rows = trace.slicesOf(goroutine);
    const time = (table.start ?? table.time)[row];
    const slice = rows[firstWhere(0, rows.length, (i) => trace.slices.start[rows[i]] >= time) - 1];
    parts.push(element("h3", {}, "The goroutine"), paragraph(this.goTo(trace.label(goroutine), slice, "link")));
    return slice === undefined || trace.slices.end[slice] > time
      ? parts
      : [...parts, ...sourceAt(trace, trace.slices.site[slice])];
  }
}
