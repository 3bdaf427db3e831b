"""A database full of votes in mid-flight, and the people in them, for the load benchmark."""

import asyncio
import time
from dataclasses import replace

from regretless.sentences import ENGLISH
from regretless_bot.conversation import intents, records
from regretless_bot.conversation.presenter import CARD, SCREEN
from regretless_bot.conversation.views.screens import screen
from regretless_bot.platforms.telegram.markup import SPACE, draw
from regretless_bot.platforms.telegram.updates import person_address, room_address
from regretless_bot.playground.standin.messaging import send_message
from regretless_bot.storage import contacts, outbox
from regretless_bot.storage.contacts import Contact
from regretless_bot.storage.database import open_database
from regretless_bot.votes import lifecycle, member_events
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.card_taps import key_of
from regretless_bot.votes.course import Course, Stage
from regretless_bot.votes.member_states import Visit
from regretless_bot.votes.members import LogEntry, Member
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms
from tests.support.world import choices

MEMBERS, OPTIONS = 10, 10
REHEARSALS = 12


def option_names(count):
    return [f"Option {number}" for number in range(count)]


def draw_tastes(random, members, options):
    """Each member's view of an option is its common appeal plus twice as much private noise."""
    appeal = {name: random.gauss(0, 1) for name in option_names(options)}
    return [sorted(appeal, key=lambda o: appeal[o] + random.gauss(0, 2)) for _ in range(members)]


def blank_vote(members, options, terms):
    now, names = time.time(), tuple(map(Option, option_names(options)))
    place, deadline = Place(-1, "Club", size=members), now + terms.duration
    return VoteState("rehearsal", place, "Which one?", names, terms, now, deadline)


def rehearse(random):
    """Every state that some whole votes pass through before a tap, with their members' tastes."""
    moments = []
    for _ in range(REHEARSALS):
        tastes, analysis = draw_tastes(random, MEMBERS, OPTIONS), Analysis()
        vote = blank_vote(MEMBERS, OPTIONS, Terms())
        for user in range(MEMBERS):
            vote, _ = lifecycle.handle(vote, member_events.Join(user), time.time(), analysis)
        while asked := [user for user, member in vote.members.items() if member.screen.asks]:
            moments.append((vote, tastes))
            shown = vote.members[user := random.choice(asked)].screen
            best = min(shown.options, key=lambda option: tastes[user].index(vote.names[option]))
            press = member_events.Press(user, shown.serial, member_events.Action.PICK, best)
            vote, _ = lifecycle.handle(vote, press, time.time(), analysis)
    return moments


def heavy_vote(random, members=200, options=50):
    """The most options allowed, under the costliest rule, with only top fives known."""
    tastes = draw_tastes(random, members, options)
    vote = blank_vote(members, options, Terms(rule="copeland"))
    for user, taste in enumerate(tastes):
        numbers = [vote.names.index(name) for name in taste]
        entry = LogEntry("ranking", tuple((n,) for n in numbers[:5]), over=tuple(numbers[5:]))
        vote.members[user] = Member(log=(entry,), visit=Visit.FOLLOW_UP)
    return replace(vote, course=Course(Stage.ASKING, asked=True), turnout=members), tastes


def tangled_vote(random, members=100, options=30):
    """Ballots of scattered pairs, whose completions are slow to count when the vote closes."""
    vote, tastes = heavy_vote(random, members, options)
    for user, taste in enumerate(tastes):
        numbers = [vote.names.index(name) for name in taste]
        pairs = (sorted(random.sample(range(options), 2)) for _ in range(options))
        log = tuple(LogEntry("answer", ((numbers[a],),), over=(numbers[b],)) for a, b in pairs)
        vote.members[user] = Member(log=log, visit=Visit.FOLLOW_UP)
    return replace(vote, terms=Terms()), tastes


class Crowd:
    def __init__(self, telegram, random):
        self.telegram, self.random = telegram, random
        self.tastes = {}
        self.questions = {}
        """By group: the open questions that nobody has tapped yet, by member."""
        self._group_of, self._waiting = {}, {}
        telegram.subscribe(self._see)

    async def populate(self, database_path, moments):
        """Returns the members of each vote."""
        async with open_database(database_path) as database:
            statements = []
            people = [self._seat(statements, *moment) for moment in moments]
            await database.commit(statements)
        self.telegram.world.updates.clear()
        return people

    def _seat(self, statements, vote, tastes):
        users = [self.telegram.add_user("Member") for _ in tastes]
        group = self.telegram.add_group("Club", users[0], users)
        group.add_bot()
        vote = replace(
            vote,
            id=f"vote{-group.id}",
            place=replace(vote.place, room=group.id),
            members={users[number].id: member for number, member in vote.members.items()},
            wake_at=vote.deadline,  # Or pings that all fall due together would be measured.
        )
        statements.append(contacts.save(Contact(group.id, room_address(group.id))))
        statements += [contacts.save(Contact(u.id, person_address(u.id))) for u in users]
        statements += records.changes(None, vote)
        card = send_message(self.telegram.world, {"chat_id": group.id, "text": "Card"})
        statements.append(outbox.bind(room_address(group.id), card["message_id"], vote.id, CARD))
        for user, taste in zip(users, tastes, strict=True):
            user.start()
            self.tastes[user.id], self._group_of[user.id] = taste, group.id
            if vote.members[user.id].screen.asks:
                body = draw(screen(vote, user.id, SPACE), ENGLISH, "", time.time())
                fields = {
                    "text": body["text"],
                    "reply_markup": {"inline_keyboard": body["keyboard"]},
                }
                sent = send_message(self.telegram.world, {"chat_id": user.id, **fields})
                statements.append(
                    outbox.bind(person_address(user.id), sent["message_id"], vote.id, SCREEN)
                )
        return users

    def leave_alone(self, users):
        """These members of one vote will not tap their questions. Returns their group."""
        [group_id] = {self._group_of.pop(user.id) for user in users}
        return self.telegram.world.chats[group_id]

    def _see(self, message):
        user_id = message.chat.id
        if reply := self._waiting.pop(user_id, None):
            reply.set_result(time.perf_counter())
        if (group_id := self._group_of.get(user_id)) is None:
            return
        questions = self.questions.setdefault(group_id, {})
        questions.pop(user_id, None)
        if choices(message):
            questions[user_id] = message
        if not questions:
            del self.questions[group_id]

    def take_question(self):
        """A random vote's, so that the bot's cache is of as little help as it can be."""
        group_id = self.random.choice(list(self.questions))
        questions = self.questions[group_id]
        message = questions.pop(self.random.choice(list(questions)))
        if not questions:
            del self.questions[group_id]
        return message

    async def tap(self, message):
        """Seconds until the bot changed this member's screen."""
        user = self.telegram.world.users[message.chat.id]
        best = min(choices(message), key=self.tastes[user.id].index)
        return await self.timed(user, lambda: user.press(message, best))

    async def tap_card(self, question):
        """The same answer, given on the vote's card."""
        user = self.telegram.world.users[question.chat.id]
        group = self.telegram.world.chats[self._group_of[user.id]]
        best = Option(min(choices(question), key=self.tastes[user.id].index))
        tap = intents.Tap(f"vote{-group.id}", member_events.Action.PICK, key_of(best))
        press = user.forge_press(group.bot_messages[0], tap.pack())
        await self.telegram.until(lambda: press.answered, seconds=120)

    async def timed(self, user, action):
        reply = self._waiting[user.id] = asyncio.get_running_loop().create_future()
        started = time.perf_counter()
        action()
        return await asyncio.wait_for(asyncio.shield(reply), 120) - started
