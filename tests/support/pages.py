"""The web pages as a browser without scripts uses them: it reads HTML and sends its forms."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

import aiohttp

from regretless_bot.settings import LOOPBACK, Address
from tests.support.running import restart_with

OPTIONS = "Thai\nPizza\nSushi\nTacos"


@dataclass
class Button:
    form: list
    attributes: dict
    text: str = ""

    @property
    def label(self):
        return self.attributes.get("aria-label") or self.text


@dataclass
class Page(HTMLParser):
    status: int
    html: str
    text: str = ""
    buttons: list = field(default_factory=list)
    links: list = field(default_factory=list)
    """The addresses that it offers for sharing."""
    tags: set = field(default_factory=set)

    def __post_init__(self):
        super().__init__()
        self._form, self._button, self._area = [], None, None
        self.feed(self.html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        is_sent = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
        self.tags.add(tag)
        self.text += " " * (tag not in ("strong", "bdi", "a"))
        if tag == "form":
            self._form = []
        elif tag == "button" and "name" in attributes:
            self.buttons.append(button := Button(self._form, attributes))
            self._button = button
        elif "readonly" in attributes:
            self.links.append(attributes["value"])
        elif tag == "textarea":
            self._form.append(area := [attributes["name"], ""])
            self._area = area
        elif tag == "input" and "value" in attributes and is_sent:
            self._form.append([attributes["name"], attributes["value"]])

    def handle_endtag(self, tag):
        self._button = None if tag == "button" else self._button
        self._area = None

    def handle_data(self, data):
        self.text += data
        if self._button:
            self._button.text += data
        if self._area:
            self._area[1] += data

    def __contains__(self, words):
        return words in " ".join(self.text.split())

    @property
    def choices(self):
        return [each.label for each in self.buttons if each.attributes.get("class") == "option"]

    def form(self, label, index=0, **typed):
        """What a tap on this button sends."""
        found = [each for each in self.buttons if each.label == label]
        assert found, (label, self.text)
        button = found[index]
        fields = [(name, value) for name, value in button.form if name not in typed]
        for name, values in typed.items():
            fields += [(name, each) for each in (values if isinstance(values, list) else [values])]
        return [*fields, (button.attributes["name"], button.attributes["value"])]


class Browser:
    """Leave the block to close it. It keeps its cookies whatever their flags."""

    def __init__(self, headers=None, source=None):
        self.cookies, self.url, self.page, self.headers = {}, "", None, headers or {}
        connector = aiohttp.TCPConnector(local_addr=source and (source, 0))
        self.session = aiohttp.ClientSession(
            connector=connector, cookie_jar=aiohttp.DummyCookieJar()
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        await self.session.close()

    def request(self, method, url, data=None, headers=None):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = self.headers | {"Cookie": cookie} | (headers or {})
        return self.session.request(method, url, data=data, headers=headers, allow_redirects=False)

    async def go(self, url=None, data=None, headers=None):
        self.url = url or self.url
        async with self.request("POST" if data else "GET", self.url, data, headers) as response:
            self.response, html = response, await response.text()
        self.cookies |= {name: morsel.value for name, morsel in response.cookies.items()}
        if onward := response.headers.get("Location"):
            return await self.go(urljoin(self.url, onward))
        self.page = Page(response.status, html)
        return self.page

    async def tap(self, label, index=0, **typed):
        return await self.go(data=self.page.form(label, index, **typed))

    async def download(self, name):
        async with self.request("GET", f"{self.url}/{name}") as response:
            return response.status, await response.read()

    async def create(self, root, kind="vote", **typed):
        await self.go(f"{root}/new/{kind}")
        return await self.tap("Open the vote", **{"title": "Lunch?", "options": OPTIONS} | typed)

    async def join(self, link, taste=None, label=None, **typed):
        """Without a taste they answer nothing, as when they tap a button that is no answer."""
        page = await self.go(link)
        if not (taste and page.choices) or typed:
            form = [field for field in page.buttons[0].form if field[0] not in typed]
            await self.go(data=[*form, *typed.items(), ("do", "join")])
        return await self.answer(taste) if taste else self.page

    async def answer(self, taste):
        while offered := self.page.choices:
            await self.tap(min(offered, key=taste.index))
        return self.page

    @asynccontextmanager
    async def listening(self):
        """As the page's script does. Yields a function that waits for the page to be outdated."""
        async with self.request("GET", f"{self.url}/live") as stream:
            assert stream.status == 200

            async def outdated():
                state = re.search('data-state="(.*?)"', self.page.html)[1]
                async with asyncio.timeout(30):
                    while (await stream.content.readline()).decode().split() in (
                        [],
                        ["data:", state],
                    ):
                        assert not stream.content.at_eof()
                return await self.go()

            yield outdated


async def serve_pages(world, *, has_token=True, port=0, url="", key=""):
    """Returns the address at which they listen."""
    token = world.telegram.token * has_token
    listen = Address(LOOPBACK, port)
    await restart_with(world, web_listen=listen, public_url=url, web_key=key, token=token)
    return f"http://{LOOPBACK}:{port}" if port else world.bot.store.public_url
