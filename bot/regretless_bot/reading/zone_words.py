from regretless_bot.reading.times.zones import OFFSET, ZONES_BY_WORD, known_zones, zones_for

__all__ = ["OFFSET", "ZONES_BY_WORD", "known_zones", "zones_for"]
