from regretless_bot.reading.ballots.sentences import Opinion, is_common, options_in, read_sentences

__all__ = ["Opinion", "is_common", "options_in", "read_sentences"]
