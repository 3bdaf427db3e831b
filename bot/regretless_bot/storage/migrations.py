"""The schema. Migration N takes a database from format N-1 to N. Never edit a released one."""

MIGRATIONS = (
    """
    CREATE TABLE votes (
        id TEXT PRIMARY KEY,
        chat_id INTEGER NOT NULL,
        opened_at REAL NOT NULL,
        ended_at REAL,
        wake_at REAL,
        state TEXT NOT NULL
    );
    CREATE INDEX votes_by_chat ON votes (chat_id, opened_at);
    CREATE INDEX votes_by_wake ON votes (wake_at) WHERE wake_at IS NOT NULL;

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

    -- Commands that wait for a "which one?" button.
    CREATE TABLE choices (
        id TEXT PRIMARY KEY,
        chat_id INTEGER NOT NULL,
        user_id INTEGER,
        created_at REAL NOT NULL,
        commands TEXT NOT NULL
    );

    -- A handled update keeps only its id, so that a repeat is recognised.
    CREATE TABLE inbox (
        arrival INTEGER PRIMARY KEY,
        update_id INTEGER NOT NULL UNIQUE,
        received_at REAL NOT NULL,
        body TEXT
    );
    CREATE INDEX inbox_unhandled ON inbox (arrival) WHERE body IS NOT NULL;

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
        parked INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX outbox_by_chat ON outbox (chat_id, priority, id);

    -- Sent messages that may be edited or replied to. A slot's newest row is its current message.
    CREATE TABLE messages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        chat_id INTEGER NOT NULL,
        message_id INTEGER NOT NULL,
        vote_id TEXT,
        slot TEXT NOT NULL,
        UNIQUE (chat_id, message_id)
    );
    CREATE INDEX messages_by_slot ON messages (chat_id, slot, vote_id);
    """,
)
