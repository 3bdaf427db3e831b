from regretless_bot.reading.times.slots import Slot, days_of, read_slots, slot_name

__all__ = ["Slot", "days_of", "read_slots", "slot_name"]
