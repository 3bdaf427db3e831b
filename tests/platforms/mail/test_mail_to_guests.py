"""What a guest with an address is sent, and what an organiser may see and do."""

import asyncio
import re

import pytest

from regretless_bot import limits
from regretless_bot.platforms.web import live
from regretless_bot.votes.pings import LONGEST_PATIENCE
from tests.support.pages import Browser, serve_pages
from tests.support.post_office import do, dump, serve_mail
from tests.support.running import TASTE
from tests.support.world import LUNCH

KIM, LEE, MAX = GUESTS = [f"{name}@example.org" for name in ("kim", "lee", "max")]
HOUR = 3600


async def invited(world, office, host, guests=GUESTS, kind="vote", **typed):
    root = await serve_mail(world, office)
    await host.create(root, kind, names="\n".join(guests), **typed)
    await world.settle()
    return root


async def vote_once(link, taste=TASTE, **options):
    async with Browser(**options) as guest:
        return await guest.join(link, taste)


async def test_each_is_mailed_their_own_share_even_if_they_never_came(world, office):
    async with Browser() as host:
        await invited(world, office, host, [KIM, LEE], "assign", options="Bins\nLoo")
    await vote_once(office.to(KIM)[0].link, ["Bins", "Loo"])
    await world.wait(24 * HOUR)
    kim, lee = (office.to(guest)[-1].text for guest in (KIM, LEE))
    assert "You get: Bins" in kim and "You get: Bins" not in lee
    assert "so you get what was left: Loo" in lee and KIM not in lee


async def test_the_invitation_is_a_proper_mail_whose_links_a_scanner_may_open(world, office):
    async with Browser() as host, Browser() as scanner:
        await invited(world, office, host, [f"Kim Roe <{KIM}>"])
        [letter] = office.letters
        assert (letter["To"], letter["From"]) == (KIM, "Votes <votes@example.org>")
        assert letter["Subject"] == "Please vote: Lunch?" and letter["Date"]
        assert "3. Sushi" in letter.text and "Closes Wed" in letter.text
        assert re.findall('href="(.*?)"', letter.html) == letter.links
        assert letter["List-Unsubscribe"] == f"<{letter.links[1]}>"
        assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
        before = dump(world)
        for link in [*letter.links, letter.links[1].replace("/un", "/re")] * 2:
            assert (await scanner.go(link)).status == 200
        assert dump(world) == before


@pytest.mark.parametrize(
    "title",
    [
        "=?utf-8?q?a=0D=0ABcc:_x@example.org?=",
        "<b>Ünï</b> {title} " + "é" * 70,
        "a\u2028Bcc: x\x07",
    ],
)
async def test_a_title_stays_text(world, office, title):
    async with Browser() as host:
        await invited(world, office, host, [KIM], title=title)
    [letter] = office.letters
    assert letter["Subject"] == f"Please vote: {' '.join(title.split()).rstrip(chr(7))}"
    assert letter["Bcc"] is None and "<b>" not in letter.html and letter.raw.isascii()
    assert not letter.message.defects and b"\n" not in letter.raw.replace(b"\r\n", b"")


async def test_a_mailed_link_is_one_ballot_on_any_device_and_its_organiser_never_sees_it(
    world, office
):
    office.replies[MAX] = ["550 unknown"]
    async with Browser() as host, Browser() as phone, Browser() as laptop:
        await invited(world, office, host)
        link = office.to(KIM)[0].link
        await phone.join(link)
        await phone.tap(min(phone.page.choices, key=TASTE.index))
        assert (await laptop.go(link)).choices == phone.page.choices
        await laptop.answer(TASTE)
        page = await host.go()
        assert "1 of 3" in page and "mail failed" in page
        seen = [page.html, str((await host.download("links.csv"))[1])]
        assert KIM in seen[1] and not any("/vote/" in each for each in seen)


