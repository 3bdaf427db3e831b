"""Secret links to the web pages, and the votes that each leads to."""

import hashlib
import json
from enum import StrEnum
from typing import NamedTuple

from regretless_bot.storage.database import SCRUB, Database, Statement

_COLUMNS = "token, kind, name, holder, is_withdrawn, address, weight, mail"


class Kind(StrEnum):
    PERSONAL = "personal"
    OPEN = "open"
    MANAGE = "manage"


class Link(NamedTuple):
    token: str
    kind: str
    name: str = ""
    holder: str | None = None
    """The key in the address of the guest who has taken up a personal link."""
    is_withdrawn: bool = False
    """An open link then serves only those who have joined. A personal one is deleted."""
    address: str = ""
    weight: float = 1
    mail: str = ""
    """How mail to that address stands. Empty if the link is not sent by mail."""

    @property
    def is_mailed(self) -> bool:
        """Its organiser is then never shown it."""
        return bool(self.mail)

    @property
    def is_unreached(self) -> bool:
        return self.mail in ("failed", "unsubscribed")

    @property
    def mailed_guest(self) -> str:
        """A mailed link is one guest in every browser, since only they have seen it."""
        return hashlib.sha256(f"guest {self.token}".encode()).hexdigest()[:32]

    @property
    def mark(self) -> str:
        """Names it in a button, and gives nothing away."""
        return hashlib.sha256(self.token.encode()).hexdigest()[:12]


async def find(database: Database, token: str) -> Link | None:
    rows = await database.rows(f"SELECT {_COLUMNS} FROM links WHERE token = ?", token)
    return Link(*rows[0]) if rows else None


async def to_ballot(database: Database, vote_id: str) -> list[Link]:
    """Those that are in force, oldest first."""
    rows = await database.rows(
        f"SELECT {_COLUMNS} FROM links JOIN invitations USING (token)"
        " WHERE vote_id = ? AND kind != 'manage' AND NOT is_withdrawn ORDER BY links.id",
        vote_id,
    )
    return [Link(*row) for row in rows]


async def votes_of(database: Database, token: str) -> list[str]:
    """Newest first. There are several if the vote repeats, or was run again."""
    return await database.column(
        "SELECT vote_id FROM invitations JOIN votes ON votes.id = vote_id"
        " WHERE token = ? ORDER BY invitations.id DESC",
        token,
    )


async def former_holders(database: Database, token: str) -> list[str]:
    return await database.column("SELECT guest FROM former_holders WHERE token = ?", token)


async def holders(database: Database, vote_id: str) -> list[tuple[str, str, int]]:
    """Name, address and person, for all who hold or once held one of a vote's personal links."""
    sql = """
        SELECT name, links.address, contacts.id FROM invitations JOIN links USING (token) {}
        JOIN contacts ON contacts.address = 'web/person/' || {} WHERE vote_id = ?1
    """
    present, former = (
        sql.format("", "holder"),
        sql.format("JOIN former_holders USING (token)", "guest"),
    )
    return await database.rows(f"{present} UNION ALL {former}", vote_id)


async def guests_in_reach(database: Database) -> list[tuple[str, int]]:
    """Vote and person, for each guest of an open vote whose page is all that reaches them."""
    return await database.rows(
        "SELECT vote_id, person_id FROM votes JOIN members ON vote_id = votes.id"
        " JOIN contacts ON contacts.id = person_id"
        " WHERE ended_at IS NULL AND address GLOB 'web/*' AND json_valid(members.state)"
        " AND json_extract(members.state, '$.reach') IN ('ready', 'silent')"
        " AND json_extract(members.state, '$.by_mail') IS NOT 1"
    )


def create(link: Link, vote_ids: list[str]) -> list[Statement]:
    invite = "INSERT INTO invitations (token, vote_id) VALUES (?, ?)"
    return [
        (f"INSERT INTO links ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", link),
        *((invite, (link.token, vote_id)) for vote_id in vote_ids),
    ]


def carry_over(old_vote: str, new_vote: str) -> Statement:
    sql = """
        INSERT INTO invitations (token, vote_id) SELECT token, ?2
        FROM invitations JOIN links USING (token) WHERE vote_id = ?1 AND NOT is_withdrawn
    """
    return sql, (old_vote, new_vote)


def bind(token: str, holder: str) -> Statement:
    return "UPDATE links SET holder = ? WHERE token = ?", (holder, token)


def reissue(old: str, new: Link) -> list[Statement]:
    """No browser that had the link keeps it."""
    retire = "INSERT INTO former_holders SELECT token, holder FROM links WHERE token = ?"
    return [
        (f"{retire} AND holder NOT NULL", (old,)),
        *((f"DELETE FROM {table} WHERE token = ?", (old,)) for table in ("devices", "passes")),
        (
            "UPDATE links SET token = ?, address = ?, mail = ?, holder = NULL WHERE token = ?",
            (new.token, new.address, new.mail, old),
        ),
    ]


def erase_mentions(link: Link) -> list[Statement]:
    """The opening messages of its votes, and any question that still waits, with its address."""
    drafts = "DELETE FROM drafts WHERE id IN (SELECT vote_id FROM invitations WHERE token = ?)"
    choices = "DELETE FROM choices WHERE instr(lower(commands), lower(?))"
    as_stored = json.dumps(link.address).strip('"')
    return [(drafts, (link.token,)), (choices, (as_stored,)), SCRUB] if link.address else []


def withdraw(link: Link) -> Statement:
    if link.kind == Kind.OPEN:
        return "UPDATE links SET is_withdrawn = 1 WHERE token = ?", (link.token,)
    return "DELETE FROM links WHERE token = ?", (link.token,)


DROP_UNUSED: tuple[Statement, ...] = (
    (
        # A series hands its last round's links on, even if that round has been deleted.
        """
        DELETE FROM invitations WHERE vote_id NOT IN (SELECT id FROM votes) AND vote_id NOT IN (
            SELECT ifnull(json_extract(state, '$.last_round'), '') FROM series
            WHERE json_valid(state)
        )
        """,
        (),
    ),
    ("DELETE FROM links WHERE token NOT IN (SELECT token FROM invitations)", ()),
)
