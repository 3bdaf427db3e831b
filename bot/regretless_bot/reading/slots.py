from regretless_bot.reading.times.slots import Slot, read_slots, slot_name

__all__ = ["Slot", "read_slots", "slot_name"]
