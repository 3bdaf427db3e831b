from regretless_bot.reading.times.repeats import Repeat, describe, next_after, read_repeat

__all__ = ["Repeat", "describe", "next_after", "read_repeat"]
