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
  "The signal interrupts the thread, whose handler then makes the goroutine stop. It is sent again until that works.",
  "The heap had more free pages than its next cycles will need, so they went back to the system.",
  "The program wrote this with trace.Log.",
  "This ended the program.",
];
const STINT_LESSONS = [
  "A thread needs a P to run goroutines. Between them, it is in the scheduler.",
  "Its P has nothing to run, so it looks in the other Ps' queues for a moment. That is cheaper than to sleep and be woken.",
  "It has no P, and takes no processor time until another thread wakes it or its own time comes.",
  "One idle thread sleeps in epoll, for all sockets and the earliest timer together.",
  "Sysmon has no P. It wakes now and then, to preempt goroutines, take Ps from system calls and run the scavenger.",
  "Its P has been handed off. The goroutine stays with this thread until the system call returns.",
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

function sourceLines({ lines, firstLine, line }) {
  const rows = lines.map((text, i) => {
    const number = firstLine + i;
    return element("div", { className: number === line ? "here" : "" }, element("span", {}, number), text);
  });
  return element("div", { className: "source", hidden: rows.length === 0 }, ...rows);
}

/** A place in the source, with the lines around it or the reason why the page lacks them. */
function sourceAt(trace, id) {
  if (id === 0) return [];
  const site = trace.sites[id];
  const excuse = site.whyMissing && `. The file ${site.whyMissing}, so its lines are not shown.`;
  return [element("div", { className: "faint" }, `${site.place}, in ${site.function}${excuse}`), sourceLines(site)];
}

class Details {
  constructor(trace, visit) {
    Object.assign(this, { trace, visit });
  }

  /** A heading and a line, which are also the tooltip. */
  summary({ kind, row }) {
    const { trace } = this;
    const { words, texts } = trace;
    const table = trace[TABLES[kind]];
    const during = (start = table.start[row], end = table.end[row]) =>
      `for ${formatTime(end - start)}, from ${formatTime(start, 6)}`;
    const thread = table.thread?.[row] ? trace.threads[table.thread[row]].name : "";
    const on = `P${table.p?.[row]}${thread && ` and ${thread}`}`;
    switch (kind) {
      case "slice":
        return [
          trace.label(table.goroutine[row]),
          table.p[row] === NO_P ? "Last ran before the recording began." : `Ran on ${on} ${during()}.`,
        ];
      case "span":
        return [sentence(words.spans[table.kind[row]]), `On ${on} ${during()}.`];
      case "phase":
        return [
          sentence(words.phases[table.value[row]]),
          `${sentence(during(table.time[row], table.time[row + 1] ?? trace.to))}.`,
        ];
      case "stint":
        return [
          `${thread} ${words.stints[table.kind[row]]}`,
          `${sentence(table.p[row] === NO_P ? during() : `with P${table.p[row]} ${during()}`)}.`,
        ];
      case "region": {
        const within = table.within[row] === 0 ? "" : `, as part of ${texts[table.within[row]]}`;
        return [
          `${sentence(words.regions[table.kind[row]])} ${texts[table.text[row]]}`,
          `${sentence(during())}${within}.`,
        ];
      }
      default: {
        const text = table.text[row] === 0 ? "" : `: ${texts[table.text[row]]}`;
        return [
          sentence(words.marks[table.kind[row]]) + text,
          `${this.deed(row, thread)} at ${formatTime(table.time[row], 6)}.`,
        ];
      }
    }
  }

  /** Who did what, at a mark. */
  deed(row, thread) {
    const { marks, threads, pCount, words } = this.trace;
    const [kind, p, victim, count] = [marks.kind, marks.p, marks.victim, marks.count].map((column) => column[row]);
    if (kind === STEAL) return `P${p} took ${formatCount(count, "goroutine")} from P${victim}`;
    if (kind === HAND_OFF && thread) return `${thread} took P${p} from ${threads[victim].name}`;
    if (kind === RELEASE) return `${thread || "A thread"} gave ${formatBytes(1024 * count)} back to the system`;
    if (kind !== SIGNAL) return p < pCount ? `On P${p}` : "On a thread without a P,";
    return `${thread || "A thread"} sent it to ${threads[victim].name} to have its goroutine ${words.stops[marks.why[row]].text},`;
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

  /** The case that ended the select before this slice, if there was one. */
  choice(slice) {
    const { trace } = this;
    const choice = trace.choiceOf(slice);
    if (!choice) return [];
    const what = `a ${choice.sends ? "send" : "receive"}${choice.closed ? ", because its channel was closed" : ""}`;
    const { cases } = trace.sites[trace.slices.site[trace.neighbour(slice, -1)] ?? 0];
    const source = cases.length === choice.count ? [sourceLines(cases[choice.number - 1])] : [];
    return [
      element(
        "div",
        { className: "choice" },
        `The select took case ${choice.number} of ${choice.count}: ${what}.`,
        ...source,
      ),
    ];
  }

  /** Who had the lock that the slice stopped for, if that is known. */
  holder(slice) {
    const { trace } = this;
    const [holder, site, time] = [trace.slices.holder, trace.slices.heldFrom, trace.slices.end].map(
      (column) => column[slice],
    );
    if (holder === 0 && site === 0) return [];
    const who =
      holder === 0
        ? "a goroutine that had ended"
        : this.goTo(trace.label(holder), this.sliceBefore(holder, time), "link");
    const had = trace.stopOf(slice).waitsFor.endsWith("to read") ? "held, or asked for," : "held";
    return [
      element(
        "div",
        { className: "holder" },
        `The lock was ${had} by `,
        who,
        site === 0 ? "." : ", from:",
        ...sourceAt(trace, site),
      ),
    ];
  }

  /** The goroutine's last slice to begin before this time, or undefined. */
  sliceBefore(goroutine, time) {
    const rows = this.trace.slicesOf(goroutine);
    return rows[firstWhere(0, rows.length, (i) => this.trace.slices.start[rows[i]] >= time) - 1];
  }

  describeSlice(slice) {
    const { trace } = this;
    const { slices, goroutines } = trace;
    const goroutine = slices.goroutine[slice];
    const stop = trace.stopOf(slice);
    const next = trace.neighbour(slice, 1);
    const delay = slices.delay[slice] > 0 ? `, and waited ${formatTime(slices.delay[slice])} for a P.` : ".";
    const began = [
      element("h3", {}, "Why it ran"),
      paragraph("It was ", ...this.cause(slice), delay),
      ...this.choice(slice),
    ];
    const parts = [
      ...(slices.p[slice] === NO_P ? [] : began),
      element("h3", {}, "Why it stopped"),
      paragraph(`${sentence(stop.waitsFor ? `it ${stop.text}` : stop.text)}.`),
      ...sourceAt(trace, slices.site[slice]),
    ];
    if (stop.waitsFor) {
      parts.push(...this.holder(slice));
      if (next !== undefined) {
        const waited = formatTime(Math.max(trace.readyAt(next) - slices.end[slice], 0));
        parts.push(paragraph(`After ${waited} it was `, ...this.cause(next), "."), ...this.choice(next));
      } else if (slice !== trace.lastSlice(goroutine)) parts.push(paragraph("What follows is outside the timeline."));
      else if (goroutines.leaked[goroutine])
        parts.push(element("p", { className: "note" }, "It leaked: nothing can ever wake it."));
      else parts.push(paragraph("It did not run again."));
    }
    const origin = goroutines.origin[goroutine];
    return origin === 0 ? parts : [...parts, element("h3", {}, "Where it was started"), ...sourceAt(trace, origin)];
  }

  describeOther({ kind, row }) {
    const { trace } = this;
    if (kind === "phase") return [paragraph(PHASE_LESSONS[trace.phase.value[row]])];
    const table = trace[TABLES[kind]];
    const lesson = { span: SPAN_LESSONS, mark: MARK_LESSONS, stint: STINT_LESSONS }[kind]?.[table.kind[row]];
    const parts = lesson ? [paragraph(lesson)] : [];
    if (kind === "stint") return [...parts, ...this.describeThread(trace.threads[table.thread[row]])];
    const goroutine = table.goroutine[row];
    if (goroutine === 0) return parts;
    const time = (table.start ?? table.time)[row];
    const slice = this.sliceBefore(goroutine, time);
    const site =
      table.site?.[row] || (slice === undefined || trace.slices.end[slice] > time ? 0 : trace.slices.site[slice]);
    const link = this.goTo(trace.label(goroutine), slice, "link");
    return [...parts, element("h3", {}, "The goroutine"), paragraph(link), ...sourceAt(trace, site)];
  }

  describeThread({ id, wanted, had }) {
    const share = ` In the whole run it wanted a core for ${formatTime(wanted)}, and had one for ${formatTime(had)}.`;
    return [
      element("h3", {}, "The thread"),
      paragraph(`The kernel knows it as ${id}.${had >= 0 && wanted > 0 ? share : ""}`),
    ];
  }
}
