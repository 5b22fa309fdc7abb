"""A researcher's commands: `arena prompts`, `arena run` and `arena submit`. They never load Django."""
