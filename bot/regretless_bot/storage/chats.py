"""What is kept about a chat apart from its votes."""

from regretless_bot.storage.contacts import Contact
from regretless_bot.storage.database import SCRUB, Database, Statement

_WIPE: tuple[Statement, ...] = (("INSERT OR IGNORE INTO rewrite_due VALUES (1)", ()), SCRUB)


async def settings(database: Database, room_id: int) -> str:
    stored = await database.value("SELECT settings FROM group_settings WHERE room_id = ?", room_id)
    return stored or "{}"


def save_settings(room_id: int, settings: str) -> Statement:
    return "INSERT OR REPLACE INTO group_settings VALUES (?, ?)", (room_id, settings)


async def is_present(database: Database, person_id: int, room_id: int) -> bool | None:
    """By the last sign of them in that room, if there was any."""
    sql = "SELECT NOT is_gone FROM sightings WHERE person_id = ? AND room_id = ?"
    found = await database.value(sql, person_id, room_id)
    return None if found is None else bool(found)


def record_sighting(person_id: int, room_id: int, *, is_gone: bool = False) -> Statement:
    return "INSERT OR REPLACE INTO sightings VALUES (?, ?, ?)", (person_id, room_id, is_gone)


def record_return(person_id: int, room_id: int) -> Statement:
    sql = "DELETE FROM sightings WHERE person_id = ? AND room_id = ? AND is_gone"
    return sql, (person_id, room_id)


def save_choice(
    choice_id: str, chat_id: int, person_id: int | None, commands: str, now: float
) -> Statement:
    sql = (
        "INSERT INTO choices (id, chat_id, person_id, commands, created_at) VALUES (?, ?, ?, ?, ?)"
    )
    return sql, (choice_id, chat_id, person_id, commands, now)


async def choice(
    database: Database, choice_id: str, chat_id: int
) -> tuple[int | None, str, float] | None:
    """Who was asked, the commands on offer, and when."""
    sql = "SELECT person_id, commands, created_at FROM choices WHERE id = ? AND chat_id = ?"
    rows = await database.rows(sql, choice_id, chat_id)
    return rows[0] if rows else None


def drop_choice(choice_id: str) -> Statement:
    return "DELETE FROM choices WHERE id = ?", (choice_id,)


def move(old: Contact, new: Contact) -> list[Statement]:
    """Re-key a room. Its sent messages stay behind, where they can no longer be edited."""
    return [
        (f"UPDATE OR IGNORE {table} SET room_id = ? WHERE room_id = ?", (new.id, old.id))
        for table in ("group_settings", "sightings", "series", "memory_starts")
    ] + [
        ("UPDATE outbox SET address = ? WHERE address = ?", (str(new.address), str(old.address))),
        ("DELETE FROM messages WHERE address = ?", (str(old.address),)),
        (
            "UPDATE drafts SET state = json_set(state, '$.group', ?)"
            " WHERE json_valid(state) AND json_extract(state, '$.group') = ?",
            (str(new.address), str(old.address)),
        ),
    ]


def erase_person(person: Contact) -> list[Statement]:
    """All but their ballots, which go vote by vote."""
    return [
        *(
            (f"DELETE FROM {table} WHERE person_id = ?", (person.id,))
            for table in ("sightings", "drafts", "choices", "credits", "memory_starts")
        ),
        ("DELETE FROM group_settings WHERE room_id = ?", (person.id,)),
        ("DELETE FROM series WHERE room_id = ?", (person.id,)),
        ("DELETE FROM sightings WHERE room_id = ?", (person.id,)),
        ("DELETE FROM memory_starts WHERE room_id = ?", (person.id,)),
        ("DELETE FROM mailboxes WHERE guest = ?", (person.address.key,)),
        ("UPDATE series SET opener = NULL WHERE opener = ?", (person.id,)),
        *(
            (f"DELETE FROM {table} WHERE address = ?", (str(person.address),))
            for table in ("contacts", "outbox", "messages")
        ),
        *_WIPE,
    ]


def erase_room(room: Contact) -> list[Statement]:
    """All but its votes."""
    return [
        ("DELETE FROM series WHERE room_id = ?", (room.id,)),
        ("DELETE FROM memory_starts WHERE room_id = ?", (room.id,)),
        ("DELETE FROM choices WHERE chat_id = ?", (room.id,)),
        ("DELETE FROM contacts WHERE id = ?", (room.id,)),
        *_WIPE,
    ]
