"""Typed commands become intents here. Whatever reads a user's text is called in a worker."""
