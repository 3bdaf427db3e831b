from regretless_bot.reading.names.lookalikes import lookalike

__all__ = ["lookalike"]
