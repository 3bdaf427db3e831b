"""Headless Firefox over WebDriver BiDi, which it speaks without a driver. It stays on loopback."""

import asyncio
import json
import re
import shutil
from contextlib import asynccontextmanager
from itertools import count

import aiohttp
import pytest

_NOTHING_IN_THE_BACKGROUND = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,",
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers = socket, count()

    async def send(self, method, **params):
        number = next(self._numbers)
        await self._socket.send_json({"id": number, "method": method, "params": params})
        while (reply := await self._socket.receive_json(timeout=60)).get("id") != number:
            pass
        if reply["type"] == "error":
            raise ConnectionError(reply["message"])
        return reply["result"]

    async def open(self, url, width=360):
        """In a tab with cookies of its own."""
        user = (await self.send("browser.createUserContext"))["userContext"]
        made = await self.send("browsingContext.create", type="tab", userContext=user)
        tab = Tab(self, made["context"])
        await tab.send("browsingContext.setViewport", viewport={"width": width, "height": 700})
        await tab.send("browsingContext.navigate", url=url, wait="complete")
        return tab


class Tab:
    def __init__(self, firefox, context):
        self._firefox, self._context = firefox, context

    def send(self, method, **params):
        return self._firefox.send(method, context=self._context, **params)

    async def value(self, expression):
        """Waits until it is neither null nor false, across any change of page."""
        target, code = {"context": self._context}, f"JSON.stringify(({expression}) ?? null)"
        async with asyncio.timeout(30):
            while True:
                try:
                    reply = await self._firefox.send(
                        "script.evaluate", expression=code, target=target, awaitPromise=False
                    )
                except ConnectionError:
                    reply = {}
                found = json.loads(reply["result"]["value"]) if "result" in reply else None
                if found is not None and found is not False:
                    return found
                await asyncio.sleep(0.05)

    async def sees(self, text):
        await self.send("browsingContext.activate")
        await self.value(f"document.body.innerText.includes({json.dumps(text)})")

    async def click(self, label, scrolls=True):
        """With the pointer, on the button, link or field that it names."""
        await self.send("browsingContext.activate")
        x, y = await self.value(f"""(() => {{
            const controls = document.querySelectorAll("button, a, summary, label, [aria-label]");
            const target = [...controls].find(each =>
                (each.ariaLabel ?? each.innerText).trim().split("\\n")[0] === {json.dumps(label)});
            if (!target || target.ariaDisabled || document.readyState !== "complete") return null;
            if ({json.dumps(scrolls)}) target.scrollIntoView({{block: "center"}});
            const box = target.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        }})()""")
        press = [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        await self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    async def type(self, text):
        keys = text.replace("\n", "\ue006")
        await self._perform(
            "key", [{"type": t, "value": k} for k in keys for t in ("keyDown", "keyUp")]
        )
        # Firefox scrolls to the caret at the next frame, which would undo the next click's scroll.
        drawn = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        target = {"context": self._context}
        await self._firefox.send(
            "script.evaluate", expression=drawn, target=target, awaitPromise=True
        )

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        return self.send("input.performActions", actions=[source])


@asynccontextmanager
async def firefox(profile):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("No firefox-esr or firefox on PATH")
    settings = _NOTHING_IN_THE_BACKGROUND.items()
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in settings)
    profile.mkdir()
    (profile / "user.js").write_text("".join(lines))
    arguments = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"
    process = await asyncio.create_subprocess_exec(
        path, *arguments, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(60):
            while not (found := re.search(rb"ws://\S+", await process.stderr.readline())):
                assert not process.stderr.at_eof(), "Firefox has ended"
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{found[0].decode()}/session", max_msg_size=0) as socket,
        ):
            browser = Firefox(socket)
            await browser.send("session.new", capabilities={})
            yield browser
    finally:
        process.terminate()
        await process.communicate()
