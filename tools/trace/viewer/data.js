// The trace, as page.cpp wrote it: tables of columns, with times in nanoseconds. Rows are known by their index.

const NO_P = 1024;
// The table of each kind of thing that can be selected. A thing is its kind and its row there.
const TABLES = { slice: "slices", span: "spans", mark: "marks", phase: "phase", stint: "stints", region: "regions" };
const [STEAL, PREEMPTION, HAND_OFF, NETPOLL, SIGNAL, RELEASE, LOG, CRASH] = Array(8).keys(); // The kinds of marks.
const [HOLDING, SPINNING, ASLEEP, WATCHING, MONITORING, IN_KERNEL] = Array(6).keys(); // Those of stints.

/** The first index in [low, high) for which `test` holds, given that it then holds for the rest. */
function firstWhere(low, high, test) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Sorts the rows 0 to count - 1 into groups. The result gives a group's rows, in order. */
function groupRows(count, groups, groupOf) {
  const starts = new Uint32Array(groups + 2);
  for (let row = 0; row < count; row++) starts[groupOf(row) + 2]++;
  for (let group = 2; group < starts.length; group++) starts[group] += starts[group - 1];
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[starts[groupOf(row) + 1]++] = row;
  return (group) => rows.subarray(starts[group], starts[group + 1]);
}

function formatTime(time, digits = 3) {
  const [unit, size] = time >= 1e9 ? ["s", 1e9] : time >= 1e6 ? ["ms", 1e6] : time >= 1e3 ? ["µs", 1e3] : ["ns", 1];
  return time === 0 ? "0" : `${Number((time / size).toPrecision(digits))}\u00a0${unit}`;
}

