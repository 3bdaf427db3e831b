from regretless_bot.reading.ballots.rankings import Ambiguous, Ranking, match_option, read_ranking

__all__ = ["Ambiguous", "Ranking", "match_option", "read_ranking"]
