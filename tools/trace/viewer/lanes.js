// The rows of the timeline. Each has a height and a label, draws itself, tells what is at a point, and whether it
// shows a given thing. While there is a search, `flags` has the rows that it found, for each kind of thing.

/** The stretches in which a series has a value that passes the test. Their rows are the series' own. */
function stretches(trace, series, test) {
  const rows = Uint32Array.from(series.value.keys()).filter((row) => test(series.value[row]));
  return new Intervals(
    rows,
    (row) => series.time[row],
    (row) => series.time[row + 1] ?? trace.to,
  );
}

const STINTS_BY_PROMINENCE = [SPINNING, MONITORING, IN_KERNEL, HOLDING, WATCHING, ASLEEP];
const MOST_REGION_LANES = 12;

function found(kind, row) {
  return row === undefined ? undefined : { kind, row };
}

class GraphLane {
  /** `limit` is a series to draw as a line, such as the heap's goal. */
  constructor({
    label,
    height,
    series,
    colour,
    describe,
    format = formatShort,
    limit,
    ceiling = series.most,
    minor = false,
  }) {
    Object.assign(this, { label, height, series, colour, describe, limit, minor, ceiling: Math.max(ceiling, 1) });
    this.scale = series.most > 0 ? `≤ ${format(series.most)}` : "";
  }

  draw(paint, y) {
    const [margin, height] = this.minor ? [0, this.height - 3] : [4, this.height - 6];
    paint.graph(this.series, y + margin, height, this.ceiling, paint.colour(this.colour));
    if (this.limit) paint.graph(this.limit, y + margin, height, this.ceiling, paint.colour("faint"), true);
  }

  at(time) {
    return { kind: "value", text: this.describe(this.series.at(time), time) };
  }

  shows() {
    return false;
  }
}

class MarkLane {
  height = MARK_SIZE + 2;

  /** `rowsOf` gives the lane's marks of one kind. */
  constructor(trace, kinds, rowsOf, label) {
    Object.assign(this, { table: trace.marks, label });
    this.rows = trace.words.marks.map((_, kind) => (kinds.includes(kind) ? rowsOf(kind) : []));
    this.empty = this.rows.every((rows) => rows.length === 0);
    if (label) this.height += 7;
  }

  shows({ kind, row }) {
    const rows = kind === "mark" ? this.rows[this.table.kind[row]] : [];
    return rows[firstWhere(0, rows.length, (i) => rows[i] >= row)] === row;
  }

  draw(paint, y, flags) {
    // The commonest go first, so as not to hide the others.
    const kinds = [...this.rows.keys()].sort((a, b) => this.rows[b].length - this.rows[a].length);
    if (flags !== this.flags) this.shown = flags && this.rows.map((rows) => rows.filter((row) => flags.mark[row]));
    this.flags = flags;
    const middle = y + this.height / 2 + 1;
    for (const kind of kinds) paint.marks(this.table, this.rows[kind], kind, middle, flags ? 0.2 : 1);
    for (const kind of flags ? kinds : []) paint.marks(this.table, this.shown[kind], kind, middle, 1);
  }

  at(time, perPixel) {
    const distance = (row) => Math.abs(this.table.time[row] - time);
    const near = this.rows.flatMap((rows) => {
      const next = firstWhere(0, rows.length, (i) => this.table.time[rows[i]] >= time);
      return [rows[next - 1], rows[next]].filter((row) => distance(row) <= perPixel * MARK_SIZE);
    });
    return found("mark", near.sort((a, b) => distance(a) - distance(b))[0]);
  }
}

function drawSlices(paint, trace, set, y, height, flags) {
  const { goroutine } = trace.slices;
  paint.intervals(set, y, height, {
    colour: (row) => colourOf(trace, goroutine[row]),
    labels: (row) => [trace.label(goroutine[row]), trace.tag(goroutine[row])],
    flags: flags?.slice,
  });
}

/** What a P or a thread spent its time on: goroutines, and over those the runtime's own work. */
class Occupation {
  constructor(trace, slices, spansOfKind) {
    this.trace = trace;
    this.slices = trace.intervals(trace.slices, slices);
    this.spans = trace.words.spans.map((_, kind) => trace.intervals(trace.spans, spansOfKind(kind)));
    this.empty = [this.slices, ...this.spans].every((set) => set.size === 0);
  }

