"""Sharing out: everyone gets one option, so that the sum of their places is least."""
