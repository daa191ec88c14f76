"""Drives headless Chromium over its DevTools pipe: browser.py STEPS

Each line of STEPS is a verb and its argument:
    open URL | click SELECTOR | type TEXT | key NAME    as a person would
    follow SELECTOR                                     clicks, and waits for the page that it leads to
    until EXPRESSION                                    waits for the page to make it true
    print EXPRESSION                                    prints its value as JSON
    roles ROLE...                                       prints those nodes of the accessibility tree
    back STEPS                                          goes back to a page that the browser has kept
    run COMMAND                                         runs a shell command, which must succeed
    scripts off | scheme light|dark | language TAG | size WIDTH HEIGHT | screenshot FILE
"""

import base64
import fcntl
import json
import os
import signal
import subprocess
import sys
import tempfile


class Browser:
    def __init__(self, profile):
        their_input, commands = os.pipe()
        replies, their_output = os.pipe()

        def connect():  # Chromium reads descriptor 3 and writes descriptor 4.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (their_input, their_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}", "--disable-gpu"]
        # It talks to the test's server and nothing else.
        flags += ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-dev-shm-usage"]
        flags += ["--no-sandbox"] if os.getuid() == 0 else []  # Its sandbox does not run as root.
        self.process = subprocess.Popen(
            ["chromium", *flags, "about:blank"], preexec_fn=connect, close_fds=False, start_new_session=True,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.commands, self.replies = open(commands, "wb"), replies
        self.unread, self.seen, self.count, self.session = b"", set(), 0, {}

    def receive(self):
        while b"\0" not in self.unread:
            self.unread += os.read(self.replies, 1 << 20) or sys.exit("Chromium has gone")
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        self.seen.add(message.get("method"))
        if message.get("method") == "Runtime.exceptionThrown":
            sys.exit(f"The page threw {message['params']['exceptionDetails']}")
        return message

    def call(self, method, **params):
        self.count += 1
        self.commands.write(json.dumps({"id": self.count, "method": method, "params": params, **self.session}).encode())
        self.commands.write(b"\0")
        self.commands.flush()
        while (reply := self.receive()).get("id") != self.count:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"{method} {params} failed: {reply}")
        return reply["result"]

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        return reply["result"].get("value")

    def start(self):
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        self.call("Page.enable")
        self.call("Runtime.enable")
        self.size("720 900")

    def size(self, pixels):
        width, height = map(int, pixels.split())
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def open(self, url):
        self.seen.clear()
        self.call("Page.navigate", url=os.path.expandvars(url))
        self.await_page()

    def follow(self, selector):
        self.seen.clear()
        self.click(selector)
        self.await_page()

    def back(self, steps):
        self.seen.clear()
        self.evaluate(f"history.go(-{steps})")
        while "Page.frameNavigated" not in self.seen:
            self.receive()

    def await_page(self):
        while "Page.loadEventFired" not in self.seen:
            self.receive()
        self.evaluate("globalThis.texts = selector => [...document.querySelectorAll(selector)]"
                      ".filter(element => element.checkVisibility()).map(element => element.textContent); 0")

    def click(self, selector):
        x, y = self.evaluate(f"""{{
            const target = document.querySelector({json.dumps(selector)});
            target.scrollIntoView({{ block: "nearest" }});
            const box = target.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2] }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, text):
        self.call("Input.insertText", text=text)

    def key(self, name):
        self.call("Input.dispatchKeyEvent", type="keyDown", key=name)

    def until(self, expression):
        self.evaluate(f"""new Promise((resolve, reject) => {{
            const check = () => ({expression}) && resolve();
            new MutationObserver(check).observe(document, {{ subtree: true, childList: true, attributes: true, characterData: true }});
            setTimeout(() => reject("never true; the page says " + document.body.innerText), 60000);
            check();
        }})""")

    def print(self, expression):
        print(json.dumps(self.evaluate(expression), ensure_ascii=False))

    def roles(self, wanted):
        nodes = {node["nodeId"]: node for node in self.call("Accessibility.getFullAXTree")["nodes"]}
        pending = [next(iter(nodes))]
        while pending:
            node = nodes.get(pending.pop(), {})
            pending += reversed(node.get("childIds", []))
            if node.get("role", {}).get("value") in wanted.split():
                states = {state["name"]: state["value"].get("value") for state in node["properties"]}
                shown = [f"{name}={states[name]}" for name in ("level", "expanded") if name in states]
                print(*filter(None, [node["role"]["value"], node["name"]["value"], *shown]))

    def run(self, command):
        subprocess.run(["bash", "-ec", command], check=True, stdout=subprocess.DEVNULL)

    def scripts(self, state):
        self.call("Emulation.setScriptExecutionDisabled", value=state == "off")

    def scheme(self, name):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": name}])

    def language(self, tag):
        self.call("Emulation.setUserAgentOverride", userAgent="Chromium", acceptLanguage=tag)

    def screenshot(self, file):
        with open(file, "wb") as picture:
            picture.write(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


signal.signal(signal.SIGALRM, lambda *_: sys.exit("Timed out"))
signal.alarm(240)
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, open(sys.argv[1], encoding="utf-8") as steps:
    browser = Browser(profile)
    try:
        browser.start()
        for step in filter(None, map(str.strip, steps)):
            verb, argument = step.split(" ", 1)
            getattr(browser, verb)(argument)
    finally:
        os.killpg(browser.process.pid, signal.SIGKILL)
        browser.process.wait()
