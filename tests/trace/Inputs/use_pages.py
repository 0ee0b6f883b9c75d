"""Uses the pages that page.test has made, with the pointer and the keyboard."""

from browser import Browser, Point

EDITED_NAME = "</script><b>x</b>!!"
FILE = "</script><img src=x onerror=alert(1)>.mg"


def open_page(browser: Browser, name: str) -> None:
    browser.open(name)
    browser.wait_for("window.viewer")
    browser.settle()


def view(browser: Browser) -> tuple[float, float]:
    """The start of what is in view, and its length."""
    times = browser.evaluate("viewer.timeline.view")
    return times["from"], times["to"] - times["from"]


def picture(browser: Browser) -> str:
    return str(browser.evaluate("viewer.timeline.canvas.toDataURL()"))


def point_in(browser: Browser, slice_row: int) -> Point:
    box = browser.box("#scroller")
    x, y = browser.evaluate(f"""(() => {{
        const {{ start, end, lanes }} = viewer.timeline.extentOf({{ kind: "slice", row: {slice_row} }});
        return [viewer.timeline.painter().x((start + end) / 2), lanes[0].top + lanes[0].height / 2];
    }})()""")
    return box["x"] + x, box["y"] + y


def controls(browser: Browser) -> list[object]:
    """What the controls say, and what the timeline shows."""
    return list(
        browser.evaluate("""[
            byId("search").value, byId("each-goroutine").checked, byId("found").textContent,
            byId("details").textContent, Boolean(viewer.timeline.flags), viewer.timeline.goroutines.length,
            viewer.timeline.view,
        ]""")
    )


def look_for(browser: Browser, text: str) -> str:
    """Searches, goes to the first match, and returns its details."""
    browser.evaluate("document.activeElement.blur(); viewer.timeline.select(undefined)")
    browser.press("0", "/")
    browser.type(text)
    browser.press("Enter")
    return browser.text("#details")


def lanes(browser: Browser) -> list[str]:
    return list(browser.evaluate("viewer.timeline.lanes.map((lane) => lane.label).filter(Boolean)"))


def describe_everything(browser: Browser) -> None:
    """Every kind of thing can be described and outlined, and every lane says what is under the pointer."""
    browser.evaluate("""
        for (const [kind, table] of Object.entries(TABLES)) {
          for (let row = 0; row < viewer.trace[table].size; row++) {
            const text = viewer.details.describe({ kind, row }).map((part) => part.textContent).join(" ");
            if (/undefined|NaN/.test(text)) throw new Error(text);
            viewer.timeline.selection = { kind, row };
            viewer.timeline.drawSelection(viewer.timeline.painter(), 0);
          }
        }
        viewer.timeline.select(undefined);
        for (const lane of viewer.timeline.lanesBetween(0, Infinity)) lane.at(viewer.trace.to / 2, 1000);
    """)


def meet_the_actors(browser: Browser) -> None:
    open_page(browser, "actors.trace.html")
    browser.evaluate("byId('each-thread').checked || byId('each-thread').click()")
    assert {"M0", "M1", "sysmon", "Scavenger", "Tasks", "Regions", "Log"} <= set(lanes(browser)), lanes(browser)
    assert "P63" not in lanes(browser) and any("idle Ps" in lane for lane in lanes(browser))
    describe_everything(browser)

    assert "Crashed: panic: the end" in browser.text("#verdict")
    browser.click("#next-crash")
    for text in ("Crash: panic: the end", "g1 main.main", "actors.mg:105", 'panic("the end")'):
        assert text in browser.text("#details"), text
    assert "For good." in browser.text("#unfinished")
    browser.click("#next-release")
    assert "back to the system" in browser.text("#details")
    givers = browser.evaluate("[...viewer.trace.marksOfKind(RELEASE)].map((row) => viewer.trace.marks.thread[row])")
    assert "sysmon" in {browser.evaluate(f"viewer.trace.threads[{thread}].name") for thread in givers}

    # Whatever the page prints can be searched for.
    for text, wanted in {
        "g1 main.main": "g1 main.main",
        browser.text("#unfinished .link"): "main.patient",
        "actors.mg:84, in main.patient": "A long wait.",
        "It waits for a Mutex.": "The lock was held by g1 main.main, from:",
        "actors.mg:45": "The holder's line.",
        "sweeping": "What was not marked",
        "world stopped": "asks all the others to halt",
        "SIGURG": "sent it to M",
        "hand-off": "took P0 from M",
        "in the kernel, without a P": "The goroutine stays with this thread",
        "spinning": "The kernel knows it as",
        "sysmon": "sysmon",
        "choosing": "as part of errand",
        "half <b>": "Log: news: half <b>way</b>",
    }.items():
        assert wanted in look_for(browser, text), (text, browser.text("#details"))

    look_for(browser, "waits for a select")
    assert "case 2 of 3: a send." in browser.text("#details .choice")
    assert "The first to be taken." in browser.text("#details .choice .here")
    browser.press("Enter")
    assert "case 3 of 3: a receive, because its channel was closed." in browser.text("#details")

    # Leave for another page, and come back.
    browser.click("#each-goroutine")
    browser.press("+")
    before = controls(browser)
    open_page(browser, "away/actors.trace.html")
    assert "actors.mg is not found from" in browser.text("#notes")
    assert "so its lines are not shown" in browser.text("#crash")
    browser.back()
    browser.wait_for("window.viewer")
    assert controls(browser) == before


