"""What asks models, trains them and talks to a site. It needs no Django."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spatial_arena.training import reward, training_rows

__all__ = ["reward", "training_rows"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """Imports the rules only when they are asked for, since every `arena` command passes through here."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("spatial_arena.training"), name)