  draw(paint, y, height, flags) {
    drawSlices(paint, this.trace, this.slices, y, height, flags);
    for (let kind = this.spans.length - 1; kind >= 0; kind--) {
      const colour = () => paint.colour(SPAN_COLOURS[kind]);
      paint.intervals(this.spans[kind], y, height, {
        colour,
        labels: () => [this.trace.words.spans[kind]],
        flags: flags?.span,
      });
    }
  }

  at(time, slack) {
    const spans = this.spans.map((set) => found("span", set.rowNear(time, slack)));
    return spans.find(Boolean) ?? found("slice", this.slices.rowNear(time, slack));
  }
}

class ProcessorLane {
  height = 23;

  constructor(trace, p) {
    Object.assign(this, { trace, p, label: `P${p}` });
    this.occupation = new Occupation(trace, trace.slicesOnP(p), (kind) => trace.spansOnP(p, kind));
    this.absent = stretches(trace, trace.procs, (count) => count <= p);
  }

  draw(paint, y, flags) {
    paint.intervals(this.absent, y + 2, this.height - 3, {
      colour: () => paint.colour("absent"),
      labels: (row) => [`GOMAXPROCS is ${this.trace.procs.value[row]}`],
      ink: paint.colour("faint"),
    });
    this.occupation.draw(paint, y + 2, this.height - 3, flags);
  }

  at(time, perPixel) {
    return this.occupation.at(time, 0) ?? this.occupation.at(time, SLACK * perPixel);
  }

  shows({ kind, row }) {
    return (kind === "slice" || kind === "span") && this.trace[TABLES[kind]].p[row] === this.p;
  }
}

/** Stands for lanes that would be empty, or that do not fit. */
class RemarkLane {
  height = 20;
  minor = true;

  constructor(label, remark) {
    Object.assign(this, { label, remark });
  }

  draw(paint, y) {
    paint.text(this.remark, paint.colour("faint"), paint.left, y + this.height / 2);
  }

  at() {
    return undefined;
  }

  shows() {
    return false;
  }
}

/** A thread's state is a band along the bottom, and as tall as the lane where it runs nothing. */
class ThreadLane {
  height = 22;

  constructor(trace, thread) {
    const { name, had, wanted } = trace.threads[thread];
    Object.assign(this, { trace, thread, label: name });
    if (had >= 0 && wanted >= 1e6) this.scale = `${Math.round((100 * had) / wanted)}% on a core`;
    const spans = trace.onThread.spans(thread);
    this.occupation = new Occupation(trace, trace.onThread.slices(thread), (kind) =>
      spans.filter((row) => trace.spans.kind[row] === kind),
    );
    // One kind is drawn at a time, or a short sleep would lend its colour to a whole column of pixels.
    const stints = trace.onThread.stints(thread);
    this.stints = trace.words.stints.map((_, kind) =>
      trace.intervals(
        trace.stints,
        stints.filter((row) => trace.stints.kind[row] === kind),
      ),
    );
  }

  draw(paint, y, flags) {
    for (const kind of STINTS_BY_PROMINENCE.toReversed()) {
      const colour = () => paint.colour(STINT_COLOURS[kind]);
      const labels = kind === HOLDING ? undefined : () => [this.trace.words.stints[kind]];
      paint.intervals(this.stints[kind], y + 2, this.height - 3, {
        colour,
        labels,
        ink: paint.colour("text"),
        flags: flags?.stint,
      });
    }
    this.occupation.draw(paint, y + 2, this.height - 6, flags);
  }

  at(time, perPixel) {
    const stintNear = (kind, slack) => found("stint", this.stints[kind].rowNear(time, slack));
    const brief = (kind) => (kind === SPINNING || kind === MONITORING ? SLACK * perPixel : 0);
    return (
      this.occupation.at(time, 0) ?? STINTS_BY_PROMINENCE.map((kind) => stintNear(kind, brief(kind))).find(Boolean)
    );
  }

  shows({ kind, row }) {
    return ["slice", "span", "stint"].includes(kind) && this.trace[TABLES[kind]].thread[row] === this.thread;
  }
}

/** Tasks or regions that do not overlap. */
class RegionLane {
  height = 18;

  constructor(trace, rows, label) {
    Object.assign(this, { trace, label, regions: trace.intervals(trace.regions, rows), rows: new Set(rows) });
  }

