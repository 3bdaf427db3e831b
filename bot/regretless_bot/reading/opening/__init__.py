"""The message that opens a vote. It opens at once only if it is plain; else it is a draft."""
