"""A vote as files to take away. The chat uses nothing else of this package."""
