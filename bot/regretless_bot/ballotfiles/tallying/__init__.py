"""What is worked out from a whole file of ballots."""
