"""People and rooms have ids of our own. This is where each is found on its platform."""

from typing import NamedTuple

from regretless_bot.storage.database import Database, Statement

NOWHERE = "0"
"""The key of a room that does not exist."""


class Address(NamedTuple):
    platform: str
    is_room: bool
    key: str
    """Means something only to the platform."""

    def __str__(self) -> str:
        return f"{self.platform}/{'room' if self.is_room else 'person'}/{self.key}"

    @classmethod
    def parse(cls, stored: str) -> "Address":
        platform, kind, key = stored.split("/", 2)
        return cls(platform, kind == "room", key)


class Contact(NamedTuple):
    """A person or a room. A person's address is that of their private chat with the bot."""

    id: int
    address: Address
    language: str | None = None
    is_language_chosen: bool = False
    """If not, a person's follows their app."""


async def at(database: Database, address: Address) -> Contact | None:
    return await _find(database, "address", str(address))


async def with_id(database: Database, contact_id: int) -> Contact | None:
    return await _find(database, "id", contact_id)


async def _find(database: Database, column: str, value: str | int) -> Contact | None:
    sql = f"SELECT id, address, language, is_language_chosen FROM contacts WHERE {column} = ?"
    for contact_id, address, language, is_chosen in await database.rows(sql, value):
        return Contact(contact_id, Address.parse(address), language, bool(is_chosen))
    return None


def save(contact: Contact) -> Statement:
    sql = """
        INSERT INTO contacts (id, address, language, is_language_chosen) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (id) DO UPDATE SET language = ?3, is_language_chosen = ?4
        WHERE language IS NOT ?3 OR is_language_chosen != ?4
    """
    return sql, (contact.id, str(contact.address), contact.language, contact.is_language_chosen)


async def may_message(database: Database, person_id: int) -> bool:
    return bool(await database.value("SELECT may_message FROM contacts WHERE id = ?", person_id))


def allow_messages(person_id: int, is_allowed: bool) -> Statement:
    return "UPDATE contacts SET may_message = ? WHERE id = ?", (is_allowed, person_id)
