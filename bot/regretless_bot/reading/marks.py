from regretless_bot.reading.ballots.marks import read_marks

__all__ = ["read_marks"]
