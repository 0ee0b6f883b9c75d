// The canvas: which times and lanes are in view, the ruler, the selection, and the pointer.
// The canvas is only as tall as the window onto the lanes, and stays put while they scroll behind it.

const RULER_HEIGHT = 24;
const SHORTEST_VIEW = 100;
const MOST_GOROUTINE_LANES = 200000; // Browsers limit the height of an element.

class Timeline {
  selection;
  flags; // Of the things that a search has found.
  goroutines = []; // Those that have lanes.

  constructor(trace, scroller, { onSelect, onHover, onDraw }) {
    Object.assign(this, { trace, scroller, onSelect, onHover, onDraw });
    this.canvas = scroller.querySelector("canvas");
    this.view = { from: trace.from, to: trace.to };
    this.showThreads(false);
    this.listen();
  }

  showThreads(wanted) {
    if (wanted === this.withThreads) return;
    this.withThreads = wanted;
    this.lanes = fixedLanes(this.trace, wanted);
    this.fixedHeight = RULER_HEIGHT;
    for (const lane of this.lanes) {
      lane.top = this.fixedHeight;
      this.fixedHeight += lane.height;
    }
    this.showGoroutines(this.goroutines);
  }

  showGoroutines(goroutines) {
    this.goroutines = goroutines.slice(0, MOST_GOROUTINE_LANES);
    this.goroutineLanes = new Map();
    const height = this.fixedHeight + (goroutines.length > 0 ? 6 : 0) + this.goroutines.length * GoroutineLane.HEIGHT;
    this.canvas.parentElement.style.height = `${height}px`;
    this.redraw();
  }

  goroutineLane(index) {
    if (!this.goroutineLanes.has(index)) {
      const lane = new GoroutineLane(this.trace, this.goroutines[index]);
      lane.top = this.fixedHeight + 3 + index * lane.height;
      lane.opens = index === 0;
      this.goroutineLanes.set(index, lane);
    }
    return this.goroutineLanes.get(index);
  }

  /** The lanes that lie between two distances from the top. */
  lanesBetween(top, bottom) {
    const lanes = [...this.lanes];
    const first = Math.max(Math.floor((top - this.fixedHeight - 3) / GoroutineLane.HEIGHT), 0);
    const last = Math.min((bottom - this.fixedHeight) / GoroutineLane.HEIGHT, this.goroutines.length - 1);
    for (let index = first; index <= last; index++) lanes.push(this.goroutineLane(index));
    return lanes.filter((lane) => lane.top <= bottom && lane.top + lane.height > top);
  }

  // ---- The view

  show(from, to) {
    const { trace } = this;
    const length = Math.min(Math.max(to - from, SHORTEST_VIEW), trace.to - trace.from);
    const start = Math.max(trace.from, Math.min((from + to - length) / 2, trace.to - length));
    this.view = { from: start, to: start + length };
    this.redraw();
  }

  zoom(factor, around = this.centre()) {
    const { from, to } = this.view;
    const scale = Math.max(1 / factor, SHORTEST_VIEW / (to - from));
    this.show(around - (around - from) * scale, around + (to - around) * scale);
  }

  /** The selection's middle if that is in view, and otherwise the view's. */
  centre() {
    const { from, to } = this.view;
    const extent = this.selection && this.extentOf(this.selection);
    const middle = extent ? (extent.start + extent.end) / 2 : -1;
    return middle >= from && middle <= to ? middle : (from + to) / 2;
  }

  pan(views) {
    const distance = views * (this.view.to - this.view.from);
    this.show(this.view.from + distance, this.view.to + distance);
  }

  /** The times of a thing, and the lanes that it is in. */
  extentOf(thing) {
    const { trace } = this;
    const { kind, row } = thing;
    const table = trace[TABLES[kind]];
    const lanes = this.lanes.filter((lane) => lane.shows(thing));
    if (kind === "phase") return { start: table.time[row], end: table.time[row + 1] ?? trace.to, lanes };
    if (kind === "mark") return { start: table.time[row], end: table.time[row], lanes };
    if (kind !== "slice") return { start: table.start[row], end: table.end[row], lanes };
    const index = firstWhere(0, this.goroutines.length, (i) => this.goroutines[i] >= table.goroutine[row]);
    const own = this.goroutines[index] === table.goroutine[row] ? [this.goroutineLane(index)] : [];
    // Of a run before the timeline there is only the wait that follows it to see.
    if (table.end[row] < trace.from || table.p[row] === NO_P)
      return { start: table.end[row], end: trace.waitEnd(row), lanes: own };
    return { start: table.start[row], end: table.end[row], lanes: [...lanes, ...own] };
  }

  select(thing) {
    this.selection = thing;
    this.onSelect(thing);
    this.redraw();
  }

