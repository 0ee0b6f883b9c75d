// Fills in the verdict, and connects the controls to the timeline.

const SHARE_COLOURS = ["var(--parallel)", "var(--concurrent)", "var(--waiting)"];
const byId = (id) => document.getElementById(id);

class Viewer {
  constructor(trace) {
    this.trace = trace;
    this.details = new Details(trace, (thing, closely) => this.timeline.visit(thing, closely));
    document.querySelector("main").hidden = false;
    this.timeline = new Timeline(trace, byId("scroller"), {
      onSelect: (thing) => this.showDetails(thing),
      onHover: (thing, event) => this.showTooltip(thing, event),
    });
    this.showVerdict();
    this.showStuck();
    this.showLegend();
    this.listen();
  }

  showVerdict() {
    const { trace } = this;
    const { verdict } = trace;
    document.title = `${verdict.title.split(" ran for ")[0]} · mgo trace`;
    for (const id of ["title", "headline", "explanation", "activity"]) byId(id).textContent = verdict[id];
    byId("notes").append(...verdict.notes.map((note) => element("p", { className: "note" }, note)));

    const row = (amount, ...cells) =>
      element(
        "tr",
        {},
        element("td", { className: "amount" }, amount),
        ...cells.map((cell) => element("td", {}, ...cell)),
      );
    const faint = (text) => element("span", { className: "faint" }, text);
    const bar = (share) => element("div", { className: "bar", style: `width: ${100 * share}%` });
    verdict.shares.forEach(({ amount, share, what, detail }, i) => {
      byId("share-bar").append(element("div", { style: `flex: ${share}; background: ${SHARE_COLOURS[i]}` }));
      byId("shares").append(row(amount, [swatch(SHARE_COLOURS[i]), what], [faint(detail)]));
    });
    for (const { amount, share, what } of verdict.reasons) byId("reasons").append(row(amount, [bar(share)], [what]));
    for (const { amount, share, what, detail, site } of verdict.lines) {
      const { lines, line, firstLine } = trace.sites[site];
      const text = lines[line - firstLine]?.trim();
      const source = text ? [element("div", { className: "source" }, element("div", {}, text))] : [];
      byId("lines").append(
        row(amount, [bar(share)], [button(what, () => this.find(what), "link"), faint(` · ${detail}`), ...source]),
      );
    }
    for (const id of ["reasons", "lines"]) byId(id).parentElement.hidden = verdict[id].length === 0;
  }

  showStuck() {
    const { trace } = this;
    const { stuck, stuckTitle } = trace.verdict;
    byId("stuck").hidden = byId("alert").hidden = stuck.length === 0;
    byId("stuck").firstChild.textContent = byId("alert").firstChild.textContent = stuckTitle;
    for (const { who, waitsFor, origin, site, example } of stuck) {
      const started = origin === 0 ? [] : [element("h3", {}, "Started at"), ...sourceAt(trace, origin)];
      const link = button(who, () => this.find(trace.tag(example)), "link");
      byId("stuck").lastChild.append(
        element("div", {}, link, element("h3", {}, `Waits for ${waitsFor}`), ...sourceAt(trace, site), ...started),
      );
    }
  }

  /** Each kind of mark is a button that visits the next one. */
  showLegend() {
    const { trace } = this;
    const marks = trace.words.marks.map((name, kind) => {
      const icon = element("canvas", { width: 24, height: 24 });
      const context = icon.getContext("2d");
      context.scale(2, 2);
      context.fillStyle = getComputedStyle(document.body).getPropertyValue(`--${MARK_COLOURS[kind]}`);
      drawMark(context, kind, 6, 6);
      const rows = trace.marksOfKind(kind);
      const entry = button(
        formatCount(rows.length, name),
        rows.length > 0 ? () => this.step("mark", rows, 1, true) : null,
      );
      entry.id = `next-${MARK_COLOURS[kind]}`;
      entry.prepend(icon);
      return entry;
    });
    const hasSpans = (colour) => trace.spansOfKind(SPAN_COLOURS.indexOf(colour)).length > 0;
    const swatches = [
      ["ready", "ready to run", true],
      ["syscall", "system call", hasSpans("syscall")],
      ["marking", "marking", trace.phase.size > 0],
      ["sweeping", "sweeping", trace.phase.size > 0],
      ["pause", "world stopped", hasSpans("pause")],
    ].flatMap(([colour, text, used]) => (used ? [element("span", {}, swatch(`var(--${colour})`), text)] : []));
    byId("legend").replaceChildren(...marks, ...swatches);
  }

