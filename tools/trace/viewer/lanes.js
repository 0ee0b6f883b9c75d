// The rows of the timeline. Each has a height and a label, draws itself, and can tell what is at a point.
//
// Drawing takes time in proportion to the pixels, not the events: all that falls into one column of pixels is found
// by binary search and drawn as one bar.

const GOROUTINE_COLOURS = [
  "#7db3f0",
  "#f4a871",
  "#86cf9b",
  "#ee93ad",
  "#72cfd4",
  "#d9c76a",
  "#c9a58b",
  "#b5d46f",
  "#a9b4f5",
];
const SPAN_COLOURS = ["pause", "marking", "marking", "syscall"];
const MARK_COLOURS = ["steal", "preemption", "hand-off", "netpoll"];
const PAUSE = 0;
const MARK_SIZE = 9;
const SLACK = 3; // How many pixels a click may miss by.

function colourOf(trace, goroutine) {
  return GOROUTINE_COLOURS[trace.goroutines.number[goroutine] % GOROUTINE_COLOURS.length] ?? GOROUTINE_COLOURS[0];
}

/** A diamond, a triangle, a square or a disc, so that marks differ in more than colour. */
function drawMark(context, kind, x, y) {
  const r = MARK_SIZE / 2;
  const corners = [
    [0, -r, r, 0, 0, r, -r, 0],
    [-r, 1 - r, r, 1 - r, 0, r],
    [1 - r, 1 - r, r - 1, 1 - r, r - 1, r - 1, 1 - r, r - 1],
  ][kind];
  context.beginPath();
  if (!corners) context.arc(x, y, r - 0.5, 0, 2 * Math.PI);
  for (let i = 0; i < corners?.length; i += 2) context.lineTo(x + corners[i], y + corners[i + 1]);
  context.fill();
}

/** Draws between two times, across the pixels from `left` to `right`. */
class Painter {
  constructor(context, colour, view, left, right) {
    Object.assign(this, { context, colour, left, right, from: view.from, to: view.to });
    this.perPixel = (view.to - view.from) / (right - left);
  }

  x(time) {
    return Math.max(this.left - 2, Math.min(this.left + (time - this.from) / this.perPixel, this.right + 2));
  }

  time(x) {
    return this.from + (x - this.left) * this.perPixel;
  }

  box(colour, x, y, width, height, alpha = 1) {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
    this.context.globalAlpha = 1;
  }

  /** Shortens the text to fit, if enough of it would be left. */
  text(text, colour, x, y, room = Infinity, align = "left") {
    const width = this.context.measureText(text).width;
    const fits = Math.floor((text.length * room) / width) - 2;
    if (width > room && fits < 12) return false;
    this.context.fillStyle = colour;
    this.context.textAlign = align;
    this.context.fillText(width > room ? `${text.slice(0, fits)}…` : text, x, y);
    return true;
  }

  /** `flags`, if given, are the rows to show in full strength. `labels` gives texts to try, longest first. */
  intervals(set, y, height, { colour, labels, ink = "#14181f", flags }) {
    for (let i = set.firstEndingAfter(this.from); i < set.size && set.start[i] <= this.to; ) {
      const x = this.x(set.start[i]);
      const width = this.x(set.end[i]) - x;
      if (width >= 1.5) {
        const row = set.rows[i++];
        const dim = flags && !flags[row];
        this.box(colour(row), x, y, width > 5 ? width - 1 : width, height, dim ? 0.15 : 1);
        if (width > 20 && labels && !dim) {
          labels(row).some((text) => this.text(text, ink, Math.max(x, this.left) + 3, y + height / 2, width - 6));
        }
        continue;
      }
      // One bar stands for all that end in this column. It is paler the more of the column is empty.
      const column = Math.floor(x + width);
      const limit = set.firstEndingAfter(this.time(column + 1), i + 1);
      const filled = Math.min((set.before[limit] - set.before[i]) / this.perPixel, 1);
      const shown = flags ? set.firstFlagged(flags, i, limit) : i;
      const alone = limit === set.size || this.x(set.start[limit]) > column + 2;
      const alpha = shown < 0 ? 0.15 : flags || alone ? 1 : 0.45 + 0.55 * filled;
      const start = Math.min(Math.floor(x), column);
      this.box(colour(set.rows[Math.max(shown, i)]), start, y, column - start + (alone ? 2 : 1), height, alpha);
      i = limit;
    }
  }

  marks(table, rows, kind, y) {
    this.context.fillStyle = this.colour(MARK_COLOURS[kind]);
    const firstAfter = (time, low) => firstWhere(low, rows.length, (i) => table.time[rows[i]] >= time);
    for (let i = firstAfter(this.from, 0); i < rows.length && table.time[rows[i]] <= this.to; ) {
      const x = this.x(table.time[rows[i]]);
      drawMark(this.context, kind, x, y);
      i = firstAfter(this.time(x + MARK_SIZE + 1), i + 1);
    }
  }

