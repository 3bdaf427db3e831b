"""Rows that have outlived their use."""

from regretless_bot.storage.database import Database

DAY = 24 * 3600
_AT_ONCE = 500
"""Small transactions, so that answers are not kept waiting."""

_ENDED = "SELECT id FROM votes WHERE ended_at < ?1"
_OUTLIVED = (
    # Telegram repeats an update for a day at most, and may reuse its id after a week.
    ("inbox", "body IS NULL AND received_at < ?1", 2 * DAY),
    ("drafts", "post_at IS NULL AND created_at < ?1", 7 * DAY),
    ("passes", "made_at < ?1", DAY),
    ("choices", "created_at < ?1", 7 * DAY),
    ("outbox", f"parked AND queued_at < ?1 AND vote_id IN ({_ENDED})", 30 * DAY),
    ("outbox", f"address GLOB 'mail/*' AND vote_id IN ({_ENDED})", 7 * DAY),
    ("mailboxes", "state = 'unconfirmed' AND made_at < ?1", 2 * DAY),
    ("unsubscribed", "since < ?1", 365 * DAY),
    ("messages", "vote_id IS NULL AND sent_at < ?1", 30 * DAY),
    # A group's own stay with their vote, so that replying to an old card keeps working.
    ("messages", f"address GLOB '*/person/*' AND vote_id IN ({_ENDED})", 30 * DAY),
)
_ON_A_ROLL = """
    WITH states AS (
        SELECT json_extract(state, '$.roll') AS part FROM votes WHERE json_valid(state)
        UNION ALL SELECT json_extract(state, '$.terms') FROM series WHERE json_valid(state)
        UNION ALL SELECT json_extract(state, '$.mentions') FROM drafts WHERE json_valid(state)
    )
    SELECT atom FROM states, json_tree(part) WHERE key = 'person' AND atom NOT NULL
    UNION SELECT CAST(key AS INTEGER) FROM states, json_each(part, '$.was_in')
"""
"""They may never have voted, and must come back under the same id."""
_UNUSED_CONTACTS = f"""
    DELETE FROM contacts WHERE
        NOT EXISTS (SELECT 1 FROM members WHERE person_id = contacts.id)
        AND NOT EXISTS (SELECT 1 FROM votes WHERE room_id = contacts.id OR opener = contacts.id)
        AND id NOT IN (
            SELECT room_id FROM group_settings UNION SELECT person_id FROM sightings
            UNION SELECT chat_id FROM choices UNION SELECT coalesce(person_id, chat_id) FROM choices
            UNION SELECT room_id FROM drafts UNION SELECT coalesce(person_id, room_id) FROM drafts
            UNION SELECT room_id FROM series UNION SELECT coalesce(opener, room_id) FROM series
            UNION SELECT person_id FROM credits
        )
        AND id NOT IN ({_ON_A_ROLL})
"""
_UNUSED_MEMORY_STARTS = """
    DELETE FROM memory_starts WHERE NOT EXISTS (
        SELECT 1 FROM votes WHERE room_id = memory_starts.room_id AND ended_at <= since
    )
"""


async def prune(database: Database, now: float) -> None:
    for table, condition, age in _OUTLIVED:
        outlived = f"SELECT rowid FROM {table} WHERE {condition} LIMIT {_AT_ONCE}"
        while await database.value(outlived, now - age) is not None:
            delete = f"DELETE FROM {table} WHERE rowid IN ({outlived})"
            await database.commit([(delete, (now - age,))])
    await database.commit([(_UNUSED_CONTACTS, ()), (_UNUSED_MEMORY_STARTS, ())])