async def test_a_reissued_link_goes_to_the_same_address_and_opens_no_ballot(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: Kim <{KIM}>")
    await vote_once(old := office.to(KIM)[0].link)
    await world.press(world.ann, "Guest links", world.group.bot_messages[-1])
    await world.press(world.ann, world.screen(world.ann).labels[0])
    await world.press(world.ann, next(x for x in world.screen(world.ann).labels if "new" in x))
    new = office.to(KIM)[-1].link
    async with Browser() as guest:
        assert (await guest.go(old)).status == 404
        assert (await guest.go(new)).status == 200 and "My ballot" not in guest.page
    await world.say(world.ann, "/remind")
    assert len(office.letters) == 2  # Their ballot counts, so they need no reminder.
    said = [m.text for chat in (world.group, world.ann.private) for m in chat.bot_messages]
    assert "/vote/" not in str(said) and (await world.votes())[0].turnout == 1


async def test_those_who_have_not_voted_get_one_reminder_and_all_get_the_result(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: {KIM}\ndeadline: 5 hours")
    await world.say(world.ann, f"/guests {LEE}")
    await vote_once(office.to(KIM)[0].link, headers={"Accept-Language": "de"})
    assert "are reminded by mail" in await world.say(world.ann, "/remind")
    await world.say(world.ann, "/remind")
    await world.wait(6 * HOUR)
    title = "Where do we eat?"
    subjects = [f"Please vote: {title}", f"⏰ Still open: {title}", f"Result: {title}"]
    assert office.subjects(LEE) == subjects
    assert office.subjects(KIM) == [subjects[0], f"Ergebnis: {title}"]
    assert office.to(LEE)[-1].text.startswith("🏆 Sushi")


async def test_a_guest_whose_page_is_closed_is_called_back_after_the_quiet_hours(
    world, office, monkeypatch
):
    monkeypatch.setattr(live, "SWEEP_SECONDS", 0.01)
    await serve_mail(world, office)
    terms = "deadline: 20 hours\nquiet hours: 12:00-20:00\nearly: on\ntime zone: UTC"
    await world.open(f"{LUNCH}\nguests: {KIM}, {LEE}\n{terms}")
    tastes = {KIM: ["Thai", "Sushi", "Tacos", "Pizza"], LEE: ["Pizza", "Sushi", "Tacos", "Thai"]}
    for address, taste in tastes.items():
        async with Browser() as guest:
            await guest.join(office.to(address)[0].link)
            await guest.tap(taste[0])
    await asyncio.sleep(5 * live.SWEEP_SECONDS)  # Their pages are found to be closed.
    await world.wait(8 * HOUR - 1)
    assert len(office.letters) == 2
    await world.wait(2 + 2 * LONGEST_PATIENCE)
    [call] = office.letters[2:]  # The other is not asked yet: mail takes its time.
    assert call["Subject"] == "Your answer is needed: Where do we eat?"
    while not world.results():
        for letter in office.letters[2:]:
            async with Browser() as guest:
                await guest.go(letter.link)
                await guest.answer(tastes[letter.to])
        await world.wait(HOUR)
    assert world.result().text.startswith("🏆 Sushi\n")


async def test_a_guest_who_ignores_the_call_is_reminded_once(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: {KIM}, {LEE}\ndeadline: 5 days\nearly: on")
    for address, first in {KIM: "Thai", LEE: "Pizza"}.items():
        async with Browser() as guest:
            await guest.join(office.to(address)[0].link)
            await guest.tap(first)
    await world.wait(5 * 24 * HOUR)
    for address in (KIM, LEE):
        _, call, reminder, result = office.to(address)
        assert "could settle" in call.text and "only reminder" in reminder.text
        assert "not certain" in result.text


async def test_a_date_comes_with_its_calendar_file(world, office):
    await serve_mail(world, office)
    card = await world.open(f"Dinner?\nFri 19:00\nSat 19:00\nguests: {KIM}", command="when")
    await world.join(world.bo, card, "can't Fri")
    await world.say(world.ann, "/close")
    [event] = office.letters[-1].message.iter_attachments()
    assert (event.get_content_type(), event.get_filename()) == ("text/calendar", "event.ics")
    assert "20270306T190000" in event.get_content()


@pytest.mark.parametrize(
    ("command", "text", "taps", "expected"),
    [
        ("motion", "We buy a boat", ["For"], "Passed"),
        ("fund", "Garden\n- Bench 300\n- Pond 400\nbudget: 500", ["Bench", "Done"], "🏆 Bench"),
    ],
)
async def test_other_kinds_are_mailed_too(world, office, command, text, taps, expected):
    await serve_mail(world, office)
    await world.open(f"{text}\nguests: {', '.join(GUESTS)}", command=command)
    for letter in list(office.letters):
        async with Browser() as guest:
            await guest.go(letter.link)
            for tap in taps:
                await guest.tap(next(b.label for b in guest.page.buttons if tap in b.label))
    await world.say(world.ann, "/close")
    assert all(expected in office.to(address)[-1].text for address in GUESTS)


async def test_each_guest_is_told_their_own_share(world, office):
    await serve_mail(world, office)
    await world.open(f"Chores\n- Dishes\n- Bins\nguests: {KIM}, {LEE}", command="assign")
    for address, taste in {KIM: ["Bins", "Dishes"], LEE: ["Dishes", "Bins"]}.items():
        await vote_once(office.to(address)[0].link, taste)
    await world.say(world.ann, "/close")
    firsts = [office.to(address)[-1].text.partition("\n")[0] for address in (KIM, LEE)]
    assert ["Bins" in line for line in firsts] == [True, False] and "Dishes" in firsts[1]


async def test_a_tie_that_is_broken_is_mailed_again(world, office):
    await serve_mail(world, office)
    await world.open(f"Where?\n- Thai\n- Pizza\nguests: {KIM}, {LEE}")
    for address, taste in {KIM: ["Thai", "Pizza"], LEE: ["Pizza", "Thai"]}.items():
        await vote_once(office.to(address)[0].link, taste)
    await world.say(world.ann, "/close")
    await world.press(world.ann, "Pick one", world.result())
    await world.press(world.ann, "Pizza", world.group.bot_messages[-1])
    headlines = [letter.text.partition("\n")[0] for letter in office.to(KIM)[1:]]
    assert headlines == ["🏆 Tie: Pizza, Thai", "🏆 Pizza"]


async def test_every_round_a_cancellation_and_a_reopening_are_mailed(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: {KIM}\nrepeat: every day 12:00\ndeadline: 1 hour")
    await world.say(world.ann, "/cancel")
    await world.say(world.ann, "/reopen")
    await world.wait(26 * HOUR)
    kinds = [subject.partition(":")[0] for subject in office.subjects(KIM)]
    ending = ["⏰ Still open", "Result"]
    assert kinds == ["Please vote", "Cancelled", "Open again", *ending, "A new round", *ending]
    assert len({letter.link for letter in office.letters}) == 1


async def test_one_click_stops_all_mail_to_an_address_until_it_is_undone(world, office):
    async with Browser() as host, Browser() as kim, Browser() as mail_program:
        await invited(world, office, host, [KIM])
        way_out = office.letters[0]["List-Unsubscribe"].strip("<>")
        for _ in range(2):
            page = await mail_program.go(way_out, {"List-Unsubscribe": "One-Click"})
            assert page.status == 200 and not mail_program.response.history
        assert "takes no mail" in await host.go()
        await world.open(f"{LUNCH}\nguests: {KIM.upper()}")
        assert len(office.letters) == 1
        assert "You are unsubscribed" in await kim.go(way_out)
        await kim.go(way_out.replace("/un", "/re"))
        await kim.tap("Send me mail again")
        await world.say(world.ann, "/close")
    assert office.letters[-1]["Subject"].startswith("Result")


async def test_an_address_is_refused_with_the_cause_where_mail_may_not_be_sent(world, office):
    asked = f"/vote {LUNCH}\nguests: {KIM}"
    await serve_pages(world)
    assert "mail is not set up" in await world.say(world.ann, asked)
    await serve_mail(world, office, allowed_chats=None)
    assert "REGRETLESS_ALLOWED_CHATS" in await world.say(world.ann, asked)
    assert await world.votes() == []
    await world.open()
    assert "REGRETLESS_ALLOWED_CHATS" in await world.say(world.ann, f"/guests {KIM}")
    assert office.letters == []


async def test_an_organisers_link_without_the_key_invites_nobody_by_mail(world, office):
    root = await serve_mail(world, office, web_key="a-key-for-tests")
    async with Browser() as host, Browser() as deputy:
        await host.go(root)
        await host.tap(host.page.buttons[0].label, key="a-key-for-tests")
        await host.create(root, names="Jo")
        await deputy.go(host.url)
        assert "takes this site's key" in await do(deputy, "invite", names=KIM)
        await do(host, "invite", names=LEE)
    await world.settle()
    assert [letter.to for letter in office.letters] == [LEE]


async def test_a_day_has_room_for_only_so_many_invitations(world, office, monkeypatch):
    monkeypatch.setattr(limits, "INVITATIONS_A_DAY", 3)
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: {KIM}, {LEE}\ndeadline: 3 days")
    more = f"/guests {MAX}, jo@example.org"
    assert "more than 3 invitations" in await world.say(world.ann, more)
    await world.wait(24 * HOUR)
    await world.say(world.ann, more)
    assert len(office.letters) == 4
