"""The files that people bring and take away: ballots, catalogues and exports."""
