"""A seeded search for a way to somebody else's ballot. SECRECY_RUNS sets how many are tried.

A group does things at random through the chat and the web. Each onlooker knows their own ballots,
who voted each time, and that people rarely change their minds. A ballot is pinned down if nobody
else could have cast it without more changes of mind than there really were.
"""

import os
import re
from itertools import combinations, permutations
from random import Random

from regretless_bot.votes.ballots import Ballot
from tests.support.pages import Browser, serve_pages
from tests.support.world import choices

NAMES = ["Thai", "Pizza", "Sushi", "Tacos"]
RESULTS = 5


class Club:
    def __init__(self, world, browser, seed):
        self.world, self.browser, self.random = world, browser, Random(seed)
        self.people = [world.ann, *world.add_people(self.random.choice([3, 6, 9]))]
        self.chat = world.add_group("Club", self.people[1:], bot_is_admin=True)
        self.unused = self.random.sample(list(permutations(NAMES)), 24)
        self.tastes = {user.id: self.unused.pop() for user in self.people}
        self.guests, self.shown, self.withheld = 0, [], 0

    async def command(self, text):
        return await self.world.say(self.world.ann, text, self.chat)

    def some(self):
        count = self.random.choice([0, 0, 0, 1, 2, 3, 3, 4])
        return self.random.sample(self.people, min(count, len(self.people)))

    async def vote(self, user):
        world, taste = self.world, self.tastes[user.id]
        card = [m for m in self.chat.bot_messages if m.text.startswith("🗳")][-1]
        await world.join(user, card)
        if offered := choices(world.screen(user)):
            await world.press(user, next(name for name in taste if name in offered))
        await world.whisper(user, " > ".join(taste), reply_to=world.screen(user))

    async def change_minds(self):
        for user in self.some()[: len(self.unused)]:
            self.tastes[user.id] = self.unused.pop()
            await self.vote(user)

    async def latecomers(self):
        for user in self.some():
            await self.vote(user)

    async def remove_member(self):
        if len(self.people) > 2:
            self.chat.kick(self.people.pop(self.random.randrange(1, len(self.people))))

    async def erase(self):
        await self.world.forget(self.random.choice(self.people[1:]))

    async def vote_as_guests(self):
        self.guests += 2
        await self.command(f"/guests Kim{self.guests}, Sam{self.guests}")
        await self.world.press(self.world.ann, "Guest links", self.chat.bot_messages[-1])
        for link in re.findall(r"http://\S+/vote/\w+", self.world.screen(self.world.ann).text)[-2:]:
            await self.browser.join(link, [*NAMES, "Ramen"])

    async def change_options(self):
        await self.command(self.random.choice(["/add Ramen", "/remove Ramen"]))

    async def play(self):
        await self.world.open("Lunch?\n" + "\n".join(NAMES), self.chat)
        is_fresh = True
        for _ in range(RESULTS):
            away = self.some() if is_fresh else self.people
            for user in self.people:
                if user not in away:
                    await self.vote(user)
            deeds = [self.change_minds, self.latecomers] * 3 + [self.vote_as_guests] * 2
            deeds += [self.remove_member, self.erase, self.change_options]
            for deed in self.random.sample(deeds, self.random.choice([0, 1, 1, 2])):
                await deed()
            await self.close()
            await self.world.wait(3600)  # Or the organiser would be taken for a flood.
            is_fresh = self.random.random() < 0.6 or "give away" in await self.command("/reopen")
            if is_fresh:
                await self.command("/again")

    async def close(self):
        before = self.chat.bot_messages
        for command in ("/close", "/export"):
            await self.command(command)
        new = [m for m in self.chat.bot_messages if m not in before]
        if any(m.document or m.photo or re.search(r"(?m)^[23][.=] ", m.text) for m in new):
            self.shown.append(await self.ballots())
        else:
            self.withheld += 1

    async def ballots(self):
        """Of the chat's members. The organiser knows the guests' ballots, and so may anyone."""
        vote, found = (await self.world.votes(self.chat))[0], {}
        for user in self.people:
            person = await self.world.id_of(user)
            if person in vote.members and Ballot.of(vote, person).counts:
                found[user.id] = Ballot.of(vote, person).order.among(range(len(NAMES))).rows
        return found


def minds(shown, person):
    return len({ballots[person] for ballots in shown if person in ballots})


def could_be_swapped(shown, number, one, other):
    both = [n for n, ballots in enumerate(shown) if one in ballots and other in ballots]
    for size in range(1, len(both) + 1):
        for numbers in combinations(both, size):
            swapped = [
                ballots | {one: ballots[other], other: ballots[one]} if n in numbers else ballots
                for n, ballots in enumerate(shown)
            ]
            real, told = (minds(each, one) + minds(each, other) for each in (shown, swapped))
            if number in numbers and told <= real:
                return True
    return False


def pinned(shown):
    """Anyone may be the onlooker, so each ballot needs two others who could have cast it."""
    return [
        (number, person)
        for number, ballots in enumerate(shown)
        for person in ballots
        if sum(could_be_swapped(shown, number, person, o) for o in ballots if o != person) < 2
    ]


def test_the_search_notices_an_absent_members_ballot():
    everyone = dict(zip("abcdef", range(6), strict=True))
    without = [{p: b for p, b in everyone.items() if p not in gone} for gone in ("a", "abc", "ade")]
    assert pinned([everyone, without[0]]) == [(0, "a")]
    assert pinned([everyone, without[1]]) == []
    assert (0, "a") in pinned([everyone, *without[1:]])


async def test_nothing_that_a_group_does_pins_down_a_ballot(world):
    await serve_pages(world)
    later_figures = withheld = 0
    for seed in range(int(os.environ.get("SECRECY_RUNS", 4))):
        async with Browser() as browser:
            club = Club(world, browser, seed)
            await club.play()
        assert not pinned(club.shown), (seed, club.shown)
        await club.command("/cancel")
        later_figures, withheld = later_figures + len(club.shown[1:]), withheld + club.withheld
    print(f"{later_figures} later results with figures, {withheld} without")
    assert later_figures and withheld