  draw(paint, y, flags) {
    const { regions, texts } = this.trace;
    paint.intervals(this.regions, y + 2, this.height - 3, {
      colour: (row) => colourOf(this.trace, regions.goroutine[row]),
      labels: (row) => [texts[regions.text[row]]],
      flags: flags?.region,
    });
  }

  at(time, perPixel) {
    return found("region", this.regions.rowNear(time, SLACK * perPixel));
  }

  shows({ kind, row }) {
    return kind === "region" && this.rows.has(row);
  }
}

class CollectorLane {
  height = 24;
  label = "Collector";

  constructor(trace) {
    this.trace = trace;
    this.phases = stretches(trace, trace.phase, (phase) => phase !== 0);
    this.pauses = trace.intervals(trace.spans, trace.spansOfKind(PAUSE));
  }

  draw(paint, y, flags) {
    const name = (row) => this.trace.words.phases[this.trace.phase.value[row]];
    const style = { colour: (row) => paint.colour(name(row)), labels: (row) => [name(row)], ink: paint.colour("text") };
    paint.intervals(this.phases, y + 5, this.height - 8, { ...style, flags: flags?.phase });
    paint.intervals(this.pauses, y + 2, this.height - 3, { colour: () => paint.colour("pause"), flags: flags?.span });
  }

  at(time, perPixel) {
    return found("span", this.pauses.rowNear(time, SLACK * perPixel)) ?? found("phase", this.phases.rowNear(time, 0));
  }

  shows({ kind, row }) {
    return kind === "phase" || (kind === "span" && this.trace.spans.kind[row] === PAUSE);
  }
}

class GoroutineLane {
  static HEIGHT = 18;
  height = GoroutineLane.HEIGHT;
  minor = true;

  constructor(trace, goroutine) {
    Object.assign(this, { trace, goroutine, label: trace.label(goroutine) });
    const rows = trace.slicesOf(goroutine);
    const { start, end } = trace.slices;
    this.slices = trace.intervals(trace.slices, rows);
    this.ready = new Intervals(
      rows,
      (row) => trace.readyAt(row),
      (row) => start[row],
    );
    const waits = rows.filter((row) => trace.stopOf(row).waitsFor);
    this.waiting = new Intervals(
      waits,
      (row) => end[row],
      (row) => trace.waitEnd(row),
    );
  }

  draw(paint, y, flags) {
    const { trace, goroutine } = this;
    paint.intervals(this.waiting, y + 2, this.height - 4, {
      colour: () => paint.colour("waiting"),
      labels: (row) => [trace.stopOf(row).text, "waits"],
      ink: paint.colour("text"),
      flags: flags?.slice,
    });
    paint.intervals(this.ready, y + 7, 4, { colour: () => paint.colour("ready") });
    const readyAtEnd = trace.goroutines.readyAtEnd[goroutine];
    if (readyAtEnd >= 0)
      paint.box(paint.colour("ready"), paint.x(readyAtEnd), y + 7, paint.x(trace.to) - paint.x(readyAtEnd), 4);
    drawSlices(paint, trace, this.slices, y + 1, this.height - 2, flags);
  }

  at(time, perPixel) {
    const row =
      this.slices.rowNear(time, SLACK * perPixel) ?? this.waiting.rowNear(time, 0) ?? this.ready.rowNear(time, 0);
    return found("slice", row);
  }
}

/** Each goes into the first lane that is free when it begins. */
function regionLanes(trace, kind, label) {
  const { start, end } = trace.regions;
  const rows = everyRow(trace.regions).filter((row) => trace.regions.kind[row] === kind);
  const lanes = [];
  let leftOut = 0;
  for (const row of rows.sort((a, b) => start[a] - start[b] || end[b] - end[a])) {
    const free = lanes.find((lane) => end[lane.at(-1)] <= start[row]);
    if (free) free.push(row);
    else if (lanes.length < MOST_REGION_LANES) lanes.push([row]);
    else leftOut++;
  }
  const remark = new RemarkLane("", `${formatShort(leftOut)} more overlap these, and a search finds them`);
  return [
    ...lanes.map((lane, i) => new RegionLane(trace, lane, i === 0 ? label : "")),
    ...(leftOut > 0 ? [remark] : []),
  ];
}

