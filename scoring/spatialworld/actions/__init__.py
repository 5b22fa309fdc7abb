"""Each platform's actions, read into one `Action` type."""

from scoring.spatialworld.actions.syntax import DONE, FAIL, Action, ActionError

__all__ = ["DONE", "FAIL", "Action", "ActionError"]
