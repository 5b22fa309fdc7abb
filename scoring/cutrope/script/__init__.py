"""The command language: `parse_script` reads it, and an `Interpreter` acts on a world once a frame."""

from scoring.cutrope.script.interpreter import Interpreter
from scoring.cutrope.script.parser import BadScriptError, Command, parse_script

__all__ = ["BadScriptError", "Command", "Interpreter", "parse_script"]
