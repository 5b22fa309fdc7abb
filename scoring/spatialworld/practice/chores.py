"""What the practice tasks ask for, in four grades. A chore's conditions are in an order that works."""

from typing import NamedTuple

from scoring.core.values import Record


class Chore(NamedTuple):
    instruction: str
    conditions: tuple[Record, ...]


class Grade(NamedTuple):
    name: str
    rooms: int
    chores: tuple[Chore, ...]


def _chore(instruction: str, *conditions: Record) -> Chore:
    return Chore(instruction, conditions)


def _state(name: str, flag: str, value: bool = True, **more: str) -> Record:
    return {"type": "object_state", "object_type": name, "state": flag, "value": value, **more}


def _held(name: str) -> Record:
    return _state(name, "isPickedUp")


def _on(name: str) -> Record:
    return _state(name, "isToggled")


def _shut(name: str) -> Record:
    return _state(name, "isOpen", False)


def _clean(name: str) -> Record:
    return _state(name, "isDirty", False)


def _filled(name: str, liquid: str) -> Record:
    return _state(name, "isFilledWithLiquid", liquid=liquid)


def _put(name: str, receptacle: str) -> Record:
    return {"type": "object_in_receptacle", "object_type": name, "receptacle_type": receptacle, "value": True}


def _go(room: str) -> Record:
    return {"type": "agent_in_room", "room_type": room}


def _near(name: str) -> Record:
    return {"type": "agent_near_object", "object_type": name, "distance": 1.5}


_USE = (
    _chore("Switch the television on.", _on("Television")),
    _chore("Open the fridge.", _state("Fridge", "isOpen")),
    _chore("It is getting dark. Switch on the floor lamp.", _on("FloorLamp")),
    _chore("Find the remote control and pick it up.", _held("RemoteControl")),
    _chore("Slice the bread.", _state("Bread", "isSliced")),
    _chore("The house plant is drooping. Water it.", _filled("HousePlant", "water")),
    _chore("Find my keys and pick them up.", _held("KeyChain")),
    _chore("Clean the dirty bowl.", _clean("Bowl")),
    _chore("Run the kitchen tap.", _on("Faucet")),
    _chore("Slice the apple.", _state("Apple", "isSliced")),
)
_FETCH = (
    _chore("Take the apple to the living room.", _held("Apple"), _go("LivingRoom")),
    _chore("Put the newspaper in the kitchen bin.", _put("Newspaper", "GarbageCan")),
    _chore("Bring the book to the kitchen.", _held("Book"), _go("Kitchen")),
    _chore("Put the dirty plate in the sink.", _put("Plate", "Sink")),
    _chore("Put the pillow on the sofa.", _put("Pillow", "Sofa")),
    _chore(
        "Fetch my phone and wait by the armchair.", _held("CellPhone"), _go("LivingRoom"), _near("ArmChair")
    ),
    _chore("Put the vase on the dining table.", _put("Vase", "DiningTable")),
    _chore("Sit the teddy bear in the armchair.", _put("TeddyBear", "ArmChair")),
    _chore("Leave my keys on the desk.", _put("KeyChain", "Desk")),
    _chore("Take the mug to the bedroom and wait by the desk.", _held("Mug"), _go("Bedroom"), _near("Desk")),
)
_PUT_AWAY = (
    _chore("Put the apple in the fridge, and shut the door.", _put("Apple", "Fridge"), _shut("Fridge")),
    _chore("Put the dirty cloth in the laundry hamper.", _put("Cloth", "LaundryHamper")),
    _chore(
        "Put the mug in the coffee machine and switch it on.",
        _put("Mug", "CoffeeMachine"),
        _on("CoffeeMachine"),
    ),
    _chore("Move the tomato from the fridge to the dining table.", _put("Tomato", "DiningTable")),
    _chore("Put the candle on the coffee table and light it.", _put("Candle", "CoffeeTable"), _on("Candle")),
    _chore("Put the plate in the sink and run the tap.", _put("Plate", "Sink"), _on("Faucet")),
    _chore(
        "Put the laptop on the dining table and open it.",
        _put("Laptop", "DiningTable"),
        _state("Laptop", "isOpen"),
    ),
    _chore(
        "Leave the newspaper on the bed and switch on the desk lamp.",
        _put("Newspaper", "Bed"),
        _on("DeskLamp"),
    ),
    _chore("Clean the bowl and put it on the side table.", _clean("Bowl"), _put("Bowl", "SideTable")),
    _chore(
        "Put the remote control on the sofa and the television on.",
        _put("RemoteControl", "Sofa"),
        _on("Television"),
    ),
)
_ROUTINES = (
    _chore(
        "Put the potato in the microwave and start it, then wait in the living room.",
        *(_put("Potato", "Microwave"), _shut("Microwave"), _on("Microwave"), _go("LivingRoom")),
    ),
    _chore(
        "Get ready for a film: pillow on the sofa, floor lamp on, television on.",
        *(_put("Pillow", "Sofa"), _on("FloorLamp"), _on("Television")),
    ),
    _chore(
        "Fill the mug with coffee, leave it on the desk, and switch on the desk lamp.",
        *(_filled("Mug", "coffee"), _put("Mug", "Desk"), _on("DeskLamp")),
    ),
    _chore(
        "Tidy up: the newspaper goes in the bin, and the cloth in the laundry hamper, with its lid shut.",
        *(_put("Newspaper", "GarbageCan"), _put("Cloth", "LaundryHamper"), _shut("LaundryHamper")),
    ),
    _chore(
        "Clean the plate and lay it on the dining table, with the candle beside it, lit.",
        *(_clean("Plate"), _put("Plate", "DiningTable"), _put("Candle", "DiningTable"), _on("Candle")),
    ),
    _chore(
        "Take the tomato out of the fridge, shut the door, and bring the tomato to the bedroom.",
        *(_held("Tomato"), _shut("Fridge"), _go("Bedroom")),
    ),
    _chore(
        "Swap them round: the book goes on the sofa, and the remote control on the bed.",
        *(_put("Book", "Sofa"), _put("RemoteControl", "Bed")),
    ),
    _chore(
        "Put the soap bottle in the kitchen sink, water the house plant, and wait in the bedroom.",
        *(_put("SoapBottle", "Sink"), _filled("HousePlant", "water"), _go("Bedroom")),
    ),
    _chore(
        "Put the bread in the fridge and shut it, then take my keys to the bathroom.",
        *(_put("Bread", "Fridge"), _shut("Fridge"), _held("KeyChain"), _go("Bathroom")),
    ),
    _chore(
        "Make an office of the kitchen: phone and laptop on the dining table, and the laptop switched on.",
        *(_put("CellPhone", "DiningTable"), _put("Laptop", "DiningTable"), _on("Laptop")),
    ),
)

GRADES = (
    Grade("Find and use", 2, _USE),
    Grade("Fetch", 3, _FETCH),
    Grade("Put away", 4, _PUT_AWAY),
    Grade("Routine", 4, _ROUTINES),
)
