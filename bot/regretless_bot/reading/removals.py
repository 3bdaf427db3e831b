from regretless_bot.reading.names.removals import without_named

__all__ = ["without_named"]
