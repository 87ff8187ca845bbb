"""Marks the views that send a large download. See `flipsum.serving.transfers`."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


def large_download(view: View) -> View:
    """Serve this view on threads that play does not use."""
    view.is_large_download = True  # type: ignore[attr-defined]
    return view


def is_large_download(view: object) -> bool:
    return hasattr(view, "is_large_download")