function formatBytes(bytes) {
  const [unit, size] = bytes >= 2 ** 30 ? ["GB", 2 ** 30] : bytes >= 2 ** 20 ? ["MB", 2 ** 20] : ["KB", 2 ** 10];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

function formatShort(count) {
  return count.toLocaleString("en", { notation: "compact" });
}

function formatCount(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** Adds up a table's steps to give its times. */
function unpack(table) {
  table.time = Float64Array.from(table.step);
  table.size = table.time.length;
  for (let row = 1; row < table.size; row++) table.time[row] += table.time[row - 1];
  if (table.length) {
    table.end = table.time;
    table.start = table.end.map((end, row) => end - table.length[row]);
  }
  table.step = null;
  return table;
}

/** A value that changes in steps. */
class Series {
  static BLOCK = 128;

  constructor(table) {
    Object.assign(this, unpack(table));
    this.blockMost = new Float64Array(Math.ceil(this.size / Series.BLOCK));
    this.value.forEach((value, row) => {
      const block = Math.floor(row / Series.BLOCK);
      this.blockMost[block] = Math.max(this.blockMost[block], value);
    });
    this.most = this.blockMost.reduce((a, b) => Math.max(a, b), 0);
  }

  rowAt(time) {
    return firstWhere(0, this.size, (row) => this.time[row] > time) - 1;
  }

  at(time) {
    return this.value[this.rowAt(time)] ?? 0;
  }

  mostBetween(from, to) {
    let most = 0;
    const last = this.rowAt(to);
    for (let row = Math.max(this.rowAt(from), 0); row <= last; ) {
      const wholeBlock = row % Series.BLOCK === 0 && row + Series.BLOCK <= last;
      most = Math.max(most, wholeBlock ? this.blockMost[row / Series.BLOCK] : this.value[row]);
      row += wholeBlock ? Series.BLOCK : 1;
    }
    return most;
  }
}

/** Stretches of time that do not overlap, in order. Each stands for a row of some table. */
class Intervals {
  constructor(rows, startOf, endOf) {
    this.rows = rows;
    this.size = rows.length;
    this.start = new Float64Array(this.size);
    this.end = new Float64Array(this.size);
    this.before = new Float64Array(this.size + 1); // The length of all the earlier ones.
    for (let i = 0; i < this.size; i++) {
      this.start[i] = startOf(rows[i]);
      this.end[i] = endOf(rows[i]);
      this.before[i + 1] = this.before[i] + this.end[i] - this.start[i];
    }
  }

  firstEndingAfter(time, low = 0) {
    return firstWhere(low, this.size, (i) => this.end[i] >= time);
  }

  /** The row at `time`, or else the nearest within `slack`, or else undefined. */
  rowNear(time, slack) {
    const next = this.firstEndingAfter(time);
    const ahead = next < this.size ? this.start[next] - time : Infinity;
    const behind = next > 0 ? time - this.end[next - 1] : Infinity;
    return Math.min(ahead, behind) > slack ? undefined : this.rows[ahead <= behind ? next : next - 1];
  }

  /** Which of the intervals from `first` up to `limit` is the first whose row is flagged, or -1. */
  firstFlagged(flags, first, limit) {
    if (this.flags !== flags) {
      this.flags = flags;
      this.nextFlagged = new Uint32Array(this.size + 1).fill(this.size);
      for (let i = this.size - 1; i >= 0; i--) this.nextFlagged[i] = flags[this.rows[i]] ? i : this.nextFlagged[i + 1];
    }
    return this.nextFlagged[first] < limit ? this.nextFlagged[first] : -1;
  }
}

class Trace {
  static async load(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Trace(await new Response(json).json());
  }

  constructor(data) {
    Object.assign(this, data);
    const { slices, spans, marks, stints, goroutines, words } = this;
    [slices, spans, marks, stints, this.regions, goroutines].forEach(unpack);
    for (const name of ["globalQueue", "existing", "running", "procs", "phase", "heap", "goal", "resident"])
      this[name] = new Series(data[name]);
    this.queues = data.queues.map((queue) => new Series(queue));
    this.to = Math.max(this.to, this.from + 1);

    this.pCount = this.queues.length;
    const lane = (p) => Math.min(p, this.pCount); // One more lane has what happens without a P.
    const byLaneAndKind = (table, kinds) => {
      const rows = groupRows(table.size, (this.pCount + 1) * kinds, (i) => lane(table.p[i]) * kinds + table.kind[i]);
      return (p, kind) => rows(p * kinds + kind);
    };
    this.slicesOnP = groupRows(slices.size, this.pCount + 1, (row) => lane(slices.p[row]));
    this.slicesOf = groupRows(slices.size, goroutines.size, (row) => slices.goroutine[row]);
    this.spansOnP = byLaneAndKind(spans, words.spans.length);
    this.spansOfKind = groupRows(spans.size, words.spans.length, (row) => spans.kind[row]);
    this.marksOnP = byLaneAndKind(marks, words.marks.length);
    this.marksOfKind = groupRows(marks.size, words.marks.length, (row) => marks.kind[row]);
    const byThread = (table) => groupRows(table.size, this.threads.length, (row) => table.thread[row]);
    this.onThread = {
      slices: byThread(slices),
      spans: byThread(spans),
      stints: byThread(stints),
      marks: byThread(marks),
    };
  }

  intervals(table, rows) {
    return new Intervals(
      rows,
      (row) => table.start[row],
      (row) => table.end[row],
    );
  }

  tag(goroutine) {
    return `g${this.goroutines.number[goroutine]}`;
  }

  label(goroutine) {
    return `${this.tag(goroutine)} ${this.goroutines.names[this.goroutines.name[goroutine]]}`;
  }

  stopOf(slice) {
    return this.words.stops[this.slices.stop[slice]];
  }

  readyAt(slice) {
    return this.slices.start[slice] - this.slices.delay[slice];
  }

  /** The same goroutine's slice so many turns later, or undefined. */
  neighbour(slice, turns) {
    const rows = this.slicesOf(this.slices.goroutine[slice]);
    return rows[firstWhere(0, rows.length, (i) => rows[i] >= slice) + turns];
  }

  /** The goroutine's last slice of the whole run, or undefined if the timeline lacks that. */
  lastSlice(goroutine) {
    const slice = this.slicesOf(goroutine).at(-1);
    const isLast = this.to >= this.end || this.slices.end[slice] === this.goroutines.lastChange[goroutine];
    return isLast ? slice : undefined;
  }

  /** The case of a select that woke the slice's goroutine, or undefined. Cases are numbered from 1. */
  choiceOf(slice) {
    const packed = this.slices.choice[slice];
    const [number, count] = [Math.floor(packed / 4) % 2 ** 16, Math.floor(packed / 2 ** 18)];
    return number === 0 ? undefined : { number, count, sends: packed % 2 === 1, closed: packed % 4 >= 2 };
  }

  /** When the wait that follows a slice ends, or else the timeline does. */
  waitEnd(slice) {
    const end = this.slices.end[slice];
    if (!this.stopOf(slice).waitsFor) return end;
    const next = this.neighbour(slice, 1);
    const ready = next === undefined ? this.goroutines.readyAtEnd[this.slices.goroutine[slice]] : this.readyAt(next);
    return ready < 0 ? Math.max(this.to, end) : Math.max(Math.min(ready, this.to), end);
  }
}
