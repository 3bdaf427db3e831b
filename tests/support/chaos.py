"""The fault harness: truthful members vote while the real process is killed again and again.

Members keep their own record of what they said. At the end it must equal the bot's answer log.
A seed fixes tastes, faults and kill times, but not how the processes interleave.
"""

import asyncio
import os
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from regretless_bot.conversation import records
from regretless_bot.playground.standin import StandIn
from regretless_bot.storage import contacts, inbox, outbox, votes
from regretless_bot.storage.database import open_database
from tests.support.process import BotProcess, has_ended, stat_of, webhook_settings
from tests.support.world import address_of, choices

OPTIONS = ["Thai", "Pizza", "Sushi", "Tacos", "Curry", "Ramen"]
MEMBERS = 5
CROSSING_SECONDS = 3
"""A tap this close to the end of its vote may have crossed with the result."""
SENDS = ("sendMessage", "sendPhoto")


@dataclass
class Report:
    counts: Counter = field(default_factory=Counter)
    violations: list = field(default_factory=list)


class Member:
    def __init__(self, user, random):
        self.user, self._random = user, random
        self.taste = random.sample(OPTIONS, len(OPTIONS))
        self.said = []
        self.last_spoke_at = 0
        self._newest = self._answered = 0

    def see(self, message):
        if offered := choices(message):
            button = message.button(min(offered, key=self.taste.index))
            serial = int(button.data.split(":")[2])
            self._newest = max(self._newest, serial)
            pause = self._random.uniform(0, 0.4)
            asyncio.get_running_loop().call_later(pause, self._answer, message, button, serial)

    def _answer(self, message, button, serial):
        if serial <= self._answered:  # A repeated question: tapping it again must be harmless.
            self.user.press(message, button)
        elif serial == self._newest:
            self._answered, self.last_spoke_at = serial, time.time()
            # A typed ranking has no serial, so only the inbox keeps it from counting twice.
            if not self.said and self._random.random() < 0.4:
                self.said.append(self.taste[:2])
                self.user.say(self.user.private, " > ".join(self.taste[:2]))
            else:
                self.said.append([button.label])
                for _ in range(self._random.choice([1, 1, 1, 2])):
                    self.user.press(message, button)


class Club:
    """A group with one vote."""

    def __init__(self, telegram, random):
        users = [telegram.add_user(f"Member {number}") for number in range(MEMBERS)]
        self.members = [Member(user, Random(random.random())) for user in users]
        self.group = telegram.add_group("Club", users[0], users)
        self.group.add_bot()
        users[0].say(self.group, f"/vote Where do we eat? {', '.join(OPTIONS)}")
        self._has_joined = False

    def see(self, message):
        if "Vote" in message.labels and not self._has_joined:
            self._has_joined = True
            for member in self.members:
                asyncio.get_running_loop().call_soon(member.user.press, message, "Vote")

    def results(self):
        return [m.text for m in self.group.bot_messages if m.text.startswith("🏆")]

    def true_winners(self):
        places = {name: sum(m.taste.index(name) for m in self.members) for name in OPTIONS}
        return {name for name in OPTIONS if places[name] == min(places.values())}


