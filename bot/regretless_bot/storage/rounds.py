"""What one vote takes from earlier ones: members' answers, and their credit for taking turns."""

from collections.abc import Mapping

from regretless_bot.storage.database import Database, Statement


async def answers(database: Database, vote_id: str, person_id: int) -> list[str]:
    """Their log in a vote that has ended, unless they have asked not to be offered it."""
    return await database.column(
        "SELECT entry FROM answers JOIN votes ON id = vote_id"
        " WHERE vote_id = ?1 AND person_id = ?2 AND ended_at > ifnull("
        "   (SELECT since FROM memory_starts WHERE person_id = ?2 AND room_id = votes.room_id), 0"
        " ) ORDER BY position",
        vote_id,
        person_id,
    )


async def pings(database: Database, room_id: int, person_id: int) -> tuple[int, int]:
    """How many they were sent in the room's ended votes, and how many they answered."""
    [(sent, answered)] = await database.rows(
        "SELECT total(json_extract(members.state, '$.pings')),"
        " total(json_extract(members.state, '$.pings_answered'))"
        " FROM members JOIN votes ON id = vote_id"
        " WHERE person_id = ? AND room_id = ? AND ended_at IS NOT NULL"
        " AND json_valid(members.state)",
        person_id,
        room_id,
    )
    return int(sent), int(answered)


def clear_memory(person_id: int, room_id: int | None, now: float) -> Statement:
    """Without a room, in each one where they have voted."""
    sql = """
        INSERT OR REPLACE INTO memory_starts
        SELECT DISTINCT ?1, room_id, ?3 FROM members JOIN votes ON id = vote_id
        WHERE person_id = ?1 AND room_id = ifnull(?2, room_id)
    """
    return sql, (person_id, room_id, now)


async def credits(database: Database, vote_id: str) -> dict[int, float]:
    sql = "SELECT person_id, credit FROM credits WHERE vote_id = ?"
    return dict(await database.rows(sql, vote_id))


async def credit(database: Database, vote_id: str, person_id: int) -> float | None:
    sql = "SELECT credit FROM credits WHERE vote_id = ? AND person_id = ?"
    found: float | None = await database.value(sql, vote_id, person_id)
    return found


def save_credits(vote_id: str, credits: Mapping[int, float]) -> list[Statement]:
    sql = "INSERT INTO credits (vote_id, person_id, credit) VALUES (?, ?, ?)"
    drop = "DELETE FROM credits WHERE vote_id = ?", (vote_id,)
    return [drop, *((sql, (vote_id, person, credit)) for person, credit in credits.items())]


async def with_figures(database: Database, room_id: int, limit: int) -> list[str]:
    """The room's votes that have shown figures, the newest first."""
    return await database.column(
        "SELECT id FROM votes WHERE room_id = ? AND json_valid(state) AND ("
        "   json_array_length(state, '$.announced.showings')"
        "   OR json_array_length(state, '$.outcome.standings')"
        "   AND NOT ifnull(json_extract(state, '$.outcome.withheld'), 0)"
        " ) ORDER BY opened_at DESC, rowid DESC LIMIT ?",
        room_id,
        limit,
    )
