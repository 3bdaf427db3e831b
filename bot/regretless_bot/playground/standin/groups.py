"""Groups, supergroups, forums and channels: who is in them and what the bot hears and may do."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING

from .chats import Chat, Message
from .wire import Json, NotPossible, bad_request, forbidden, present

if TYPE_CHECKING:
    from .people import User
    from .world import World

ADMINS = ("creator", "administrator")
ABSENT = ("left", "kicked")

ADMIN_RIGHTS = dict.fromkeys(
    ["can_manage_chat", "can_delete_messages", "can_manage_video_chats", "can_restrict_members",
     "can_change_info", "can_invite_users"], True,
) | dict.fromkeys(
    ["can_be_edited", "can_promote_members", "can_post_stories", "can_edit_stories",
     "can_delete_stories", "can_send_welcome_messages"], False,
)  # fmt: skip
MUTED_RIGHTS = dict.fromkeys(
    ["can_edit_tag", "can_change_info", "can_invite_users", "can_pin_messages",
     "can_manage_topics", "can_add_web_page_previews", "can_send_messages", "can_send_polls",
     "can_send_other_messages", "can_send_audios", "can_send_documents", "can_send_photos",
     "can_send_videos", "can_send_video_notes", "can_send_voice_notes", "can_react_to_messages"],
    False,
)  # fmt: skip


class Group(Chat):
    """Its `kind` is "supergroup", "group" or "channel". Where `by` is optional, the owner acts.

    `hide_members`: getChatMember fails for ordinary members, unless the bot is an admin.
    `anonymous_admins`: a bot without admin rights is not shown them, and is told that they left.
    `forbidden`: "photos" or "documents", which only an admin bot may then send.
    `username`: makes the group public.

    Those who join or are promoted may be bots. Another bot is listed among the admins only with
    `return_bots`.
    """

    def __init__(self, world: World, title: str, owner: User, kind: str, forum: bool) -> None:
        if kind not in ("group", "supergroup", "channel"):
            raise NotPossible(f'The kind is "group", "supergroup" or "channel", not {kind!r}.')
        if forum and kind != "supergroup":
            raise NotPossible("Only a supergroup can be a forum.")
        super().__init__(world, world.new_chat_id(kind))
        self.title, self.owner, self.kind, self.forum = title, owner, kind, forum
        self.hide_members = False
        self.username = ""
        self.linked: Group | None = None
        self.forbidden: set[str] = set()
        self.anonymous_admins: set[User] = set()
        self.topics: dict[int, str] = {}
        self.closed_topics: set[int | None] = set()
        self.migrated_to: Group | None = None
        self.deleted = False
        self.other_bot_spoke_last = False
        # Indexes over the statuses, so that no request walks through the members.
        self.admins: dict[User, None] = {}
        self.headcount = 0
        self._statuses: dict[User, str] = {}
        self._privacy_mode = True
        self.seat(owner, "creator")
        if kind != "group":
            # Message 1 records the chat's creation, which is why no topic has that id.
            self.by_id[1] = Message(self, owner, id=1, deleted=True)

    @property
    def members(self) -> list[User]:
        """The people in the chat, without bots."""
        return [user for user in self._statuses if self.has(user) and not user.is_bot]

    def status(self, user: User) -> str:
        return self._statuses.get(user, "left")

    def has(self, user: User) -> bool:
        return self.status(user) not in ABSENT

    def is_admin(self, user: User) -> bool:
        return user in self.admins

    def seat(self, user: User, status: str) -> None:
        """Set a status without telling anyone."""
        self.headcount += (status not in ABSENT) - self.has(user)
        self._statuses[user] = status
        self.admins.pop(user, None)
        if status in ADMINS:
            self.admins[user] = None

    def add_bot(self, by: User | None = None, *, admin: bool = False) -> None:
        if self.kind == "channel" and not admin:
            raise NotPossible("A bot can join a channel only as an admin.")
        self._privacy_mode = self.world.privacy_mode
        self._change(self.world.bot, "administrator" if admin else "member", by)

    def remove_bot(self, by: User | None = None) -> None:
        self.kick(self.world.bot, by)

    def mute_bot(self, by: User | None = None) -> None:
        self._change(self.world.bot, "restricted", by)

    def unmute_bot(self, by: User | None = None) -> None:
        self._change(self.world.bot, "member", by)

    def join(self, user: User) -> None:
        if not self.has(user):
            self._change(user, "member", user)

    def leave(self, user: User) -> None:
        self._change(user, "left", user)

    def kick(self, user: User, by: User | None = None) -> None:
        self._change(user, "kicked", by)

    def mute(self, user: User, by: User | None = None) -> None:
        self._change(user, "restricted", by)

    def promote(self, user: User, by: User | None = None) -> None:
        self._change(user, "administrator", by)

    def demote(self, user: User, by: User | None = None) -> None:
        self._change(user, "member", by)

    def add_topic(self, name: str) -> int:
        if not self.forum:
            raise NotPossible("Only a forum has topics.")
        topic = len(self.by_id) + 1
        self.topics[topic] = name
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        self._announce(self.owner, f"Topic {name} was created", created, topic)
        return topic

    def close_topic(self, topic: int | None) -> None:
        """None is the General topic."""
        self.closed_topics.add(topic)
        self._announce(self.owner, "The topic was closed", {"forum_topic_closed": {}}, topic)

    def reopen_topic(self, topic: int | None) -> None:
        self.closed_topics.discard(topic)
        self._announce(self.owner, "The topic was reopened", {"forum_topic_reopened": {}}, topic)

    def delete_topic(self, topic: int) -> None:
        del self.topics[topic]
        for message in [message for message in self.messages if message.topic == topic]:
            self.erase(message)

    def other_bot_says(self, text: str) -> None:
        """Until our bot posts again, privacy mode keeps bare commands from it."""
        self.append(Message(self, self.world.other_bot, text))
        self.other_bot_spoke_last = True

    def migrate(self) -> None:
        """Become a supergroup. This object takes the new id; old messages keep the old one."""
        if self.kind != "group":
            raise NotPossible("Only a basic group can become a supergroup.")
        old = self.world.chats[self.id] = copy(self)
        old.migrated_to = self
        for message in [*old.by_id.values(), *old.ephemeral.values()]:
            message.chat = old
        self.kind, self.id, self.by_id = "supergroup", self.world.new_chat_id("supergroup"), {}
        self.world.chats[self.id], self.ephemeral = self, {}
        if self.has(bot := self.world.bot):
            absent = {"status": "left", "user": bot.to_json()}
            self.report_change("my_chat_member", self.owner, absent, self.member_json(bot))
        old._announce(self.owner, "The group was upgraded", {"migrate_to_chat_id": self.id})
        self._announce(self.owner, "This is now a supergroup", {"migrate_from_chat_id": old.id})

    def delete(self) -> None:
        self.deleted = True

    def _change(self, user: User, status: str, by: User | None) -> None:
        by, bot = by or self.owner, self.world.bot
        if status == self.status(user):
            return
        was_in, bot_was_in, old = self.has(user), self.has(bot), self.member_json(user)
        self.seat(user, status)
        if user is bot or self.is_admin(bot):
            kind = "my_chat_member" if user is bot else "chat_member"
            self.report_change(kind, by, old, self.member_json(user))
        if was_in != self.has(user) and self.kind != "channel":
            user.known_to_bot |= bot_was_in
            if was_in:
                self._announce(by, f"{user.name} left", {"left_chat_member": user.to_json()})
            else:
                self._announce(by, f"{user.name} joined", {"new_chat_members": [user.to_json()]})
        self.world.changed()

    def _announce(self, by: User, text: str, service: Json, topic: int | None = None) -> None:
        self.tell_bot(self.append(Message(self, by, text, service=service, topic=topic)))

    def to_json(self) -> Json:
        return {"id": self.id, "type": self.kind, "title": self.title} | present(
            is_forum=self.forum, username=self.username
        )

    def member_json(self, user: User) -> Json:
        status = self.status(user)
        wire: Json = {"status": status, "user": user.to_json()}
        if status in ADMINS:
            wire["is_anonymous"] = user in self.anonymous_admins
        if status == "administrator":
            wire |= ADMIN_RIGHTS | present(can_post_messages=self.kind == "channel")
        elif status == "restricted":
            wire |= MUTED_RIGHTS | {"is_member": True, "until_date": 0}
        elif status == "kicked":
            wire["until_date"] = 0
        return wire

    def bot_hears(self, message: Message) -> bool:
        bot = self.world.bot
        if message.service:
            return self.has(bot) or message.service.get("left_chat_member") == bot.to_json()
        if not self.has(bot):
            return False
        if self.is_admin(bot) or not self._privacy_mode or message.viewer or message.via_bot:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        if (message.document or message.photo) and not self.world.hears_captions:
            return False
        first = message.entities[0] if message.entities else {}
        if first.get("type") != "bot_command" or first["offset"]:
            return False
        addressee = message.text[: first["length"]].partition("@")[2]
        if addressee:
            return addressee.lower() == bot.username.lower()
        return not self.other_bot_spoke_last

    def admit_bot(self, action: str) -> None:
        bot = self.world.bot
        if bot not in self._statuses:
            raise bad_request("chat not found")
        if self.deleted:
            raise forbidden("the group chat was deleted")
        if self.migrated_to and action != "edit":
            raise bad_request(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=self.migrated_to.id,
            )
        if self.status(bot) == "kicked":
            raise forbidden(f"bot was kicked from the {self.kind} chat")
        if self.status(bot) == "left":
            raise forbidden(f"bot is not a member of the {self.kind} chat")
        if action == "read":
            return
        if self.kind == "channel" and not self.is_admin(bot):
            raise bad_request("need administrator rights in the channel chat")
        if self.status(bot) == "restricted":
            if action == "edit":
                raise bad_request("CHAT_WRITE_FORBIDDEN")
            raise bad_request("not enough rights to send text messages to the chat")

    def admit_files(self, kind: str) -> None:
        if kind in self.forbidden and not self.is_admin(self.world.bot):
            raise bad_request(f"not enough rights to send {kind} to the chat")

    def admit_person(self, user: User, topic: int | None) -> None:
        if self.deleted or not self.has(user):
            raise NotPossible(f"{user.name} is not in {self.title}.")
        if topic and topic not in self.topics:
            raise NotPossible(f"{self.title} has no topic {topic}.")
        shut = self.kind == "channel" or topic in self.closed_topics
        if self.status(user) == "restricted" or (shut and not self.is_admin(user)):
            raise NotPossible(f"{user.name} may not write there.")
