// Fills in the verdict, and connects the controls to the timeline.

const SHARE_COLOURS = ["var(--parallel)", "var(--concurrent)", "var(--waiting)"];
const MOST_THREADS_UNASKED = 12;
const byId = (id) => document.getElementById(id);

class Viewer {
  constructor(trace) {
    this.trace = trace;
    this.details = new Details(trace, (thing, closely) => this.follow(() => this.timeline.visit(thing, closely)));
    document.querySelector("main").hidden = false;
    this.timeline = new Timeline(trace, byId("scroller"), {
      onSelect: (thing) => this.showDetails(thing),
      onHover: (thing, event) => this.showTooltip(thing, event),
      onDraw: () => this.rememberSoon(),
    });
    this.showVerdict();
    this.showFindings();
    this.showLegend();
    this.listen();
    this.restore(history.state);
  }

  showVerdict() {
    const { trace } = this;
    const { verdict } = trace;
    document.title = `${verdict.title.split(" ran for ")[0]} · mgo trace`;
    for (const id of ["title", "headline", "explanation", "activity"]) byId(id).textContent = verdict[id];
    byId("notes").append(
      ...[...verdict.notes, trace.sourceNote].filter(Boolean).map((note) => element("p", { className: "note" }, note)),
    );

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

  showFindings() {
    const { trace } = this;
    for (const finding of trace.verdict.findings) {
      // What was waiting when the timeline begins has that wait first. The others are named for their last.
      const sliceOf = (goroutine) =>
        finding.kind === "earlier" ? trace.slicesOf(goroutine)[0] : trace.lastSlice(goroutine);
      const visit = (goroutine) => this.find(trace.tag(goroutine), () => found("slice", sliceOf(goroutine)));
      const card = findingCard(trace, finding, visit);
      byId("waits").before(card);
      byId("alerts").append(
        paragraph(button(finding.title, () => this.follow(() => card.scrollIntoView()), `link ${finding.kind}`)),
      );
    }
  }

  /** Each kind of mark is a button that visits the next one. */
  showLegend() {
    const { trace } = this;
    const marks = trace.words.marks.flatMap((name, kind) => {
      const rows = trace.marksOfKind(kind);
      if (kind >= SIGNAL && rows.length === 0) return [];
      const icon = element("canvas", { width: 24, height: 24 });
      const context = icon.getContext("2d");
      context.scale(2, 2);
      context.fillStyle = getComputedStyle(document.body).getPropertyValue(`--${MARK_COLOURS[kind]}`);
      drawMark(context, kind, 6, 6);
      const entry = button(
        formatCount(rows.length, name),
        rows.length > 0 ? () => this.step({ mark: rows }, 1, true) : null,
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
      ...[HOLDING, SPINNING, WATCHING].map((kind) => [
        STINT_COLOURS[kind],
        `thread ${trace.words.stints[kind]}`,
        trace.stints.kind.includes(kind),
      ]),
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

  /** Makes the timeline show what the search box and the check boxes say. */
  applyControls() {
    const { trace, timeline } = this;
    const text = byId("search").value.trim();
    this.result = text ? search(trace, text) : undefined;
    const { result } = this;
    timeline.flags = result?.flags;
    timeline.showThreads(byId("each-thread").checked);
    const all = byId("each-goroutine").checked ? everyRow(trace.goroutines).subarray(1) : [];
    const listed = result ? all.filter((goroutine) => result.goroutines[goroutine]) : all;
    timeline.showGoroutines(listed);
    const more = listed.length - timeline.goroutines.length;
    const [slices, ...others] = Object.values(result?.rows ?? {}).map((rows) => rows.length);
    const rest = others.reduce((a, b) => a + b, 0);
    const remarks = [
      result && (slices > 0 || rest === 0) && formatCount(slices, "slice"),
      rest > 0 &&
        (slices > 0 ? formatCount(rest, "other match", "other matches") : formatCount(rest, "match", "matches")),
      more > 0 && `search to see ${formatCount(more, "more lane")}`,
    ];
    byId("found").textContent = remarks.filter(Boolean).join("; ");
  }

  /** Searches, and visits the first match or else what `choose` gives. */
  find(text, choose) {
    this.follow(() => {
      byId("search").value = text;
      byId("each-goroutine").checked = true;
      this.applyControls();
      this.timeline.select(undefined);
      if (!choose) this.stepMatch(1);
      else if (choose()) this.timeline.visit(choose());
      byId("explorer").scrollIntoView({ block: "nearest" });
    });
  }

  step(rowsByKind, direction, closely) {
    const { selection, view } = this.timeline;
    const thing = stepAmong(this.trace, rowsByKind, selection, view.from, direction);
    if (thing?.kind === "stint" && !byId("each-thread").checked) byId("each-thread").click();
    if (thing) this.timeline.visit(thing, closely);
  }

  stepMatch(direction) {
    this.step(this.result?.rows ?? { slice: everyRow(this.trace.slices) }, direction, false);
  }

  // ---- Back and Forward. Each entry of the browser's history has the view and all the controls.

  state() {
    const { view, selection, scroller } = this.timeline;
    const [goroutines, threads] = ["each-goroutine", "each-thread"].map((id) => byId(id).checked);
    return {
      run: this.runId(),
      view,
      selection,
      scrollTop: scroller.scrollTop,
      search: byId("search").value,
      goroutines,
      threads,
    };
  }

  /** A page may be written again for another run, and then reloaded. */
  runId() {
    return [this.trace.from, this.trace.to, this.trace.end].join();
  }

  restore(saved) {
    const { trace, timeline } = this;
    const threads = workerThreads(trace).length;
    const fresh = {
      view: trace,
      scrollTop: 0,
      search: "",
      goroutines: trace.verdict.findings.some((finding) => finding.kind === "earlier"),
      threads: threads > 0 && threads <= MOST_THREADS_UNASKED,
    };
    const state = saved?.run === this.runId() ? saved : fresh;
    byId("search").value = state.search;
    byId("each-goroutine").checked = state.goroutines;
    byId("each-thread").checked = state.threads;
    byId("each-thread").parentElement.hidden = threads === 0;
    this.applyControls();
    timeline.show(state.view.from, state.view.to);
    timeline.select(state.selection);
    timeline.scroller.scrollTop = state.scrollTop;
  }

  remember() {
    clearTimeout(this.rememberTimer);
    history.replaceState(this.state(), "");
  }

  /** Browsers limit how often the history may change, and a drag changes the view in every frame. */
  rememberSoon() {
    clearTimeout(this.rememberTimer);
    this.rememberTimer = setTimeout(() => this.remember(), 300);
  }

  /** Does what a link does, in such a way that Back undoes it. */
  follow(action) {
    this.remember();
    history.pushState(null, "");
    action();
    this.remember();
  }

  // ---- Controls

  showLanes() {
    this.applyControls();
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
      n: () => this.stepMatch(1),
      p: () => this.stepMatch(-1),
      f: () => timeline.selection && timeline.visit(timeline.selection, true),
      g: () => byId("each-goroutine").click(),
      t: () => byId("each-thread").click(),
      "/": () => byId("search").select(),
      Escape: () => timeline.select(undefined),
    };
    byId("zoom-in").onclick = actions["+"];
    byId("zoom-out").onclick = actions["-"];
    byId("zoom-all").onclick = actions[0];
    byId("each-goroutine").onchange = () => this.showLanes();
    byId("each-thread").onchange = () => this.applyControls();
    addEventListener("popstate", (event) => this.restore(event.state));
    addEventListener("beforeunload", () => this.remember());
    byId("search").oninput = () => this.applyControls();
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target === byId("search")) {
        if (event.key === "Enter") this.stepMatch(event.shiftKey ? -1 : 1);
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
