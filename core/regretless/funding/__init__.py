"""Spending a budget on priced projects, by approval ballots. All arithmetic is exact."""