  /** Selects a thing and brings it into view. With `closely`, also zooms to it. */
  visit(thing, closely = false) {
    this.select(thing);
    const { start, end, lanes } = this.extentOf(thing);
    const middle = (start + end) / 2;
    const length = this.view.to - this.view.from;
    const near = thing.kind === "mark" ? Math.min(length, 200e3) : Math.max(2 * (end - start), 2 * SHORTEST_VIEW);
    if (closely) this.show(middle - near / 2, middle + near / 2);
    else if (end < this.view.from || start > this.view.to) this.show(middle - length / 2, middle + length / 2);
    const { scrollTop, clientHeight } = this.scroller;
    const inView = (lane) => lane.top >= scrollTop + RULER_HEIGHT && lane.top + lane.height <= scrollTop + clientHeight;
    if (lanes.length > 0 && !lanes.some(inView)) this.scroller.scrollTop = lanes[0].top - clientHeight / 2;
  }

  // ---- Drawing

  redraw() {
    this.pending ??= requestAnimationFrame(() => {
      this.pending = undefined;
      this.draw();
      this.onDraw();
    });
  }

  painter() {
    const style = getComputedStyle(this.canvas);
    const colours = new Map();
    const colour = (name) => colours.get(name) ?? colours.set(name, style.getPropertyValue(`--${name}`)).get(name);
    const width = this.scroller.clientWidth;
    const left = Math.min(this.goroutines.length > 0 ? 190 : 150, Math.round(width / 3));
    return new Painter(this.canvas.getContext("2d"), colour, this.view, left, Math.max(width - 12, left + 1));
  }

  draw() {
    const { canvas, scroller } = this;
    const { clientWidth: width, clientHeight: height, scrollTop } = scroller;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const paint = this.painter();
    const { context, colour, left, right } = paint;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.textBaseline = "middle";
    const font = (style) => {
      context.font = `${style} system-ui, sans-serif`;
    };

    const lanes = this.lanesBetween(scrollTop, scrollTop + height);
    const ticks = this.ticks(paint);
    for (const { x } of ticks) paint.box(colour("rule"), x, 0, 1, height, 0.5);
    for (const lane of lanes) {
      const y = lane.top - scrollTop;
      if (lane.opens) paint.box(colour("rule"), 0, y - (lane.minor ? 3 : 0), width, 1);
      font("11px");
      paint.text(lane.scale ?? "", colour("faint"), left - 8, y + lane.height / 2, Infinity, "right");
      font(lane.minor ? "11px" : "600 12px");
      const ink = colour(lane.minor && !lane.goroutine ? "faint" : "text");
      paint.text(lane.label ?? "", ink, 12, y + lane.height / 2, Math.max(left - 18, 110));
    }

    font("11px");
    context.save();
    context.beginPath();
    context.rect(left - MARK_SIZE / 2, 0, right - left + MARK_SIZE, height);
    context.clip();
    for (const lane of lanes) lane.draw(paint, lane.top - scrollTop, this.flags);
    for (const row of this.trace.marksOfKind(CRASH))
      paint.box(colour("crash"), paint.x(this.trace.marks.time[row]) - 1, 0, 2, height);
    if (this.selection) this.drawSelection(paint, scrollTop);
    context.restore();

    paint.box(colour("band"), 0, 0, width, RULER_HEIGHT);
    for (const { x, text } of ticks) {
      paint.box(colour("faint"), x, RULER_HEIGHT - 5, 1, 5);
      if (x + context.measureText(text).width / 2 < width) paint.text(text, colour("faint"), x, 10, Infinity, "center");
    }
    paint.text(`${formatTime(paint.to - paint.from)} in view`, colour("text"), 12, RULER_HEIGHT / 2);
  }

  /** Round times about a hundred pixels apart, with as many digits as tell them apart. */
  ticks(paint) {
    const rough = 100 * paint.perPixel;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = Math.max([1, 2, 5, 10].find((multiple) => multiple * power >= rough) * power, 1);
    const ticks = [];
    for (let time = Math.ceil(paint.from / step) * step; time <= paint.to; time += step) {
      ticks.push({ x: Math.round(paint.x(time)), text: formatTime(time, 15) });
    }
    return ticks;
  }

