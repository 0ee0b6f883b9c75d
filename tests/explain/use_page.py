"""Uses the page of Inputs/hostile.mg as a reader would."""

import sys

from browser import Browser

with Browser(height=400) as browser:

    def chosen(pane: str) -> str:
        return str(
            browser.evaluate(f"[...document.querySelectorAll('#{pane} .chosen')].map(row => row.innerText).join()")
        )

    def in_sight(selector: str) -> bool:
        box = browser.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        return bool(0 < box["top"] < 400)

    browser.open(sys.argv[1])
    assert browser.evaluate("[document.scripts.length, document.images.length]") == [1, 0]
    assert browser.text("#source h3") == "</script><img src=x>.mg"
    assert browser.text("#source [data-line='3']") == "// </script><script>alert(1)</script> <!-- content --> &amp;"
    assert "</script><img src=x onerror=alert(2)>" in browser.text("#ir")
    assert "</script><img src=x onerror=alert(2)>" in browser.text("#assembly")

    browser.click("#source [data-line='13']")
    assert "@mgo_chan_send_begin" in chosen("ir") and "callq mgo_chan_send_begin" in chosen("assembly")
    assert in_sight("#ir .chosen") and in_sight("#assembly .chosen")
    assert "mgo_marking" not in chosen("assembly")

    browser.press("ArrowDown")
    assert "slot.n = nil" in chosen("source") and "mgo_marking" in chosen("assembly")
    assert browser.text("#ir output").endswith(("instruction", "instructions"))

    browser.click("#assembly [data-line='12']")
    assert "keep(slot" in chosen("source") and in_sight("#source .chosen")

    assert "tells the collector" in browser.text("#source")
    browser.click("label[data-kind=barrier]")
    assert "tells the collector" not in browser.text("#source") and "chanSend" in browser.text("#source")

    # The note names a call that is no longer made, so both panes say which instructions it became.
    assert "parks until it can (inlined)" in browser.text("#source")
    for pane in ("ir", "assembly"):
        heading = browser.evaluate(f"""(() => {{
            let row = [...document.querySelectorAll('#{pane} .inlined')].find(r => r.innerText.includes('send_begin'));
            while (row.tagName !== 'H4') row = row.previousElementSibling;
            return row.innerText;
        }})()""")
        assert heading == "runtime.chanSend", heading
        assert not browser.evaluate(f"document.querySelector('#{pane} .inlined[data-line=\"14\"]')")