class Chaos:
    def __init__(self, telegram, bot, database, seed):
        self.telegram, self.bot, self.database = telegram, bot, database
        self.random, self.report = Random(seed), Report()
        self.clubs, self._readers = [], {}
        self._messages_to_live = 0
        telegram.subscribe(self._on_message)

    def _on_message(self, message):
        self._readers[message.chat.id].see(message)
        self._messages_to_live -= 1
        if self._messages_to_live == 0:  # Telegram has the message, and the bot has no reply yet.
            self.bot.kill()

    def open_vote(self):
        self.clubs.append(club := Club(self.telegram, self.random))
        self._readers |= {club.group.id: club} | {m.user.id: m for m in club.members}

    async def live_and_die(self, settings):
        random = self.random
        moment = random.choices(["starting", "running", "sending"], [1, 6, 3])[0]
        seconds, messages = random.expovariate(1), random.randint(1, 25)
        trouble = random.choice([self._api_errors, self._odd_updates, self._outage, self._lock])
        if moment == "starting":
            await self.bot.spawn(**settings)
        else:
            await self.bot.start(**settings)
            self._messages_to_live = messages if moment == "sending" else 0
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(
                    trouble(Random(random.random())),
                    self._kill_a_worker(Random(random.random()), seconds),
                    asyncio.sleep(2 * seconds),
                )
        was_sending = moment == "sending" and self._messages_to_live <= 0
        self._messages_to_live = 0
        family = self.bot.family()
        self.bot.kill()
        if (code := await self.bot.ended()) != -signal.SIGKILL:
            self.report.violations.append(f"the bot ended by itself, with code {code}")
        if not await has_ended(*family):
            self.report.violations.append("a worker outlived the bot")
        self.report.counts["kills"] += 1
        self.report.counts["kills as a message arrived"] += was_sending

    async def _kill_a_worker(self, random, seconds):
        """One that is at work if there is any by then, or else any, or the fork server."""
        await asyncio.sleep(random.uniform(0, seconds / 2))
        family, until = self.bot.family()[1:], time.monotonic() + seconds / 4
        while not (busy := [pid for pid in family[1:] if stat_of(pid)[:1] == ["R"]]):
            if time.monotonic() > until:
                break
            await asyncio.sleep(0.002)
        if family:
            victim = random.choice(busy if busy and random.random() < 0.8 else family)
            with suppress(ProcessLookupError):
                os.kill(victim, signal.SIGKILL)
                kind = "the fork server" if victim == family[0] else "a worker"
                self.report.counts[f"kills of {kind}{' at work' * (victim in busy)}"] += 1

    async def _api_errors(self, random):
        faults = self.telegram.faults
        faults.server_error(random.choice([500, 502]), times=2)
        faults.flood(1)
        faults.disconnect(method="getUpdates", after_effect=True)
        faults.disconnect(
            method=random.choice(["sendMessage", "editMessageText"]), after_effect=True
        )

    async def _odd_updates(self, random):
        faults = self.telegram.faults
        faults.unparseable_update()
        with faults.repeated_updates():
            await asyncio.sleep(random.uniform(0, 1))
            with faults.reordered_updates():
                await asyncio.sleep(random.uniform(0, 0.3))

    async def _outage(self, random):
        await asyncio.sleep(random.uniform(0, 0.5))
        with self.telegram.faults.outage():
            await asyncio.sleep(random.uniform(0, 0.5))

    async def _lock(self, random):
        await asyncio.sleep(random.uniform(0, 0.5))
        address = f"{self.database.as_uri()}?mode=rw"
        with (
            suppress(sqlite3.OperationalError),  # Not there yet, or the bot is writing.
            closing(sqlite3.connect(address, uri=True, timeout=0.05)) as intruder,
        ):
            intruder.execute("BEGIN IMMEDIATE")
            await asyncio.sleep(random.uniform(0, 0.6))

    async def finish(self, settings, seconds):
        """Give the bot one undisturbed life, and stop it when nothing is left to do."""

        def is_over():
            is_quiet = time.time() - last_call().time > 0.5 and not self.telegram.unconfirmed
            return is_quiet and all(club.results() for club in self.clubs)

        def last_call():
            return next(c for c in reversed(self.telegram.calls) if "get" not in c.method)

        self.telegram.faults.clear()
        await self.bot.start(**settings)
        with suppress(TimeoutError):
            await self.telegram.until(is_over, seconds)
        if code := await self.bot.stop():
            self.report.violations.append(f"SIGTERM ended the bot with code {code}")

    async def audit(self):
        async with open_database(self.database) as database:
            for club in self.clubs:
                room = await contacts.at(database, address_of(club.group))
                vote_ids = await votes.in_room(database, room.id) if room else []
                if len(vote_ids) == 1:
                    people = [await contacts.at(database, address_of(m.user)) for m in club.members]
                    vote = records.decode(await votes.load(database, vote_ids[0]))
                    self._audit_vote(club, vote, people)
                else:
                    self.report.violations.append(f"one /vote opened {len(vote_ids)} votes")
            left = (await inbox.backlog(database))[0], (await outbox.backlog(database))[:2]
            health = await database.value("PRAGMA integrity_check")
        if left != (0, (0, 0)) or health != "ok" or " ERROR " in self.bot.log:
            errors = self.bot.log.partition(" ERROR ")[2][:2000]
            self.report.violations.append(f"queues {left}, integrity {health}, errors: {errors}")
        self._audit_repeats()

    def _audit_vote(self, club, vote, people):
        counts, violations = self.report.counts, self.report.violations
        counts["votes"] += 1
        if not club.results():
            violations.append(f"vote {vote.id} is stuck while {vote.stage}")
            return
        for result in club.results():
            named = {name for name in OPTIONS if name in result.partition("\n")[0]}
            if not named or not named <= club.true_winners():
                violations.append(f"vote {vote.id} named {named}, not {club.true_winners()}")
        for member, person in zip(club.members, people, strict=True):
            log = vote.members[person.id].log
            logged = [[OPTIONS[option] for tier in e.tiers for option in tier] for e in log]
            counts["answers"] += len(logged)
            was_late = member.last_spoke_at > vote.ended_at - CROSSING_SECONDS
            if was_late and logged == member.said[:-1]:
                counts["taps that crossed with the result"] += 1
            elif logged != member.said:
                violations.append(f"vote {vote.id}: said {member.said}, logged {logged}")

    def _audit_repeats(self):
        """A message may come again only if it was the last to its chat that the bot had sent
        when it died, or if Telegram's reply was lost."""
        life, last_in_chat, copies = 0, {}, {}
        for call in self.telegram.calls:
            life += call.method == "getMe"
            if not call.took_effect or call.method not in (*SENDS, "editMessageText"):
                continue
            chat, text = call.parameters["chat_id"], call.parameters.get("text", "")
            # A card that is sent again may have a newer turnout.
            content = text[:1] if chat < 0 else (text, str(call.parameters.get("reply_markup")))
            if call.method in SENDS:
                if earlier := copies.get((chat, content)):
                    self._judge_repeat(*earlier, life, last_in_chat)
                copies[chat, content] = call, life
                self.report.counts["messages"] += 1
            last_in_chat[chat, life] = call

    def _judge_repeat(self, call, its_life, life, last_in_chat):
        if its_life < life and last_in_chat[call.parameters["chat_id"], its_life] is call:
            self.report.counts["repeats after a kill"] += 1
        elif call.outcome == "no reply":
            self.report.counts["repeats after a lost reply"] += 1
        else:
            self.report.violations.append(f"repeated for no reason: {call.parameters}")


async def run_chaos(folder, *, kills, seed, modes):
    """Opens a vote before each life of the bot. Its lives take the `modes` in turn."""
    database = folder / "votes.db"
    settings = cycle([webhook_settings() if mode == "webhook" else {} for mode in modes])
    async with StandIn() as telegram, BotProcess(telegram, database) as bot:
        chaos = Chaos(telegram, bot, database, seed)
        for _ in range(kills):
            chaos.open_vote()
            await chaos.live_and_die(next(settings))
        await chaos.finish(next(settings), seconds=90 + kills)
        await chaos.audit()
    return chaos.report