  /** An outline, and a line from whatever brought it about, or to the thread that it befell. */
  drawSelection(paint, scrollTop) {
    const { context } = paint;
    const { selection } = this;
    const { start, end, lanes } = this.extentOf(selection);
    const margin = selection.kind === "mark" ? MARK_SIZE / 2 + 2 : 1;
    const x = paint.x(start) - margin;
    context.strokeStyle = context.fillStyle = paint.colour("text");
    context.lineWidth = 2;
    for (const lane of lanes) context.strokeRect(x, lane.top - scrollTop, paint.x(end) + margin - x, lane.height);

    const source = this.sourceOf(selection);
    if (!source) return;
    context.lineWidth = 1.5;
    lanes.forEach((lane, i) => {
      const from =
        source.lanes.find((other) => other.constructor === lane.constructor) ??
        (selection.kind === "mark" && source.lanes[i]);
      if (!from || source.time < paint.from) return;
      // Within one lane it arches over the top, and so keeps clear of the labels.
      const x0 = paint.x(source.time);
      const y0 = from.top + (from.top < lane.top ? from.height - 2 : 2) - scrollTop;
      const y1 = from === lane ? y0 : lane.top + lane.height / 2 - scrollTop;
      context.beginPath();
      context.arc(x0, y0, 2.5, 0, 2 * Math.PI);
      context.fill();
      context.moveTo(x0, y0);
      if (from === lane) context.quadraticCurveTo((x0 + x) / 2, y1 - 18, x, y1);
      else context.quadraticCurveTo(x0, y1, x, y1);
      context.stroke();
    });
  }

  sourceOf({ kind, row }) {
    const { trace } = this;
    if (kind === "mark" && [STEAL, SIGNAL, HAND_OFF].includes(trace.marks.kind[row])) {
      const field = trace.marks.kind[row] === STEAL ? "p" : "thread";
      const lane = this.lanes.find((lane) => lane[field] === trace.marks.victim[row]);
      return { time: trace.marks.time[row], lanes: lane ? [lane, lane] : [] };
    }
    const waker = kind === "slice" ? wakingSlice(trace, row) : undefined;
    return waker === undefined
      ? undefined
      : { time: trace.readyAt(row), lanes: this.extentOf(found(kind, waker)).lanes };
  }

  // ---- The pointer

  thingAt({ offsetX: x, offsetY: y }) {
    const paint = this.painter();
    const [lane] = y < RULER_HEIGHT ? [] : this.lanesBetween(y + this.scroller.scrollTop, y + this.scroller.scrollTop);
    if (x >= paint.left - SLACK) return lane?.at(paint.time(x), paint.perPixel);
    return lane?.goroutine ? found("slice", lane.slices.rows[0]) : undefined;
  }

  listen() {
    const { canvas, scroller } = this;
    const selectable = (thing) => (thing?.kind === "value" ? undefined : thing);
    let drag;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      drag = { x: event.clientX, y: event.clientY, view: this.view, scrollTop: scroller.scrollTop, moved: false };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      const thing = drag ? undefined : this.thingAt(event);
      canvas.style.cursor = drag?.moved ? "grabbing" : selectable(thing) ? "pointer" : "grab";
      this.onHover(thing, event);
      if (!drag) return;
      const [across, down] = [drag.x - event.clientX, drag.y - event.clientY];
      drag.moved ||= Math.hypot(across, down) > SLACK;
      if (!drag.moved) return;
      const distance = across * this.painter().perPixel;
      this.show(drag.view.from + distance, drag.view.to + distance);
      scroller.scrollTop = drag.scrollTop + down;
    });
    canvas.addEventListener("pointerup", (event) => {
      if (drag && !drag.moved) this.select(selectable(this.thingAt(event)));
    });
    canvas.addEventListener("lostpointercapture", () => {
      drag = undefined;
    });
    canvas.addEventListener("pointerleave", (event) => this.onHover(undefined, event));
    canvas.addEventListener("dblclick", () => this.selection && this.visit(this.selection, true));
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    scroller.addEventListener("scroll", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(scroller);
  }

  /** Over the labels the wheel scrolls as usual, and so it does once the whole run is in view. */
  turnWheel(event) {
    const paint = this.painter();
    const unit = event.deltaMode === 0 ? 1 : 30;
    const [across, down] = event.shiftKey ? [event.deltaX + event.deltaY, 0] : [event.deltaX, event.deltaY];
    const sideways = Math.abs(across) > Math.abs(down);
    const all = this.view.from <= this.trace.from && this.view.to >= this.trace.to;
    if (event.offsetX < paint.left || (all && down > 0 && !sideways && !event.ctrlKey)) return;
    event.preventDefault();
    this.onHover(undefined, event);
    if (sideways) this.pan((across * unit) / (paint.right - paint.left));
    else this.zoom(2 ** ((-down * unit) / (event.ctrlKey ? 80 : 200)), paint.time(event.offsetX));
  }
}

/** The slice in which another goroutine started or woke this one, or undefined. */
function wakingSlice(trace, slice) {
  const rows = trace.slicesOf(trace.slices.waker[slice]);
  const time = trace.readyAt(slice);
  const waking = rows[firstWhere(0, rows.length, (i) => trace.slices.start[rows[i]] > time) - 1];
  // Outside the timeline, most of a goroutine's slices are missing.
  return (time >= trace.from && time <= trace.to) || trace.slices.end[waking] >= time ? waking : undefined;
}
