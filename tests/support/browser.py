"""Drives headless Chromium as a user would, through the DevTools protocol on a pipe.

    with Browser() as browser:
        browser.open("page.html")
        browser.click("#zoom-in")
        assert browser.text("h1") == "Title"

Leaving the block fails if the page logged an error or a warning, threw, opened a dialog or asked for anything from
the network. Set CHROMIUM to use a browser that is not on the path.
"""

import base64
import fcntl
import json
import os
import select
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 180  # Only a hang should reach this, however busy the machine is.
FLAGS = """--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --disable-dev-shm-usage --hide-scrollbars
    --disable-lcd-text""".split()
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

Point = tuple[float, float]


class Browser:
    def __init__(self, width: int = 1280, height: int = 800) -> None:
        self.problems: list[str] = []
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._profile.name, "chromium.log")
        self._received = b""
        self._last_id = 0
        self._session: dict[str, str] = {}
        self._loaded = False
        self._start()
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = {"sessionId": self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(width, height)

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self.settle()
        finally:
            self._stop()
        if self.problems:
            raise AssertionError("the page reported:\n" + "\n".join(self.problems))

    def _start(self) -> None:
        commands, self._to_browser = os.pipe()
        self._from_browser, answers = os.pipe()

        def hand_over_pipes() -> None:  # Chromium reads descriptor 3 and writes descriptor 4.
            for number, copy in enumerate([fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (commands, answers)]):
                os.dup2(copy, 3 + number)

        command = [os.environ.get("CHROMIUM", "chromium"), *FLAGS, f"--user-data-dir={self._profile.name}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium does not start as root otherwise.
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, preexec_fn=hand_over_pipes, close_fds=False
            )
        os.close(commands)
        os.close(answers)

    def _stop(self) -> None:
        os.close(self._to_browser)  # Chromium takes this as the order to quit.
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        os.close(self._from_browser)
        self._profile.cleanup()

    def _send(self, method: str, **parameters: Any) -> int:
        self._last_id += 1
        message = {"id": self._last_id, "method": method, "params": parameters} | self._session
        os.write(self._to_browser, json.dumps(message).encode() + b"\0")
        return self._last_id

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._received:
            ready, _, _ = select.select([self._from_browser], [], [], PATIENCE_SECONDS)
            more = os.read(self._from_browser, 1 << 20) if ready else b""
            if not more:
                raise RuntimeError("Chromium stopped answering:\n" + self._log.read_text()[-2000:])
            self._received += more
        text, self._received = self._received.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        self._notice(message.get("method", ""), message.get("params", {}))
        return message

    def _notice(self, method: str, event: dict[str, Any]) -> None:
        if method == "Page.loadEventFired":
            self._loaded = True
        elif method == "Page.javascriptDialogOpening":
            self.problems.append(f"a dialog: {event['message']}")
            self._send("Page.handleJavaScriptDialog", accept=False)
        elif method == "Runtime.exceptionThrown":
            self.problems.append(describe_exception(event["exceptionDetails"]))
        elif method == "Runtime.consoleAPICalled" and event["type"] in ("error", "warning", "assert"):
            self.problems.append(f"console.{event['type']}: {event['args']}")
        elif method == "Log.entryAdded" and event["entry"]["level"] in ("error", "warning"):
            self.problems.append(event["entry"]["text"])
        elif method == "Network.requestWillBeSent" and event["type"] != "Document":
            if not event["request"]["url"].startswith(("data:", "blob:")):
                self.problems.append(f"a request for {event['request']['url']}")

    def call(self, method: str, **parameters: Any) -> Any:
        """Any method of https://chromedevtools.github.io/devtools-protocol/."""
        sent = self._send(method, **parameters)
        while (message := self._receive()).get("id") != sent:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def open(self, page: str | Path, fragment: str = "") -> None:
        self._loaded = False
        answer = self.call("Page.navigate", url=Path(page).resolve(strict=True).as_uri() + fragment)
        while "loaderId" in answer and not self._loaded:  # There is no load if only the fragment changed.
            self._receive()
        self.settle()

    def back(self) -> None:
        """Returns to the page that was open before this one."""
        history = self.call("Page.getNavigationHistory")
        self._loaded = False
        self.call("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"])
        while not self._loaded:
            self._receive()

    def evaluate(self, expression: str) -> Any:
        """The value of a JavaScript expression, awaited if it is a promise."""
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {describe_exception(answer['exceptionDetails'])}")
        return answer["result"].get("value")

    def wait_for(self, expression: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.evaluate(f"Boolean({expression})"):
            if self.problems or time.monotonic() > deadline:
                raise AssertionError(f"{expression} never became true")
            self.settle()

    def settle(self) -> None:
        """Returns once the page has drawn what it was about to."""
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def text(self, selector: str) -> str:
        return str(self.evaluate(f"document.querySelector({json.dumps(selector)}).innerText"))

    def box(self, selector: str) -> dict[str, float]:
        """Scrolls an element into view, and gives its x, y, width and height in the window."""
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{element}.scrollIntoView({{block: 'nearest', behavior: 'instant'}})")
        return dict(self.evaluate(f"{element}.getBoundingClientRect().toJSON()"))

    def _mouse(self, kind: str, place: str | Point, **more: Any) -> Point:
        if isinstance(place, str):
            box = self.box(place)
            place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.call("Input.dispatchMouseEvent", type=kind, x=place[0], y=place[1], **more)
        return place

    def hover(self, place: str | Point) -> None:
        """A place is a point in the window, or a selector for the middle of an element."""
        self._mouse("mouseMoved", place)
        self.settle()

    def click(self, place: str | Point) -> None:
        self.drag(place, None)

    def drag(self, start: str | Point, end: Point | None) -> None:
        point = self._mouse("mouseMoved", start)
        self._mouse("mousePressed", point, button="left", buttons=1, clickCount=1)
        if end:
            point = self._mouse("mouseMoved", end, button="left", buttons=1)
        self._mouse("mouseReleased", point, button="left", clickCount=1)
        self.settle()

    def wheel(self, place: str | Point, down: float, control: bool = False) -> None:
        self._mouse("mouseWheel", place, deltaX=0, deltaY=down, modifiers=2 if control else 0)
        self.settle()

    def press(self, *keys: str) -> None:
        """Each key is a character, or a name in KEY_CODES."""
        for key in keys:
            code = KEY_CODES[key] if len(key) > 1 else ord(key.upper()) * key.isalnum()
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text, windowsVirtualKeyCode=code)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)
        self.settle()

    def type(self, text: str) -> None:
        self.call("Input.insertText", text=text)
        self.settle()

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme: str) -> None:
        """Makes the system's colour scheme "light" or "dark"."""
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.settle()

    def screenshot(self, path: str | Path, selector: str | None = None) -> None:
        """Saves a PNG picture of the window, or of one element."""
        options = {}
        if selector:
            box = self.box(selector)
            x, y = self.evaluate("[scrollX, scrollY]")
            clip = {"x": box["x"] + x, "y": box["y"] + y, "width": box["width"], "height": box["height"], "scale": 1}
            options = {"clip": clip}
        self.settle()
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot", **options)["data"]))


def describe_exception(details: dict[str, Any]) -> str:
    return str(details.get("exception", {}).get("description", details["text"]))
