"""A chat page over the stand-in. See docs/playground.md."""

from .server import serve_playground

__all__ = ["serve_playground"]
