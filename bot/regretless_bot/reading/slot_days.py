from regretless_bot.reading.times.slot_days import Calendar, day_name, days_name

__all__ = ["Calendar", "day_name", "days_name"]
