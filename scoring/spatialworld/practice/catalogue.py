"""What stands in each kind of room. Sizes are width, height and depth, as seen from the front."""

from typing import NamedTuple

from scoring.spatialworld.world.things import Vector

ITEMS: dict[str, tuple[Vector, str]] = {
    "AlarmClock": ((0.16, 0.12, 0.08), "pickupable"),
    "Apple": ((0.1, 0.1, 0.1), "pickupable sliceable"),
    "Book": ((0.22, 0.04, 0.28), "pickupable openable"),
    "Bowl": ((0.18, 0.09, 0.18), "pickupable receptacle dirtyable canFillWithLiquid breakable"),
    "Bread": ((0.26, 0.13, 0.14), "pickupable sliceable"),
    "Candle": ((0.08, 0.16, 0.08), "pickupable toggleable"),
    "CellPhone": ((0.08, 0.02, 0.16), "pickupable toggleable breakable"),
    "Cloth": ((0.24, 0.04, 0.2), "pickupable dirtyable"),
    "CoffeeMachine": ((0.3, 0.36, 0.34), "receptacle toggleable"),
    "DeskLamp": ((0.2, 0.42, 0.2), "toggleable"),
    "Faucet": ((0.08, 0.24, 0.18), "toggleable"),
    "KeyChain": ((0.1, 0.02, 0.07), "pickupable"),
    "Laptop": ((0.36, 0.22, 0.28), "pickupable openable toggleable breakable"),
    "Microwave": ((0.5, 0.3, 0.38), "receptacle openable toggleable"),
    "Mug": ((0.12, 0.11, 0.1), "pickupable dirtyable canFillWithLiquid breakable"),
    "Newspaper": ((0.26, 0.02, 0.2), "pickupable"),
    "Pillow": ((0.5, 0.14, 0.32), "pickupable"),
    "Plate": ((0.24, 0.03, 0.24), "pickupable receptacle dirtyable breakable"),
    "Potato": ((0.12, 0.08, 0.08), "pickupable sliceable cookable"),
    "RemoteControl": ((0.06, 0.03, 0.2), "pickupable"),
    "SoapBottle": ((0.08, 0.2, 0.08), "pickupable"),
    "TeddyBear": ((0.26, 0.32, 0.2), "pickupable"),
    "Television": ((1.0, 0.64, 0.16), "toggleable breakable"),
    "Tomato": ((0.1, 0.09, 0.1), "pickupable sliceable"),
    "Vase": ((0.14, 0.3, 0.14), "pickupable breakable"),
}
DIRTY = ("Bowl", "Cloth", "Plate")


class Piece(NamedTuple):
    type: str
    size: Vector
    can: str = "receptacle"
    carries: str = ""
    """What always stands on it, or in it."""
    takes_clutter: bool = False
    before_it: "Piece | None" = None
    """A second piece, which stands in front."""


_COFFEE_TABLE = Piece("CoffeeTable", (1.1, 0.42, 0.55), takes_clutter=True)
_SINK = Piece("Sink", (0.7, 0.88, 0.55), carries="Faucet")

# The largest come first, while there is still room.
FURNITURE = {
    "Kitchen": (
        Piece("CounterTop", (2.0, 0.9, 0.6), carries="Microwave CoffeeMachine", takes_clutter=True),
        Piece("DiningTable", (1.4, 0.75, 0.8), takes_clutter=True),
        Piece("Fridge", (0.75, 1.8, 0.7), "receptacle openable", carries="Tomato"),
        _SINK,
        Piece("GarbageCan", (0.36, 0.5, 0.36)),
    ),
    "LivingRoom": (
        Piece("Sofa", (2.0, 0.85, 0.9), before_it=_COFFEE_TABLE),
        Piece("TVStand", (1.4, 0.5, 0.45), carries="Television"),
        Piece("ArmChair", (0.85, 0.85, 0.85)),
        Piece("SideTable", (0.7, 0.6, 0.45), takes_clutter=True),
        Piece("FloorLamp", (0.4, 1.6, 0.4), "toggleable"),
        Piece("HousePlant", (0.45, 0.95, 0.45), "canFillWithLiquid"),
    ),
    "Bedroom": (
        Piece("Bed", (1.5, 0.6, 2.0), carries="Pillow TeddyBear"),
        Piece("Desk", (1.3, 0.75, 0.6), carries="Laptop DeskLamp", takes_clutter=True),
        Piece("Dresser", (1.1, 0.9, 0.45), takes_clutter=True),
    ),
    "Bathroom": (
        Piece("Bathtub", (1.6, 0.55, 0.75)),
        Piece("Toilet", (0.45, 0.8, 0.7), "openable"),
        Piece("LaundryHamper", (0.45, 0.6, 0.4), "receptacle openable"),
        Piece("Shelf", (0.7, 0.8, 0.35), takes_clutter=True),
    ),
}
CLUTTER = {
    "Kitchen": ("Apple", "Bread", "Potato", "Bowl"),
    "LivingRoom": ("Mug", "RemoteControl", "Newspaper", "Plate", "Vase", "KeyChain"),
    "Bedroom": ("Book", "AlarmClock", "CellPhone", "Cloth"),
    "Bathroom": ("SoapBottle", "Candle"),
}
