"""A local stand-in for Telegram, and the demos that run the bot against it."""
