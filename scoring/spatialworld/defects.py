"""Faults of the published tasks that no record shows by itself. Uploads are still scored as written."""

from scoring.core.level import Finding

# Model-labelled, by reading each instruction against its conditions. A two-agent twin shares its id's entry.
_MODEL_LABELLED = {
    "goal is hard to meet": {
        "ai2thor05560": "A vase must be on both the shelf and the side table, which takes a second vase.",
        "procthor906 procthor907 procthor908 procthor909": (
            "Two objects must be held at once. The benchmark's own verifier sees only one agent's hand."
        ),
    },
    "goal contradicts the instruction": {
        "ai2thor03000": "The instruction asks for a pot, but the goal is about a pan.",
        "ai2thor03052": "The instruction asks for a pan, but the goal is about a plate.",
        "ai2thor03073": "The goal also wants the microwave switched on, which is never asked for.",
        "ai2thor04009": "The goal also wants the bed clean, which is never asked for.",
        "ai2thor04112": "The instruction asks for a pencil, but the goal is about a pen.",
        "ai2thor05024": "The instruction names the nightstand, but the goal is about the bed.",
        "ai2thor05026": "The instruction is about a laptop and a desk, but the goal is a mug of coffee.",
        "procthor204": "The object is to be left by the pot, but the goal is to hold it near a pan.",
        "virtualhome00111": "The object is to be left on the bed, but the goal is to hold it.",
    },
    "loose wording": {
        "ai2thor02436": "To open the laptop here means to switch it on.",
        "procthor001 procthor102 virtualhome00010": "To turn the object on here means to open it.",
        "ai2thor05518 ai2thor05520 virtualhome00115": "Only a mug counts as the glass or cup.",
        "ai2thor05546 ai2thor05570": "Only the shower head counts as the faucet.",
        "ai2thor05551": "Only the tissue box counts as the paper towel.",
        "ai2thor05557 ai2thor05561": "Only the watering can counts as the kettle.",
        "ai2thor05580": "Only the cloth counts as the towel.",
        "procthor009": "Only the ladle counts as the spoon.",
        "virtualhome00108": "Any glass is said to do, but only a wine glass counts.",
    },
    "part of the task is unchecked": {
        "ai2thor03035": "The goal tests whether the spatula is clean, and never the pan.",
        "ai2thor03042 ai2thor03050 ai2thor03076": (
            "A basin's id seems to begin with Sink, so nothing is ever found in a SinkBasin."
        ),
        "ai2thor04036": "Nothing tests that the laptop was moved.",
        "ai2thor04051": "Nothing tests that the laptop was closed.",
        "ai2thor05532": "Nothing tests that the agent went to the bin.",
        "ai2thor05545": "The goal can be met without moving the soap bottle.",
        "ai2thor05557": "TVStand is misspelt as TvStand, so nothing is ever found on it.",
        "procthor304": "The agent must be near a ball that it is holding anyway.",
        "virtualhome00006 virtualhome00013 virtualhome00014 virtualhome00019": (
            "Any lamp or switch that is already off counts until one is touched, so DONE alone may pass."
        ),
    },
}

_UNFAIR_KINDS = ("goal is hard to meet", "goal contradicts the instruction")

# Found by comparing the repository's first revision, 8cb5ca7, with f47b1e0.
_GOLDEN_REPLACED = {
    *("ai2thor05546", "ai2thor05567", "procthor110", "carla00200", "carla00303", "carla00416"),
    *(f"virtualhome{number:05}" for number in (2, 7, 11, 12, 13, 14, 18, 104, 109, 112, 118, 119)),
    *("embodiedcity_2004", "embodiedcity_7007"),
}


def unfairness(level_id: str) -> str | None:
    """Why someone who follows the level's instruction fails it, if they do."""
    findings = known_defects(level_id, two_agents=False)
    return next((finding.message for finding in findings if finding.kind in _UNFAIR_KINDS), None)


def known_defects(level_id: str, *, two_agents: bool) -> list[Finding]:
    findings = [
        Finding(kind, f"{message} (Model-labelled.)")
        for kind, entries in _MODEL_LABELLED.items()
        for ids, message in entries.items()
        if level_id in ids.split()
    ]
    if level_id in _GOLDEN_REPLACED and not two_agents:
        message = "The golden actions differ between revisions, and so do the budget and step efficiency."
        findings.append(Finding("golden actions were replaced", message))
    return findings
