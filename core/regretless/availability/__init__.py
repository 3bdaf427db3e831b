"""Polls in which each option gets a yes, an if-need-be or a no. docs/rules.md defines them."""
