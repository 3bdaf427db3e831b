"""The schema. Migration N takes a database from format N-1 to N. Never edit a released one."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from regretless.errors import RegretlessError

_APPLICATION_ID = int.from_bytes(b"Rgrt")
_TELEGRAM_ADDRESS = "iif(chat_id < 0, 'telegram/room/', 'telegram/person/') || chat_id"
_VOTE_OF_FORMAT_2 = {
    "": "id place title options terms opened_at deadline opener description catalogue turnout"
    " screens_shown wake_at ended_at needs_sighting leaders outcome waits_for_absent stands series"
    " guests",
    "course": "stage voting_from joining_until asked held has_stood changing_until deciding_since"
    " settles_at had_last_call nudged_at extended_at reopened_at ended_in_nominations",
    "past": "resting earlier surplus_weight",
    "announced": "showings",
}
"""Its fields, by the part to which format 3 moves them."""


def _only(part: str) -> str:
    """The others are removed, since `json_extract` would round moments and lose booleans."""
    others = " ".join(keys for name, keys in _VOTE_OF_FORMAT_2.items() if name != part).split()
    return "json_remove(state, {})".format(", ".join(f"'$.{key}'" for key in others))


MIGRATIONS = (
    f"""
    PRAGMA application_id = {_APPLICATION_ID};

    CREATE TABLE votes (
        id TEXT PRIMARY KEY,
        chat_id INTEGER NOT NULL,
        opener INTEGER,
        opened_at REAL NOT NULL,
        ended_at REAL,
        wake_at REAL,
        state TEXT NOT NULL
    );
    CREATE INDEX votes_by_chat ON votes (chat_id, opened_at);
    CREATE INDEX votes_by_wake ON votes (wake_at) WHERE wake_at IS NOT NULL;
    CREATE INDEX votes_by_end ON votes (ended_at);
    CREATE INDEX votes_by_opener ON votes (opener);

    CREATE TABLE members (
        vote_id TEXT NOT NULL REFERENCES votes ON DELETE CASCADE,
        user_id INTEGER NOT NULL,
        pinged_at REAL,
        state TEXT NOT NULL,
        PRIMARY KEY (vote_id, user_id)
    );
    CREATE INDEX members_by_user ON members (user_id);

    -- What members said. Append-only: rows go only with their member.
    CREATE TABLE answers (
        vote_id TEXT NOT NULL,
        user_id INTEGER NOT NULL,
        position INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (vote_id, user_id, position),
        FOREIGN KEY (vote_id, user_id) REFERENCES members ON DELETE CASCADE
    );

    CREATE TABLE group_settings (chat_id INTEGER PRIMARY KEY, settings TEXT NOT NULL);

    -- People seen inside a group, for when Telegram will not say who is in it.
    CREATE TABLE sightings (
        user_id INTEGER NOT NULL,
        chat_id INTEGER NOT NULL,
        PRIMARY KEY (user_id, chat_id)
    );

    -- Has a row while the file is to be rewritten, because someone asked to be forgotten.
    CREATE TABLE rewrite_due (id INTEGER PRIMARY KEY);

    -- Commands that wait for a "which one?" button.
    CREATE TABLE choices (
        id TEXT PRIMARY KEY,
        chat_id INTEGER NOT NULL,
        user_id INTEGER,
        created_at REAL NOT NULL,
        commands TEXT NOT NULL
    );

    -- A handled update keeps only its id, so that a repeat is recognised.
    -- The dispatcher reads on from the last arrival it saw, so those numbers are never reused.
    CREATE TABLE inbox (
        arrival INTEGER PRIMARY KEY AUTOINCREMENT,
        update_id INTEGER NOT NULL UNIQUE,
        received_at REAL NOT NULL,
        body TEXT
    );
    CREATE INDEX inbox_unhandled ON inbox (arrival) WHERE body IS NOT NULL;
    CREATE INDEX inbox_by_age ON inbox (received_at);

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        chat_id INTEGER NOT NULL,
        kind TEXT NOT NULL,
        priority INTEGER NOT NULL,
        vote_id TEXT,
        slot TEXT,
        body TEXT NOT NULL,
        attachment BLOB,
        queued_at REAL NOT NULL,
        parked INTEGER NOT NULL DEFAULT 0,
        releases INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX outbox_by_chat ON outbox (chat_id, priority, id);

    -- Sent messages that may be edited or replied to. A slot's newest row is its current message.
    CREATE TABLE messages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        chat_id INTEGER NOT NULL,
        message_id INTEGER NOT NULL,
        vote_id TEXT,
        slot TEXT NOT NULL,
        sent_at REAL,
        UNIQUE (chat_id, message_id)
    );
    CREATE INDEX messages_by_slot ON messages (chat_id, slot, vote_id);
    CREATE INDEX messages_by_vote ON messages (vote_id);
    """,
    f"""
    -- People and rooms. Their ids mean nothing; those from format 1 keep the number they had.
    CREATE TABLE contacts (
        id INTEGER PRIMARY KEY,
        address TEXT NOT NULL UNIQUE,
        language TEXT,
        is_language_chosen INTEGER NOT NULL DEFAULT 0,
        may_message INTEGER NOT NULL DEFAULT 0
    );
    INSERT INTO contacts (id, address) SELECT chat_id, {_TELEGRAM_ADDRESS} FROM (
        SELECT chat_id FROM votes UNION SELECT opener FROM votes WHERE opener IS NOT NULL
        UNION SELECT user_id FROM members UNION SELECT chat_id FROM group_settings
        UNION SELECT user_id FROM sightings UNION SELECT chat_id FROM sightings
        UNION SELECT chat_id FROM choices UNION SELECT user_id FROM choices WHERE user_id NOT NULL
    );
    UPDATE contacts SET may_message = 1 WHERE id IN (SELECT user_id FROM members);

    UPDATE votes
    SET state = json_remove(json_set(state, '$.place.room', chat_id), '$.place.chat_id')
    WHERE json_valid(state);
    -- A member's flags become named states.
    UPDATE members SET state = json_set(
        json_remove(
            state, '$.left', '$.departed', '$.eager', '$.visited',
            '$.stopped', '$.unreachable', '$.silent', '$.reminded'
        ),
        '$.membership', CASE
            WHEN json_extract(state, '$.left') THEN 'out'
            WHEN json_extract(state, '$.departed') THEN 'departed'
            ELSE 'in' END,
        '$.visit', CASE
            WHEN json_extract(state, '$.eager') THEN 'eager'
            WHEN json_extract(state, '$.visited') THEN 'follow-up'
            ELSE 'opening' END,
        '$.reach', CASE
            WHEN json_extract(state, '$.stopped') THEN 'stopped'
            WHEN json_extract(state, '$.unreachable') THEN 'unreachable'
            WHEN json_extract(state, '$.silent') THEN 'silent'
            ELSE 'ready' END,
        '$.reminders', ifnull(json_extract(state, '$.reminded'), 0)
    ) WHERE json_valid(state);
    ALTER TABLE votes RENAME chat_id TO room_id;
    ALTER TABLE members RENAME user_id TO person_id;
    ALTER TABLE answers RENAME user_id TO person_id;
    ALTER TABLE group_settings RENAME chat_id TO room_id;
    ALTER TABLE sightings RENAME chat_id TO room_id;
    ALTER TABLE sightings RENAME user_id TO person_id;
    ALTER TABLE sightings ADD is_gone INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE choices RENAME user_id TO person_id;

    -- Messages go by address, so that someone who has been forgotten can be told so.
    -- SQLite keeps these addresses as text, although their columns were declared for numbers.
    UPDATE outbox SET chat_id = {_TELEGRAM_ADDRESS};
    ALTER TABLE outbox RENAME chat_id TO address;
    UPDATE messages SET chat_id = {_TELEGRAM_ADDRESS};
    ALTER TABLE messages RENAME chat_id TO address;

    ALTER TABLE inbox RENAME TO telegram_inbox;
    CREATE TABLE inbox (
        arrival INTEGER PRIMARY KEY AUTOINCREMENT,
        platform TEXT NOT NULL,
        update_id INTEGER NOT NULL,
        received_at REAL NOT NULL,
        body TEXT,
        crashes INTEGER NOT NULL DEFAULT 0,
        UNIQUE (platform, update_id)
    );
    INSERT INTO inbox
    SELECT arrival, 'telegram', update_id, received_at, body, 0 FROM telegram_inbox;
    DROP TABLE telegram_inbox;
    CREATE INDEX inbox_unhandled ON inbox (arrival) WHERE body IS NOT NULL;
    CREATE INDEX inbox_by_age ON inbox (received_at);

    -- Votes that their author has yet to open.
    CREATE TABLE drafts (
        id TEXT PRIMARY KEY,
        room_id INTEGER NOT NULL,
        person_id INTEGER,
        created_at REAL NOT NULL,
        state TEXT NOT NULL,
        attachment BLOB
    );

    -- Votes that come round again.
    CREATE TABLE series (
        id TEXT PRIMARY KEY,
        room_id INTEGER NOT NULL,
        opener INTEGER,
        next_at REAL,
        state TEXT NOT NULL
    );
    CREATE INDEX series_by_time ON series (next_at) WHERE next_at IS NOT NULL;
    CREATE INDEX series_by_room ON series (room_id);

    -- With what each person starts a vote that takes turns, whether they come or not.
    CREATE TABLE credits (
        vote_id TEXT NOT NULL REFERENCES votes ON DELETE CASCADE,
        person_id INTEGER NOT NULL,
        credit REAL NOT NULL,
        PRIMARY KEY (vote_id, person_id)
    );
    CREATE INDEX credits_by_person ON credits (person_id);

    -- A person is not offered their answers from votes that had ended by then.
    CREATE TABLE memory_starts (
        person_id INTEGER NOT NULL,
        room_id INTEGER NOT NULL,
        since REAL NOT NULL,
        PRIMARY KEY (person_id, room_id)
    );

    -- Secret links to the web pages.
    CREATE TABLE links (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        holder TEXT,
        is_withdrawn INTEGER NOT NULL
    );

    -- The votes that a link leads to. The row of a series' last round outlives that vote.
    CREATE TABLE invitations (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL REFERENCES links (token) ON DELETE CASCADE,
        vote_id TEXT NOT NULL,
        UNIQUE (token, vote_id)
    );
    CREATE INDEX invitations_by_vote ON invitations (vote_id);
    """,
    f"""
    CREATE INDEX votes_by_room_and_end ON votes (room_id, ended_at);

    -- An open vote that does not wait for the absent says so in its terms.
    UPDATE votes SET state = json_set(state, '$.terms.early', json('true'))
    WHERE ended_at IS NULL AND json_valid(state)
        AND NOT ifnull(json_extract(state, '$.waits_for_absent'), 0);
    UPDATE votes SET state = json_set(
        json_remove({_only("")}, '$.waits_for_absent'),
        '$.course', {_only("course")},
        '$.past', {_only("past")},
        '$.announced', {_only("announced")}
    ) WHERE json_valid(state);

    -- Options' pictures. Each lasts as long as a vote, a draft or a series holds it.
    CREATE TABLE pictures (id TEXT PRIMARY KEY, content BLOB NOT NULL);
    CREATE TABLE picture_holders (
        kind TEXT NOT NULL,
        holder TEXT NOT NULL,
        picture TEXT NOT NULL,
        PRIMARY KEY (kind, holder, picture)
    );
    CREATE INDEX holders_by_picture ON picture_holders (picture);
    CREATE TRIGGER picture_released AFTER DELETE ON picture_holders BEGIN
        DELETE FROM pictures WHERE id = old.picture
            AND NOT EXISTS (SELECT 1 FROM picture_holders WHERE picture = old.picture);
    END;
    CREATE TRIGGER vote_deleted AFTER DELETE ON votes BEGIN
        DELETE FROM picture_holders WHERE kind = 'vote' AND holder = old.id;
    END;
    CREATE TRIGGER draft_deleted AFTER DELETE ON drafts BEGIN
        DELETE FROM picture_holders WHERE kind = 'draft' AND holder = old.id;
    END;
    CREATE TRIGGER series_deleted AFTER DELETE ON series BEGIN
        DELETE FROM picture_holders WHERE kind = 'series' AND holder = old.id;
    END;

    -- When a draft from the private chat is to be posted in its group.
    ALTER TABLE drafts ADD post_at REAL;
    CREATE INDEX drafts_by_time ON drafts (post_at) WHERE post_at IS NOT NULL;
    """,
    """
    -- A personal link is an entry of the roll.
    ALTER TABLE links ADD address TEXT NOT NULL DEFAULT '';
    ALTER TABLE links ADD weight REAL NOT NULL DEFAULT 1;
    ALTER TABLE links ADD mail TEXT NOT NULL DEFAULT '';
    ALTER TABLE links ADD language TEXT;

    -- A link that is reissued changes its token, and keeps its votes.
    ALTER TABLE invitations RENAME TO old_invitations;
    CREATE TABLE invitations (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL REFERENCES links (token) ON DELETE CASCADE ON UPDATE CASCADE,
        vote_id TEXT NOT NULL,
        UNIQUE (token, vote_id)
    );
    INSERT INTO invitations SELECT id, token, vote_id FROM old_invitations;
    DROP TABLE old_invitations;
    CREATE INDEX invitations_by_vote ON invitations (vote_id);

    -- Who held a link before it was reissued. Their ballots still count.
    CREATE TABLE former_holders (
        token TEXT NOT NULL REFERENCES links (token) ON DELETE CASCADE ON UPDATE CASCADE,
        guest TEXT NOT NULL,
        PRIMARY KEY (token, guest)
    );

    -- A guest's further browsers, and the passes that let one in.
    CREATE TABLE devices (
        token TEXT NOT NULL REFERENCES links (token) ON DELETE CASCADE,
        browser TEXT NOT NULL,
        guest TEXT NOT NULL,
        PRIMARY KEY (token, browser)
    );
    CREATE TABLE passes (
        token TEXT NOT NULL REFERENCES links (token) ON DELETE CASCADE,
        digest TEXT NOT NULL,
        guest TEXT NOT NULL,
        made_at REAL NOT NULL,
        PRIMARY KEY (token, digest)
    );

    -- Where a link's mail goes. The outbox knows a mailbox only by its key.
    CREATE TABLE mailboxes (
        key TEXT PRIMARY KEY,
        secret TEXT NOT NULL,
        token TEXT NOT NULL REFERENCES links (token) ON DELETE CASCADE,
        guest TEXT NOT NULL,
        address TEXT NOT NULL,
        digest TEXT NOT NULL,
        state TEXT NOT NULL,
        language TEXT,
        zone TEXT,
        reminded_of TEXT NOT NULL,
        made_at REAL NOT NULL,
        UNIQUE (token, guest)
    );
    CREATE INDEX mailboxes_by_secret ON mailboxes (secret);
    CREATE INDEX mailboxes_by_guest ON mailboxes (guest);
    CREATE INDEX mailboxes_by_digest ON mailboxes (digest);
    CREATE TRIGGER mailbox_made AFTER INSERT ON mailboxes BEGIN
        UPDATE links SET mail = new.state WHERE token = new.token AND mail != '';
    END;
    CREATE TRIGGER mailbox_changed AFTER UPDATE OF state ON mailboxes BEGIN
        UPDATE links SET mail = new.state WHERE token = new.token AND mail != '';
    END;
    CREATE TRIGGER mailbox_deleted AFTER DELETE ON mailboxes BEGIN
        DELETE FROM outbox WHERE address = 'mail/person/' || old.key;
    END;

    -- The digests of addresses that want no mail, and the keys by which that can be undone.
    CREATE TABLE unsubscribed (key TEXT PRIMARY KEY, digest TEXT NOT NULL, since REAL NOT NULL);
    CREATE INDEX unsubscribed_by_digest ON unsubscribed (digest);
    ALTER TABLE contacts ADD COLUMN name_mark INTEGER;
    ALTER TABLE contacts ADD COLUMN renamed_at REAL;

    UPDATE votes SET state = json_set(state, '$.announced.before_format_4', json('true'))
    WHERE ended_at IS NOT NULL AND json_valid(state);
    """,
)


def is_ours(connection: sqlite3.Connection) -> bool:
    [(application,)] = connection.execute("PRAGMA application_id")
    return bool(application == _APPLICATION_ID)


def check_format(connection: sqlite3.Connection, path: Path) -> int:
    """The database's format, if this version may open it. An empty database has format 0."""
    [(version,)] = connection.execute("PRAGMA user_version")
    [(tables,)] = connection.execute("SELECT count(*) FROM sqlite_master")
    if version > len(MIGRATIONS):
        raise RegretlessError(
            f"{path} has format {version}, from a newer Regretless; "
            f"this version reads up to format {len(MIGRATIONS)}. Upgrade Regretless."
        )
    if (version or tables) and not is_ours(connection):
        raise RegretlessError(f"{path} is not a Regretless database")
    return int(version)


def upgrades(version: int) -> Iterator[str]:
    """Each migration that is still to run, in one transaction with the record of it."""
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        yield f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;"
