"""What asks models and talks to a site: `arena prompts`, `run`, `score` and `submit`. It needs no Django."""
