"""A chat page over the stand-in. See docs/playground.md."""

from .seats import Seats
from .server import serve_playground

__all__ = ["Seats", "serve_playground"]
