"""Notices go out as mail. Nothing comes in this way."""
