"""What a roll needs to know from beyond its own vote."""

import json
import zlib

from regretless_bot.storage.database import Database, Statement

_NAMES_THEM = """instr(state, '"person":' || ?)"""


def note_name(person_id: int, name: str, now: float) -> Statement:
    sql = """
        UPDATE contacts SET name_mark = ?2, renamed_at = iif(name_mark IS NULL, NULL, ?3)
        WHERE id = ?1 AND name_mark IS NOT ?2
    """
    return sql, (person_id, _mark(name), now)


async def is_renamed(database: Database, person_id: int, name: str, since: float) -> bool:
    """Whether they may have gone by another name since then."""
    sql = "SELECT name_mark != ? OR renamed_at > ? FROM contacts WHERE id = ?"
    return bool(await database.value(sql, _mark(name), since, person_id))


def _mark(name: str) -> int:
    """Enough to notice a change, and too little to tell the name by."""
    return zlib.crc32("".join(filter(str.isalnum, name)).casefold().encode()) % 1024


async def as_opened(database: Database, room_id: int) -> list[str]:
    """Votes for the chat as it was. Those that have ended may be reopened, so they count too."""
    return await database.column(
        "SELECT id FROM votes WHERE room_id = ? AND json_valid(state)"
        " AND json_extract(state, '$.roll.circle') = 'present'",
        room_id,
    )


async def votes_naming(database: Database, person_id: int) -> list[str]:
    """Those whose roll has a place or a claim for them, whether or not they have joined."""
    return await database.column(f"SELECT id FROM votes WHERE {_NAMES_THEM}", person_id)


async def series_naming(database: Database, person_id: int) -> list[str]:
    return await database.column(f"SELECT id FROM series WHERE {_NAMES_THEM}", person_id)


async def attendance(
    database: Database, room_id: int, series_id: str, limit: int
) -> list[tuple[list[int], bool]]:
    """Of the last closed rounds, oldest first: who answered and is still in the chat, and whether
    the round waited for the absent."""
    rows = await database.rows(
        """
        SELECT (
            SELECT json_group_array(person_id) FROM members
            WHERE vote_id = votes.id AND json_valid(members.state)
            AND json_extract(members.state, '$.membership') = 'in'
            AND json_extract(members.state, '$.seat') NOT LIKE '% link'
            AND EXISTS (
                SELECT 1 FROM answers WHERE vote_id = votes.id AND person_id = members.person_id
            )
            AND NOT EXISTS (
                SELECT 1 FROM sightings
                WHERE room_id = ?1 AND person_id = members.person_id AND is_gone
            )
        ), json_extract(state, '$.course.had_last_call')
            OR json_extract(state, '$.outcome.reason') = 'deadline'
        FROM votes WHERE room_id = ?1 AND json_valid(state)
        AND json_extract(state, '$.series') = ?2
        AND json_extract(state, '$.course.stage') = 'closed'
        ORDER BY opened_at DESC LIMIT ?3
        """,
        room_id,
        series_id,
        limit,
    )
    return [(json.loads(people), bool(has_waited)) for people, has_waited in reversed(rows)]