  showDetails(thing) {
    // The focus must not be lost along with the button that had it.
    if (byId("details").contains(document.activeElement)) byId("scroller").focus({ preventScroll: true });
    byId("details").replaceChildren(...(thing ? this.details.describe(thing) : []));
    byId("help").hidden = thing !== undefined;
  }

  showTooltip(thing, { clientX, clientY }) {
    const tooltip = byId("tooltip");
    tooltip.hidden = thing === undefined;
    if (!thing) return;
    tooltip.textContent = this.details.tooltip(thing);
    tooltip.style.left = "0";
    tooltip.style.left = `${Math.min(clientX + 12, innerWidth - tooltip.offsetWidth - 20)}px`;
    tooltip.style.top = `${Math.min(clientY + 16, innerHeight - tooltip.offsetHeight)}px`;
  }

  // ---- Searching and stepping

  applySearch() {
    const { trace, timeline } = this;
    const text = byId("search").value.trim();
    const result = text ? trace.search(text) : undefined;
    timeline.flags = result?.slices;
    const all = byId("each-goroutine").checked ? Uint32Array.from(trace.goroutines.number.keys()).subarray(1) : [];
    const listed = result ? all.filter((goroutine) => result.goroutines[goroutine]) : all;
    timeline.showGoroutines(listed);
    const more = listed.length - timeline.goroutines.length;
    const remarks = [
      result && formatCount(result.count, "slice"),
      more > 0 && `search to see ${formatCount(more, "more lane")}`,
    ];
    byId("found").textContent = remarks.filter(Boolean).join("; ");
  }

  find(text) {
    byId("search").value = text;
    byId("each-goroutine").checked = true;
    this.applySearch();
    this.timeline.select(undefined);
    this.stepSlice(1);
    byId("explorer").scrollIntoView({ block: "nearest" });
  }

  /** Visits the row after or before the selected one, going round at the ends. With none, starts from the view. */
  step(kind, rows, direction, closely) {
    if (rows.length === 0) return;
    const { selection, view } = this.timeline;
    const { time } = this.trace[`${kind}s`];
    const selected = selection?.kind === kind;
    const next = firstWhere(0, rows.length, (i) => (selected ? rows[i] >= selection.row : time[rows[i]] >= view.from));
    const index = direction < 0 ? next - 1 : selected && rows[next] === selection.row ? next + 1 : next;
    this.timeline.visit(found(kind, rows.at(index % rows.length)), closely);
  }

  stepSlice(direction) {
    const { flags } = this.timeline;
    const rows = new Uint32Array(this.trace.slices.size).map((_, row) => row);
    this.step("slice", flags ? rows.filter((row) => flags[row]) : rows, direction, false);
  }

  // ---- Controls

  showLanes() {
    this.applySearch();
    const { scroller, fixedHeight, goroutines } = this.timeline;
    const wanted = fixedHeight + Math.min(goroutines.length, 12) * GoroutineLane.HEIGHT + 6;
    scroller.scrollTop = goroutines.length > 0 ? wanted - scroller.clientHeight : 0;
  }

  listen() {
    const { timeline, trace } = this;
    const actions = {
      "+": () => timeline.zoom(2),
      "=": () => timeline.zoom(2),
      "-": () => timeline.zoom(1 / 2),
      0: () => timeline.show(trace.from, trace.to),
      ArrowLeft: () => timeline.pan(-0.2),
      ArrowRight: () => timeline.pan(0.2),
      n: () => this.stepSlice(1),
      p: () => this.stepSlice(-1),
      f: () => timeline.selection && timeline.visit(timeline.selection, true),
      g: () => byId("each-goroutine").click(),
      "/": () => byId("search").select(),
      Escape: () => timeline.select(undefined),
    };
    byId("zoom-in").onclick = actions["+"];
    byId("zoom-out").onclick = actions["-"];
    byId("zoom-all").onclick = actions[0];
    byId("each-goroutine").onchange = () => this.showLanes();
    byId("search").oninput = () => this.applySearch();
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target === byId("search")) {
        if (event.key === "Enter") this.stepSlice(event.shiftKey ? -1 : 1);
        if (event.key === "Escape" && !event.target.value) byId("scroller").focus();
      } else if (Object.hasOwn(actions, event.key)) {
        event.preventDefault();
        actions[event.key]();
      }
    });
  }
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  byId("theme").textContent = dark ? "Light" : "Dark";
  window.viewer?.showLegend();
  window.viewer?.timeline.redraw();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
setTheme(prefersDark.matches);
prefersDark.onchange = () => setTheme(prefersDark.matches);
byId("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");

Trace.load(byId("data").textContent).then(
  (trace) => {
    window.viewer = new Viewer(trace);
  },
  (error) => {
    byId("title").textContent = `This page cannot be read: ${error.message}`;
  },
);
