"""One module for each format of ballot file."""
