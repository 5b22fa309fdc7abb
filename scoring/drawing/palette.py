"""The named colours of drawings. Pages override each, as `--paint-<name>`, for the dark theme."""

PALETTE = {
    "paper": "#ffffff",
    "tile": "#f1f0ec",
    "grid": "#dfded8",
    "muted": "#686b73",
    "ink": "#1c2029",
    "accent": "#3b53d1",
    "good": "#12805c",
    "bad": "#d0342c",
    "amber": "#d9860b",
    "yellow": "#f7c948",
    "teal": "#0e8f9e",
    "violet": "#8a4fd3",
    "pink": "#d6458f",
    "brown": "#8a5a34",
}
