"""Decisions among combinations of attribute values, too many to list."""