/** A thread's lane, under the signals that it sent and the Ps that it took. */
function lanesOfThread(trace, thread) {
  const rows = trace.onThread.marks(thread);
  const marks = new MarkLane(trace, [SIGNAL, HAND_OFF], (kind) => rows.filter((row) => trace.marks.kind[row] === kind));
  return [marks, new ThreadLane(trace, thread)];
}

/** The threads, other than sysmon, of which the timeline has anything. */
function workerThreads(trace) {
  return [...trace.threads.keys()].filter(
    (id) => trace.threads[id].name !== "sysmon" && trace.onThread.stints(id).length > 0,
  );
}

/** Such as "P1, P4 to P7". */
function listPs(numbers) {
  const starts = numbers.filter((p, i) => numbers[i - 1] !== p - 1);
  const ends = numbers.filter((p, i) => numbers[i + 1] !== p + 1);
  return starts.map((p, i) => (p === ends[i] ? `P${p}` : `P${p} to P${ends[i]}`)).join(", ");
}

/** All the lanes but the goroutines'. One that `opens` a group has a rule above it. */
function fixedLanes(trace, withThreads) {
  const queue = (label, series, height) =>
    new GraphLane({
      label,
      height,
      series,
      colour: "ready",
      minor: label === "queue",
      describe: (value) => `${formatCount(value, "goroutine")} ready to run`,
    });
  const existing = new GraphLane({
    label: "Goroutines",
    height: 28,
    series: trace.existing,
    colour: "existing",
    describe: (value) => `${formatCount(value, "goroutine")} in existence`,
  });
  const running = new GraphLane({
    label: "Running",
    height: 28,
    series: trace.running,
    colour: "graph",
    describe: (value, time) => `${formatCount(value, "goroutine")} on ${formatCount(trace.procs.at(time), "P")}`,
  });
  const heap = new GraphLane({
    label: "Heap",
    height: trace.phase.size > 0 ? 64 : 28,
    series: trace.heap,
    limit: trace.goal,
    ceiling: Math.max(trace.heap.most, Math.min(trace.goal.most, 2 * trace.heap.most)),
    colour: "heap",
    format: formatBytes,
    describe: (value, time) =>
      `${formatBytes(value)} in use${trace.goal.at(time) > 0 ? `; the goal is ${formatBytes(trace.goal.at(time))}` : ""}`,
  });
  heap.scale ||= "tiny";
  const resident = new GraphLane({
    label: "resident",
    height: 32,
    series: trace.resident,
    colour: "existing",
    minor: true,
    format: formatBytes,
    describe: (value) => `The heap has ${formatBytes(value)} from the system, in use or free`,
  });
  const ofKind = (kind, label) => new MarkLane(trace, [kind], trace.marksOfKind, label);
  const releases = ofKind(RELEASE, "Scavenger");
  const marksOn = (p) =>
    new MarkLane(trace, [STEAL, PREEMPTION, HAND_OFF, NETPOLL, CRASH], (kind) => trace.marksOnP(p, kind));
  const idle = [];
  const lanesOfP = (series, p) => {
    const [marks, processor] = [marksOn(p), new ProcessorLane(trace, p)];
    if (!marks.empty || series.most > 0 || !processor.occupation.empty)
      return [marks, processor, queue("queue", series, series.most > 1 && trace.pCount <= 4 ? 27 : 15)];
    idle.push(p);
    return [];
  };
  const ps = trace.queues.map(lanesOfP);
  const unlessEmpty = (lanes) => lanes.filter((lane) => !lane.empty);
  const threadLanes = (threads) => unlessEmpty(threads.flatMap((thread) => lanesOfThread(trace, thread)));
  const groups = [
    [existing, running],
    unlessEmpty([...regionLanes(trace, 0, "Tasks"), ...regionLanes(trace, 1, "Regions"), ofKind(LOG, "Log")]),
    ...ps,
    idle.length > 0 ? [new RemarkLane(formatCount(idle.length, "idle P"), `${listPs(idle)} ran nothing`)] : [],
    [...unlessEmpty([marksOn(trace.pCount)]), queue("Global queue", trace.globalQueue, 28)],
    threadLanes(withThreads ? workerThreads(trace) : []),
    threadLanes([...trace.threads.keys()].filter((id) => trace.threads[id].name === "sysmon")),
    [new CollectorLane(trace), heap],
    releases.empty ? [] : [releases, resident],
  ].filter((group) => group.length > 0);
  for (const group of groups) group[0].opens = true;
  return groups.flat();
}
