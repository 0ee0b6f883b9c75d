// Searching takes whatever the page prints: a goroutine, a function, a place, a P or a thread, or words.

/** A test for each sort of text, given what was typed. */
function readQuery(text) {
  const wanted = text
    .trim()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^it (was )?|\.$| and [\d,]+ more like it$/g, "");
  // "g7", "g7 main.f" and "goroutine 7 (main.f)" are one goroutine; "a.mg:7" and "a.mg:7, in main.f" are one line.
  const [, number, name = ""] = /^(?:g|goroutine )?(\d+)(?: \(?(.+?)[)…]?)?$/.exec(wanted) ?? [];
  const [, line, within = ""] = /^(.*:\d+)(?:,? in (.+))?$/.exec(wanted) ?? [];
  const [, p] = /^p(\d+)$/.exec(wanted) ?? [];
  const isTag = /^(g|goroutine |p|m)?\d+$/.test(wanted);
  const has = (words) => !isTag && words.toLowerCase().includes(wanted);
  const isLine = (site) => site.place.toLowerCase().endsWith(line) && site.function.toLowerCase().startsWith(within);
  return {
    has,
    p: Number(p),
    isLine: (site) => line !== undefined && isLine(site),
    isSite: (site) => (line === undefined ? has(site.function) || has(site.place) : isLine(site)),
    isThread: (thread) => thread.name.toLowerCase() === wanted,
    isGoroutine: (its, called) => its === Number(number) && called.toLowerCase().startsWith(name),
  };
}

/** Flags the rows that a search finds in each table, and the goroutines that are to keep their lanes. */
function search(trace, text) {
  const { slices, spans, marks, stints, regions, goroutines, words } = trace;
  const query = readQuery(text);
  const named = (texts) => texts.map(query.has);
  const sites = trace.sites.map((site, id) => id !== 0 && query.isSite(site));
  const origins = trace.sites.map((site, id) => id !== 0 && query.isLine(site));
  const threads = trace.threads.map(query.isThread);
  const [names, texts, causes] = [goroutines.names, trace.texts, words.causes].map(named);
  const stops = named(words.stops.map((stop) => stop.text));
  const kinds = Object.fromEntries(
    ["spans", "marks", "phases", "stints", "regions"].map((key) => [key, named(words[key])]),
  );

  const whole = goroutines.name.map(
    (name, g) =>
      g !== 0 &&
      (names[name] || origins[goroutines.origin[g]] || query.isGoroutine(goroutines.number[g], goroutines.names[name])),
  );
  const isOn = (table, row) => table.p[row] === query.p || threads[table.thread[row]];
  const says = (table, row) => texts[table.text[row]] || sites[table.site[row]];
  const tests = {
    slice: (row) =>
      whole[slices.goroutine[row]] ||
      sites[slices.site[row]] ||
      stops[slices.stop[row]] ||
      causes[slices.cause[row]] ||
      isOn(slices, row),
    span: (row) => kinds.spans[spans.kind[row]] || isOn(spans, row),
    mark: (row) => kinds.marks[marks.kind[row]] || says(marks, row),
    phase: (row) => trace.phase.value[row] !== 0 && kinds.phases[trace.phase.value[row]],
    stint: (row) => kinds.stints[stints.kind[row]] || threads[stints.thread[row]],
    region: (row) => kinds.regions[regions.kind[row]] || says(regions, row),
  };
  const found = { flags: {}, rows: {}, goroutines: Uint8Array.from(whole) };
  for (const [kind, test] of Object.entries(tests)) {
    const all = everyRow(trace[TABLES[kind]]);
    const flags = Uint8Array.from(all, (row) => Boolean(test(row)));
    found.flags[kind] = flags;
    found.rows[kind] = all.filter((row) => flags[row]);
  }
  for (const row of found.rows.slice) found.goroutines[slices.goroutine[row]] = 1;
  return found;
}

function everyRow(table) {
  return new Uint32Array(table.size).map((_, row) => row);
}

/** The thing after or before `current` in time, among these rows of each kind, going round at the ends. Without a
 * current one, it starts from the time `from`. */
function stepAmong(trace, rowsByKind, current, from, direction) {
  const kinds = Object.keys(TABLES);
  const keyOf = ({ kind, row }) => [trace[TABLES[kind]].time[row], kinds.indexOf(kind), row];
  const compare = (a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
  const here = current && rowsByKind[current.kind] ? keyOf(current) : [from, -1, 0];
  const ahead = [];
  const ends = [];
  for (const [kind, rows] of Object.entries(rowsByKind)) {
    if (rows.length === 0) continue;
    const next = firstWhere(
      0,
      rows.length,
      (i) => compare(keyOf({ kind, row: rows[i] }), here) >= (direction > 0 ? 0.5 : 0),
    );
    const row = rows[direction > 0 ? next : next - 1];
    if (row !== undefined) ahead.push({ kind, row });
    ends.push({ kind, row: rows.at(direction > 0 ? 0 : -1) });
  }
  return (ahead.length > 0 ? ahead : ends).sort((a, b) => direction * compare(keyOf(a), keyOf(b)))[0];
}
