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


def follow_a_story(browser: Browser) -> None:
    open_page(browser, "story.trace.html")
    assert "Leaked: 1 goroutine" in browser.text("#verdict")
    for text in (EDITED_NAME, f"{FILE}:11", f"{FILE}:17", "</script><script>alert(2)</script>", "<!-- nobody"):
        assert text in browser.text("#stuck"), text
    assert browser.evaluate("document.querySelectorAll('img, #stuck b, script').length") == 2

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

    # Every kind of thing can be described, and every lane says what is under the pointer.
    browser.evaluate("""
        for (const [kind, table] of Object.entries({ slice: "slices", span: "spans", mark: "marks", phase: "phase" })) {
          for (let row = 0; row < viewer.trace[table].size; row++) {
            const text = viewer.details.describe({ kind, row }).map((part) => part.textContent).join(" ");
            if (/undefined|NaN/.test(text)) throw new Error(text);
          }
        }
        for (const lane of viewer.timeline.lanesBetween(0, Infinity)) lane.at(viewer.trace.to / 2, 1000);
    """)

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
    move_about(chromium)
    draw_a_million_events(chromium)