  /** Each column shows the highest value in it. `line` draws only the top edge. */
  graph(series, y, height, ceiling, colour, line = false) {
    let start = this.left;
    let value = 0;
    for (let x = this.left; x <= this.right; x++) {
      const next = x < this.right ? series.mostBetween(this.time(x), this.time(x + 1)) : -1;
      if (next === value) continue;
      const size = Math.max(Math.round((height * value) / ceiling), 1);
      if (value > 0 && value <= ceiling) this.box(colour, start, y + height - size, x - start, line ? 1 : size);
      [start, value] = [x, next];
    }
  }
}

/** The stretches in which a series has a value that passes the test. Their rows are the series' own. */
function stretches(trace, series, test) {
  const rows = Uint32Array.from(series.value.keys()).filter((row) => test(series.value[row]));
  return new Intervals(
    rows,
    (row) => series.time[row],
    (row) => series.time[row + 1] ?? trace.to,
  );
}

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
}

class MarkLane {
  height = MARK_SIZE + 2;

  constructor(trace, p) {
    this.table = trace.marks;
    this.marksOf = p;
    this.rows = trace.words.marks.map((_, kind) => trace.marksOnP(p, kind));
    this.empty = this.rows.every((rows) => rows.length === 0);
  }

  draw(paint, y) {
    // The commonest go first, so as not to hide the others.
    const kinds = [...this.rows.keys()].sort((a, b) => this.rows[b].length - this.rows[a].length);
    for (const kind of kinds) paint.marks(this.table, this.rows[kind], kind, y + this.height / 2 + 1);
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
    flags,
  });
}

class ProcessorLane {
  height = 23;

  constructor(trace, p) {
    Object.assign(this, { trace, p, label: `P${p}` });
    this.slices = trace.intervals(trace.slices, trace.slicesOnP(p));
    this.spans = trace.words.spans.map((_, kind) => trace.intervals(trace.spans, trace.spansOnP(p, kind)));
    this.absent = stretches(trace, trace.procs, (count) => count <= p);
  }

  draw(paint, y, flags) {
    const height = this.height - 3;
    paint.intervals(this.absent, y + 2, height, {
      colour: () => paint.colour("absent"),
      labels: (row) => [`GOMAXPROCS is ${this.trace.procs.value[row]}`],
      ink: paint.colour("faint"),
    });
    drawSlices(paint, this.trace, this.slices, y + 2, height, flags);
    for (let kind = this.spans.length - 1; kind >= 0 && !flags; kind--) {
      const colour = () => paint.colour(SPAN_COLOURS[kind]);
      paint.intervals(this.spans[kind], y + 2, height, { colour, labels: () => [this.trace.words.spans[kind]] });
    }
  }

  at(time, perPixel) {
    for (const slack of [0, SLACK * perPixel]) {
      const spans = this.spans.map((set) => found("span", set.rowNear(time, slack)));
      const thing = spans.find(Boolean) ?? found("slice", this.slices.rowNear(time, slack));
      if (thing) return thing;
    }
    return undefined;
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

  draw(paint, y) {
    const name = (row) => this.trace.words.phases[this.trace.phase.value[row]];
    const style = { colour: (row) => paint.colour(name(row)), labels: (row) => [name(row)], ink: paint.colour("text") };
    paint.intervals(this.phases, y + 5, this.height - 8, style);
    paint.intervals(this.pauses, y + 2, this.height - 3, { colour: () => paint.colour("pause") });
  }

  at(time, perPixel) {
    return found("span", this.pauses.rowNear(time, SLACK * perPixel)) ?? found("phase", this.phases.rowNear(time, 0));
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
      flags,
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

/** All the lanes but the goroutines'. One that `opens` a group has a rule above it. */
function fixedLanes(trace) {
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
  const lanesOfP = (series, p) => {
    const [marks, processor] = [new MarkLane(trace, p), new ProcessorLane(trace, p)];
    const unused = marks.empty && series.most === 0 && processor.slices.size === 0;
    return unused
      ? [processor]
      : [marks, processor, queue("queue", series, series.most > 1 && trace.pCount <= 4 ? 27 : 15)];
  };
  const withoutP = new MarkLane(trace, trace.pCount);
  const groups = [
    [existing, running],
    ...trace.queues.map(lanesOfP),
    [...(withoutP.empty ? [] : [withoutP]), queue("Global queue", trace.globalQueue, 28)],
    [new CollectorLane(trace), heap],
  ];
  for (const group of groups) group[0].opens = true;
  return groups.flat();
}
