from regretless_bot.reading.names.removals import (
    BETWEEN_NAMES,
    option_named,
    slots_named,
    without_named,
)

__all__ = ["BETWEEN_NAMES", "option_named", "slots_named", "without_named"]
