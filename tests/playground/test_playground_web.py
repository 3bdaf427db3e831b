"""The playground's HTTP side."""

import asyncio
import base64
import re

import aiohttp
import pytest
from yarl import URL

from regretless.errors import RegretlessError
from regretless_bot.playground.web import serve_playground
from regretless_bot.playground.web.server import STATIC
from tests.support import standin_club
from tests.support.pictures import album

club = standin_club.club


@pytest.fixture
async def page(club):
    async with (
        serve_playground(club.telegram, club.group, club.ann, examples=[("Go", "/go")]) as club.url,
        aiohttp.ClientSession(club.url) as session,
    ):
        yield session


async def state(page, **query):
    return await (await page.get("/api/state", params=query)).json()


async def act(page, action, user, **body):
    return await (await page.post(f"/api/{action}", json={"user": user.id, **body})).json()


async def test_the_page_needs_nothing_from_outside(page):
    response = await page.get("/")
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assets = re.findall(r'(?:src|href)="([^"]+)"', await response.text())
    assert len(assets) == 3
    for asset in assets:
        assert asset.startswith("/static/")
        assert await (await page.get(asset)).read() == (STATIC / asset.split("/")[-1]).read_bytes()


def test_scripts_never_treat_text_as_markup():
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("*.js"))
    assert scripts and not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|\.write\(", scripts)


@pytest.mark.parametrize(
    "headers",
    [{"Host": "site.invalid"}, {"Origin": "http://site.invalid"}, {"Origin": "null"}],
)
async def test_other_sites_are_refused(club, page, headers):
    body = {"user": club.ann.id, "chat": "private", "text": "Hi"}
    assert (await page.post("/api/say", json=body, headers=headers)).status == 403
    assert (await page.get("/api/state", headers=headers)).status == 403
    assert not club.ann.private.messages
    assert (await page.post("/api/say", json=body, headers={"Origin": club.url})).status == 200


async def test_each_member_sees_their_own_chat_and_menu(club, page):
    await club.bot.set_my_commands([("help", "Help")])
    await act(page, "open", club.bo, url="https://t.me/regretless_bot?start=v1")
    await club.bot.send_message(club.bo.id, "<b>&lt;Bo&gt;</b>", parse_mode="HTML")
    yours, bos = await state(page), await state(page, user=club.bo.id)
    assert (yours["viewer"], yours["examples"]) == (club.ann.id, [["Go", "/go"]])
    assert yours["private"]["needs_start"] and not yours["private"]["messages"]
    assert yours["group"]["commands"] == [["help", "Help"]]
    assert [(p["name"], p["admin"], bool(p["stamp"])) for p in yours["people"]] == [
        ("Ann", True, False),
        ("Bo", False, True),
        ("Cy", False, False),
    ]
    start, reply = bos["private"]["messages"]
    assert (start["text"], start["mine"], reply["text"]) == ("/start", True, "<Bo>")
    assert await club.heard() == ["/start v1"]
    assert reply["entities"] == [{"type": "bold", "offset": 0, "length": 4}]


async def test_state_waits_for_a_change(club, page):
    waiting = asyncio.create_task(state(page, after=(await state(page))["version"]))
    await asyncio.sleep(0.05)
    assert not waiting.done()
    await club.card()
    assert (await asyncio.wait_for(waiting, 5))["group"]["messages"][-1]["text"] == "Pick"


async def test_a_press_returns_the_bots_answer(club, page):
    await club.card()
    card = (await state(page))["group"]["messages"][-1]
    tap = {"message": card["key"], "data": card["keyboard"][0][1]["callback_data"]}
    pressing = asyncio.create_task(act(page, "press", club.bo, **tap))
    await club.telegram.until(lambda: club.telegram.unconfirmed)
    (update,) = await club.updates()
    assert (update.effective_user.id, update.callback_query.data) == (club.bo.id, "pizza")
    await update.callback_query.answer("No", show_alert=True)
    assert await pressing == {"answered": True, "text": "No", "alert": True, "opens_private": False}
    club.telegram.world.callback_age = 0.01
    assert not (await act(page, "press", club.bo, **tap))["answered"]


async def test_several_photos_go_as_an_album(club, page):
    photos = [base64.b64encode(photo).decode() for _, photo in album()]
    await act(page, "say", club.bo, chat="group", text="Logos", photos=photos)
    sent = [message.to_json() for message in club.group.messages[-3:]]
    assert [each.get("caption") for each in sent] == ["Logos", None, None]
    assert len({each["media_group_id"] for each in sent if each["photo"]}) == 1


async def test_a_reply_with_a_file_reaches_the_bot_and_downloads(club, page):
    card = await club.card()
    key = (await state(page))["group"]["messages"][-1]["key"]
    file = ['é"\r\n.html', base64.b64encode(b"<p>\xff").decode()]
    await act(page, "say", club.bo, chat="group", text="a\nb", reply_to=key, file=file)
    (update,) = await club.updates()
    assert (update.message.caption, update.message.reply_to_message.id) == ("a\nb", card.id)
    shown = (await state(page))["group"]["messages"][-1]
    assert shown["quote"] == {"author": "Regretless", "text": "Pick"}
    download = await page.get(shown["document"]["url"])
    assert (await download.read(), download.content_type) == (
        b"<p>\xff",
        "application/octet-stream",
    )
    disposition = download.content_disposition
    assert (disposition.type, disposition.filename) == ("attachment", file[0])
    assert (await page.get("/files/none")).status == 404


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"text": " "}, "cannot be empty"),
        ({"text": "x" * 4097}, "at most 4096"),
        ({"text": "\ud800"}, "Bad request"),
        ({"text": "x", "reply_to": "1:1"}, "message is gone"),
        ({"text": "x", "chat": "other"}, "Bad chat"),
        ({"file": ["a.csv", "x"]}, "Bad file"),
    ],
)
async def test_refusals_name_the_cause(club, page, body, reason):
    assert reason in (await act(page, "say", club.ann, **{"chat": "group"} | body))["error"]
    assert not club.telegram.unconfirmed


async def test_nobody_acts_as_the_bot(club, page):
    answer = await act(page, "say", club.telegram.bot, chat="group", text="x")
    assert "no such member" in answer["error"]


async def test_a_taken_port_is_explained(club, page):
    with pytest.raises(RegretlessError, match="Cannot listen on port"):
        async with serve_playground(club.telegram, club.group, club.ann, URL(club.url).port):
            pass
