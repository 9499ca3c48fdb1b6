"""Drives headless Chromium through its DevTools pipe."""

import json
import os
import shutil
import subprocess

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()


class Browser:
    def __init__(self, profile):
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        # Chromium reads descriptor 3 and writes descriptor 4. The timeout ends a test that hangs.
        shell = ["sh", "-c", 'exec timeout 300 "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh"]
        self.process = subprocess.Popen(
            [*shell, program, *FLAGS, *as_root, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread, self.events, self.session = b"", [], {}
        tab = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network"):
            self.send(f"{domain}.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session = {}
        self.send("Browser.close")
        self.process.communicate()

    def receive(self):
        while b"\0" not in self.unread:
            data = self.process.stdout.read1()
            assert data, "Chromium has gone"
            self.unread += data
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def send(self, method, **params):
        command = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            pass
        assert "result" in message, message
        return message["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path):
        self.events.clear()
        self.send("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def value(self, script):
        result = self.send("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def each(self, selector, script="e.textContent"):
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => {script})")

    def click(self, selector):
        """Clicks with the mouse, so that an element which is covered or hidden is missed."""
        x, y = self.value(f"""(async () => {{
            const e = document.querySelector({selector!r});
            for (let frame = 0; frame < 4; frame++) {{
                e.scrollIntoView({{block: "center", inline: "center"}});
                await new Promise(requestAnimationFrame);
            }}
            const box = e.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.send("Emulation.setDeviceMetricsOverride", **size)
