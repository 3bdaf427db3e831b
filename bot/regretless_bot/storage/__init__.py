"""SQLite storage. Reads are coroutines; writes are statements that a caller commits together."""
