// Drawing intervals, marks and graphs on the canvas.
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
const MARK_COLOURS = ["steal", "preemption", "hand-off", "netpoll", "signal", "release", "log", "crash"];
const STINT_COLOURS = ["holding", "spinning", "asleep", "watching", "monitoring", "syscall"];
const PAUSE = 0;
const MARK_SIZE = 9;
const SLACK = 3; // How many pixels a click may miss by.

function colourOf(trace, goroutine) {
  return GOROUTINE_COLOURS[trace.goroutines.number[goroutine] % GOROUTINE_COLOURS.length] ?? GOROUTINE_COLOURS[0];
}

/** Each kind has a shape of its own, so that marks differ in more than colour. The one without corners is a disc. */
function drawMark(context, kind, x, y) {
  const r = MARK_SIZE / 2;
  const corners = [
    [0, -r, r, 0, 0, r, -r, 0],
    [-r, 1 - r, r, 1 - r, 0, r],
    [1 - r, 1 - r, r - 1, 1 - r, r - 1, r - 1, 1 - r, r - 1],
    undefined,
    [2, -r, -3, 1, -0.5, 1, -2, r, 3, -1, 0.5, -1],
    [-r, r - 1, r, r - 1, 0, -r],
    [-3, -r, r, -2, -1.5, 1, -1.5, r, -3, r],
    [-r, -r, 0, -1.5, r, -r, 1.5, 0, r, r, 0, 1.5, -r, r, -1.5, 0],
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

  marks(table, rows, kind, y, alpha) {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = this.colour(MARK_COLOURS[kind]);
    const firstAfter = (time, low) => firstWhere(low, rows.length, (i) => table.time[rows[i]] >= time);
    for (let i = firstAfter(this.from, 0); i < rows.length && table.time[rows[i]] <= this.to; ) {
      const x = this.x(table.time[rows[i]]);
      drawMark(this.context, kind, x, y);
      i = firstAfter(this.time(x + MARK_SIZE + 1), i + 1);
    }
    this.context.globalAlpha = 1;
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
