"""Which shape each kind of object takes. Kinds are in lower case, in THOR's and VirtualHome's words."""

import zlib

from scoring.spatialworld.view.shapes import appliances, figures, furniture, wares
from scoring.spatialworld.view.shapes import parts as p
from scoring.spatialworld.view.shapes.parts import BALL, CUSHION, Front, Part, Shape, middle, turned

_PAN_HANDLE = Part(p.BLACK, middle(0.1), (0.7, 1), (0.6, 1))
_POT_HANDLES = (
    Part(p.BLACK, middle(0.25), (0.8, 0.88), (0, 0.13)),
    Part(p.BLACK, middle(0.25), (0.8, 0.88), (0.87, 1)),
)

_SHAPES = {
    "diningtable kitchentable desk": Shape(furniture.table(p.OAK), Front.BROAD),
    "coffeetable sidetable bench cart": Shape(furniture.table(p.WALNUT), Front.BROAD),
    "chair": Shape(furniture.chair, Front.ROOM),
    "stool footstool": Shape(furniture.stool),
    "sofa": Shape(furniture.upholstered("#55779b", "#6b8fb5"), Front.BROAD),
    "armchair": Shape(furniture.upholstered("#b5714f", "#cf8c66"), Front.ROOM),
    "ottoman dogbed": Shape([turned("#9c7ba3", CUSHION)]),
    "bed": Shape(furniture.bed, Front.END),
    "shelvingunit bookshelf closet": Shape(furniture.shelving, Front.BROAD),
    "shelf": Shape(furniture.shelf),
    "wallshelf": Shape(
        [Part(p.PINE, y=(0.8, 1)), *(Part(p.GREY, x, z=(0, 0.6)) for x in p.ends(0.02, 0.15))], Front.BROAD
    ),
    "dresser tvstand nightstand": Shape(furniture.chest(p.OAK), Front.BROAD),
    "countertop kitchencounter bathroomcounter": Shape(furniture.counter, Front.BROAD),
    "cabinet": Shape(furniture.cupboard("#a9c1b9"), Front.ROOM),
    "kitchencabinet kitchencabinets bathroomcabinet": Shape(furniture.cupboard("#a9c1b9"), Front.BROAD),
    "safe": Shape(furniture.cupboard(p.GREY, p.DARK), Front.ROOM),
    "dishwasher": Shape(furniture.cupboard(p.STEEL), Front.ROOM),
    "drawer closetdrawer": Shape(furniture.drawer, Front.ROOM),
    "box": Shape(furniture.carton(p.CARD)),
    "laundryhamper": Shape(furniture.carton(p.PINE)),
    "curtains showercurtain": Shape(furniture.curtains, Front.BROAD),
    "blinds": Shape(furniture.blinds, Front.BROAD),
    "rug mousemat": Shape([Part("#a8575a", y=(0, 0.8)), Part("#cf9a8e", middle(0.8), z=middle(0.8))]),
    "fridge": Shape(appliances.fridge, Front.ROOM),
    "microwave": Shape(appliances.microwave, Front.BROAD),
    "stove": Shape(appliances.cooker, Front.BROAD),
    "stovefan": Shape([Part(p.STEEL, y=(0, 0.25)), Part(p.STEEL, middle(0.4), z=middle(0.5))]),
    "washingmachine clothesdryer": Shape(appliances.washer, Front.ROOM),
    "stoveburner": Shape(appliances.burner),
    "stoveknob": Shape(appliances.knob),
    "toaster": Shape(appliances.toaster, Front.END),
    "coffeemachine coffeemaker": Shape(appliances.coffee_machine, Front.ROOM),
    "floorlamp desklamp tablelamp": Shape(appliances.lamp),
    "ceilinglamp walllamp": Shape(appliances.pendant),
    "candle": Shape(appliances.candle),
    "television tv desktop cpuscreen": Shape(appliances.monitor, Front.BROAD),
    "computer radio": Shape(appliances.tower, Front.END),
    "laptop": Shape(appliances.laptop, Front.ROOM),
    "cellphone": Shape(appliances.phone),
    "lightswitch powersocket wallphone": Shape(appliances.switch, Front.BROAD),
    "sink": Shape(appliances.sink),
    "sinkbasin bathtubbasin": Shape(appliances.basin),
    "bathtub": Shape(appliances.bathtub),
    "faucet showerhead": Shape(appliances.tap, Front.ROOM),
    "toilet": Shape(appliances.toilet, Front.END),
    "showerdoor showerglass stall": Shape(appliances.glazing, Front.BROAD),
    "window": Shape(appliances.window, Front.BROAD),
    "mirror": Shape(appliances.mirror, Front.BROAD),
    "painting wallpictureframe photoframe": Shape(appliances.picture(p.WALNUT), Front.BROAD),
    "poster": Shape(appliances.picture(p.WHITE), Front.BROAD),
    "towelholder handtowelholder toiletpaperhanger towelrack hanger": Shape(
        [Part(p.STEEL, y=(0.75, 1), z=middle(0.4)), *(Part(p.GREY, x, (0.6, 1)) for x in p.ends(0.06))],
        Front.BROAD,
    ),
    "towel handtowel clothesshirt": Shape(
        [Part(p.TEAL), Part(p.WHITE, middle(1.01), (0.12, 0.2), middle(1.04))]
    ),
    "mug": Shape(wares.mug(p.RED), Front.END),
    "cup": Shape(wares.vessel(p.TEAL, wares.BEAKER)),
    "waterglass": Shape(wares.vessel(p.GLASS, wares.BEAKER)),
    "wineglass": Shape(wares.vessel(p.GLASS, wares.GOBLET, level=0.92)),
    "bowl dishbowl": Shape(wares.vessel(p.BLUE, wares.BOWL)),
    "plate": Shape([turned("#8fb4dc", wares.BOWL), turned(p.WHITE, width=0.72, y=(0, 0.55))]),
    "pot": Shape(wares.vessel(p.GREY, wares.POT, *_POT_HANDLES, z=middle(0.78)), Front.END),
    "pan fryingpan": Shape(wares.vessel(p.DARK, wares.POT, _PAN_HANDLE, z=(0, 0.64)), Front.END),
    "garbagecan": Shape(wares.vessel(p.GREY, wares.BEAKER)),
    "garbagebag": Shape(wares.fruit(p.DARK, p.YELLOW)),
    "vase roomdecor": Shape([turned(p.TEAL, wares.VASE)]),
    "kettle coffeepot": Shape(wares.KETTLE, Front.END),
    "wateringcan": Shape([part._replace(colour=p.LEAF) for part in wares.KETTLE], Front.END),
    "bottle": Shape(wares.bottle("#79b9a4")),
    "winebottle chocolatesyrup": Shape(wares.bottle("#4d2436", p.RED)),
    "soapbottle dishwashingliquid hairproduct": Shape(wares.bottle(p.GREEN)),
    "spraybottle condimentbottle perfume": Shape(wares.bottle(p.ORANGE)),
    "saltshaker condimentshaker facecream painkillers": Shape(wares.jar(p.WHITE)),
    "peppershaker": Shape(wares.jar(p.DARK)),
    "deodorant whippedcream": Shape(wares.jar(p.BLUE, p.WHITE)),
    "cupcake": Shape([turned(p.CARD, wares.BEAKER, 0.8, (0, 0.5)), turned(p.PINK, BALL, y=(0.35, 1))]),
    "apple": Shape(wares.fruit("#c9302f", p.WALNUT)),
    "tomato bellpepper": Shape(wares.fruit("#ee5533")),
    "lime": Shape(wares.fruit(p.GREEN)),
    "peach": Shape(wares.fruit("#f5a871")),
    "plum": Shape(wares.fruit(p.PLUM)),
    "lettuce": Shape([turned(p.GREEN, BALL, y=(0, 0.85)), turned("#b4dd83", BALL, 0.7, (0.3, 1))]),
    "potato": Shape([turned("#b98f55", BALL)]),
    "egg": Shape([turned("#f5e6cf", BALL)]),
    "bananas": Shape([Part(p.YELLOW, x, profile=BALL) for x in ((0, 0.55), (0.45, 1))], Front.END),
    "bread creamybuns pie": Shape([turned("#cf964e", CUSHION)]),
    "salmon": Shape([turned("#f08e73", CUSHION)]),
    "applesliced": Shape(wares.slices("#c9302f", "#f7efc8"), Front.END),
    "tomatosliced": Shape(wares.slices("#d8401f", "#f58a66"), Front.END),
    "potatosliced": Shape(wares.slices("#b98f55", "#f1e0a6"), Front.END),
    "lettucesliced": Shape(wares.slices(p.GREEN, "#d4edb0"), Front.END),
    "breadsliced breadslice": Shape(wares.slices("#b97c38", "#f3e2bb"), Front.END),
    "eggcracked": Shape(wares.FRIED_EGG),
    "knife cutleryknife": Shape(wares.utensil(p.STEEL, p.BLACK, length=0.6), Front.END),
    "butterknife fork cutleryfork": Shape(wares.utensil(p.STEEL, p.GREY), Front.END),
    "spoon ladle": Shape(wares.utensil(p.STEEL, p.GREY, wares.BOWL), Front.END),
    "spatula": Shape(wares.utensil(p.DARK, p.WALNUT), Front.END),
    "pen": Shape([Part(p.NAVY, middle(0.8), profile=p.CYLINDER, axis="z")], Front.END),
    "pencil": Shape([Part(p.YELLOW, profile=((0, 0), (1, 0), (1, 0.88), (0, 1)), axis="z")], Front.END),
    "plunger": Shape(wares.upright_tool(p.RED, p.PINE)),
    "scrubbrush toothbrush": Shape(wares.upright_tool(p.WHITE, p.BLUE)),
    "vacuumcleaner": Shape(wares.upright_tool(p.PLUM, p.GREY)),
    "baseballbat": Shape(wares.bat, Front.END),
    "tennisracket": Shape(wares.racket, Front.END),
    "dumbbell": Shape(
        [Part(p.STEEL, middle(0.25), middle(0.25))]
        + [Part(p.DARK, z=z, profile=p.CYLINDER, axis="z") for z in p.ends(0.25)],
        Front.END,
    ),
    "basketball": Shape([turned(p.ORANGE, BALL), turned(p.BLACK, width=0.99, y=middle(0.03))]),
    "book folder": Shape(wares.book),
    "newspaper paper": Shape(wares.packet(p.WHITE, p.GREY), Front.END),
    "creditcard": Shape(wares.packet(p.BLUE, p.BRASS), Front.END),
    "cereal crackers chips candybar": Shape(wares.packet(p.YELLOW, p.RED)),
    "aluminumfoil oventray": Shape([Part(p.STEEL)]),
    "tissuebox": Shape([Part(p.PINK, y=(0, 0.65)), turned(p.WHITE, wares.CONE, 0.4, (0.6, 1))]),
    "dishsponge washingsponge": Shape([Part(p.YELLOW, y=(0, 0.7)), Part(p.LEAF, y=(0.7, 1))]),
    "soapbar barsoap": Shape([turned(p.PINK, CUSHION)]),
    "toiletpaper papertowelroll": Shape(wares.roll),
    "remotecontrol keyboard": Shape(wares.keypad(p.BLACK), Front.END),
    "mouse": Shape([turned(p.DARK, BALL)]),
    "cd": Shape([turned("#b9c6ea"), turned(p.DARK, width=0.18, y=(0, 1.1))]),
    "watch": Shape(
        [Part(p.WALNUT, middle(0.5), (0, 0.4)), turned(p.BRASS, width=0.7, y=(0, 0.6))], Front.END
    ),
    "keychain": Shape(wares.KEYS, Front.END),
    "alarmclock clock": Shape(wares.CLOCK, Front.BROAD),
    "pillow": Shape([turned("#f0d58c", CUSHION)]),
    "cloth clothespile clothespants": Shape(
        [Part(p.PLUM, y=(0, 0.6)), Part("#a070ab", (0, 0.7), z=(0.1, 1))]
    ),
    "boots slippers": Shape(
        [
            Part(p.WALNUT, x, y, z)
            for x in ((0, 0.45), (0.55, 1))
            for y, z in (((0, 0.25), (0, 1)), ((0, 1), (0, 0.5)))
        ]
    ),
    "houseplant orchid": Shape(wares.PLANT),
    "statue tabletopdecor": Shape(wares.FIGURINE),
    "teddybear": Shape(wares.TEDDY, Front.ROOM),
    "agent": Shape(figures.PERSON),
    "hand": Shape(figures.HAND),
    "trafficlight": Shape(figures.traffic_light),
}
SHAPES = {kind: shape for kinds, shape in _SHAPES.items() for kind in kinds.split()}
_SPARE_COLOURS = (p.TEAL, p.ORANGE, p.PLUM, p.GREEN, p.BLUE, p.CLAY)


def shape_of(kind: str) -> Shape:
    """An unknown kind is a banded box whose colour follows from its name."""
    return SHAPES.get(kind) or Shape(
        wares.packet(_SPARE_COLOURS[zlib.crc32(kind.encode()) % len(_SPARE_COLOURS)])
    )
