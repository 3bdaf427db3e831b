"""Ballots as members type them."""
