"""The web as a platform: pages that are drawn from a vote, and forms that act on it."""
