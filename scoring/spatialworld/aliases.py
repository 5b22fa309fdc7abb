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

# VirtualHome runs its words together, and some of them are not what a person would say.
_PLAIN_NAMES = {
    **{
        name.lower().replace(" ", ""): name
        for name in (
            *(
                "bathroom cabinet",
                "bathroom counter",
                "bell pepper",
                "bread slice",
                "candy bar",
                "ceiling lamp",
            ),
            *("cell phone", "chocolate syrup", "closet drawer", "coffee maker", "coffee pot", "coffee table"),
            *("condiment bottle", "condiment shaker", "creamy buns", "dishwashing liquid", "face cream"),
            *("frying pan", "garbage can", "hair product", "kitchen cabinet", "kitchen cabinets"),
            *("kitchen counter", "kitchen table", "light switch", "mouse mat", "oven tray", "photo frame"),
            *("power socket", "remote control", "stove fan", "table lamp", "towel rack", "TV", "TV stand"),
            *("wall lamp", "wall phone", "wall shelf", "washing machine", "water glass", "whipped cream"),
            "wine glass",
        )
    },
    "barsoap": "soap",
    "clothespants": "trousers",
    "clothespile": "pile of clothes",
    "clothesshirt": "shirt",
    "cpuscreen": "monitor",
    "cutleryfork": "fork",
    "cutleryknife": "knife",
    "dishbowl": "bowl",
    "stall": "shower stall",
    "wallpictureframe": "picture",
    "washingsponge": "sponge",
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
    """GarbageCan is a garbage can, TVStand a TV stand, and clothespants are trousers."""
    if name in _PLAIN_NAMES:
        return _PLAIN_NAMES[name]
    return " ".join(word if word.isupper() else word.lower() for word in _WORD_START.split(name))
