"""Ballot files: their formats, the layouts of their tables, and their tallies."""
