"""The Regretless application: command line, Telegram bot, storage and playground."""
