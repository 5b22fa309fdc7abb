"""Other names that the benchmark accepts for an object, and how a name is said."""

import re

_SLICEABLE = ("Apple", "Bread", "Egg", "Lettuce", "Potato", "Tomato")
_BREAKABLE = ("Bottle", "Cup", "Egg", "Mug", "Plate", "Statue", "Vase", "Window", "WineBottle")

# What a THOR object becomes, and what it was. EggCracked is absent from the benchmark's list too.
_THOR_ORIGINS = {
    **{f"{name}Sliced": name for name in _SLICEABLE},
    **{f"{name}Broken": name for name in _BREAKABLE},
    "BreadToasted": "Bread",
    "EggCooked": "Egg",
    "PotatoCooked": "Potato",
    "PaperTowel": "PaperTowelRoll",
}

_VIRTUALHOME_SYNONYMS = {
    "phone": "cellphone",
    "mobile_phone": "cellphone",
    "smart_phone": "cellphone",
    "desk_lamp": "tablelamp",
}

_WORD_START = re.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def thor_names(object_type: str) -> frozenset[str]:
    """The names that an object answers to. A BreadSliced is a Bread, but a Bread is no BreadSliced."""
    return frozenset({object_type, _THOR_ORIGINS.get(object_type, object_type)})


def virtualhome_class(name: str) -> str:
    """The class that an object's name means in a native VirtualHome action."""
    joined = name.lower().replace(" ", "_").replace("-", "_")
    return _VIRTUALHOME_SYNONYMS.get(joined, joined).replace("_", "")


def spoken(name: str) -> str:
    """GarbageCan is a garbage can, and TVStand a TV stand."""
    return " ".join(word if word.isupper() else word.lower() for word in _WORD_START.split(name))
