"""Whom to ask what, and how likely each outcome is. docs/questions.md describes the method."""
