"""Group decisions from partial rankings, by minimax regret."""
