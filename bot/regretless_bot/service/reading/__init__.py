"""Readers for what people type."""