def open_inside_a_wait(browser: Browser) -> None:
    open_page(browser, "part.html")
    for text in ("main.patient", "actors.mg:84 for a channel, to receive", "it is woken by goroutine 1 (main.main)"):
        assert text in browser.text("#earlier"), text
    assert "has changed since the run" in browser.text("#earlier")
    box = browser.box("#scroller")
    browser.click(
        (
            box["x"] + 500,
            box["y"] + browser.evaluate("viewer.timeline.goroutineLane(viewer.timeline.goroutines.length - 1).top") + 9,
        )
    )
    for text in ("main.patient", "It waits for a channel, to receive.", "it was woken by g1 main.main"):
        assert text in browser.text("#details"), text
    describe_everything(browser)


def follow_a_cycle(browser: Browser) -> None:
    open_page(browser, "cycle.trace.html")
    assert browser.evaluate(
        "['.node', '.arrow'].map((part) => document.querySelectorAll(`#cycle ${part}`).length)"
    ) == [3, 3]
    assert "locks[i].Lock()" in browser.text("#cycle")
    browser.click("#cycle .node")
    assert "It waits for a Mutex." in browser.text("#details") and "locks[i].Lock()" in browser.text("#details .holder")


def follow_a_story(browser: Browser) -> None:
    open_page(browser, "story.trace.html")
    assert "Leaked: 1 goroutine" in browser.text("#verdict")
    for text in (EDITED_NAME, f"{FILE}:11", f"{FILE}:17", "</script><script>alert(2)</script>", "<!-- nobody"):
        assert text in browser.text("#stuck"), text
    assert browser.evaluate("document.querySelectorAll('img, #stuck b, script').length") == 2

    # The leak's link opens the wait that leaked, and not the sleep before it. Back undoes that, controls and all.
    before = controls(browser)
    browser.click("#stuck .link")
    assert "It leaked" in browser.text("#details") and "<!-- nobody" in browser.text("#details .here")
    after = controls(browser)
    browser.evaluate("new Promise(done => { addEventListener('popstate', done); history.back(); }).then(() => {})")
    assert controls(browser) == before != after

    # Search, and go to what is found: main's wait for its letter.
    browser.press("/")
    browser.type(".mg:18")
    assert browser.text("#found") == "1 slice"
    browser.press("Enter")
    details = browser.text("#details")
    for text in ("g1 main.main", "It waits for a channel, to receive.", "<-letters", f"woken by g2 {EDITED_NAME}"):
        assert text in details, (text, details)

    # Follow the link to the waker, zoom to it, and then find it again with the pointer.
    browser.click("#details p:last-of-type .link")
    assert browser.text("#details h2") == f"g2 {EDITED_NAME}"
    assert "woken by a timer" in browser.text("#details")
    waker = browser.evaluate("viewer.timeline.selection.row")
    browser.press("f", "Escape")
    assert browser.text("#details") == ""
    browser.hover(point_in(browser, waker))
    assert EDITED_NAME in browser.text("#tooltip")
    browser.click(point_in(browser, waker))
    assert browser.text("#details h2") == f"g2 {EDITED_NAME}"

    # The search narrows the goroutines' lanes.
    browser.click("#each-goroutine")
    assert browser.evaluate("viewer.timeline.goroutines.length") == 1
    browser.press("/", "Backspace")
    assert browser.evaluate("viewer.timeline.goroutines.length") == 2


def move_about(browser: Browser) -> None:
    open_page(browser, "everything.html")
    whole = view(browser)
    browser.click("#zoom-in")
    start, length = view(browser)
    assert abs(length - whole[1] / 2) < 1
    box = browser.box("#scroller")
    x, y = box["x"] + 500, box["y"] + 60
    browser.drag((x, y), (x - 100, y))
    assert view(browser)[0] > start
    browser.press("ArrowLeft", "ArrowLeft")
    assert view(browser)[0] < start
    browser.wheel((x, y), -400)
    browser.wait_for(f"viewer.timeline.view.to - viewer.timeline.view.from < {length / 3}")
    browser.press("0")
    assert view(browser) == whole

    for mark in ("steal", "preemption", "hand-off", "netpoll"):
        browser.click(f"#next-{mark}")
        assert browser.text("#details h2").lower().startswith(mark)
    browser.press("0", "g", "n", "n", "p")
    assert "Why it stopped" in browser.text("#details")

    describe_everything(browser)

    light = picture(browser)
    browser.prefer("dark")
    browser.wait_for("document.documentElement.dataset.theme === 'dark'")
    browser.settle()
    assert picture(browser) != light
    browser.click("#theme")
    assert picture(browser) == light

    browser.resize(400, 700)
    browser.settle()
    assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")
    browser.resize(1280, 800)


def draw_a_million_events(browser: Browser) -> None:
    open_page(browser, "big.html")
    assert browser.evaluate("viewer.trace.slices.size") > 350_000
    browser.press("g")
    browser.evaluate("""
        const fill = CanvasRenderingContext2D.prototype.fillRect;
        CanvasRenderingContext2D.prototype.fillRect = function (...box) { window.boxes++; fill.apply(this, box); };
    """)
    for _ in range(6):  # The work of a frame depends on the pixels alone.
        boxes = browser.evaluate("window.boxes = 0; viewer.timeline.draw(); boxes")
        assert 0 < boxes < 1280 * browser.evaluate("2 * viewer.timeline.lanes.length + 6"), boxes
        browser.press("+", "+", "+")


with Browser() as chromium:
    chromium.prefer("light")
    follow_a_story(chromium)
    meet_the_actors(chromium)
    open_inside_a_wait(chromium)
    follow_a_cycle(chromium)
    move_about(chromium)
    draw_a_million_events(chromium)
