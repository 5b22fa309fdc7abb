"""Where the scenes' original files are published. Nothing here fetches them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class SceneSource:
    title: str
    address: str
    """`github:OWNER/NAME@COMMIT`, or `pypi:NAME==VERSION` for a wheel, which is read, not installed."""
    files: str
    """A regular expression for the whole path of each file that is needed."""
    licence: str
    sha256: str = ""
    """Of the one file, where the repository's listing does not give it."""


PROCTHOR_PACKAGE = SceneSource(
    title="AI2-THOR's objects and ProcTHOR's assets",
    address="pypi:procthor==0.0.1.dev2",
    files=r"procthor-0\.0\.1\.dev2-py3-none-any\.whl",
    licence="Apache-2.0",
    sha256="ec0121ba0597525ac539df6923de11796349c329c4946637db3cfc0bd09c9831",
)
ALFRED_LAYOUTS = SceneSource(
    title="ALFRED's floor layouts",
    address="github:askforalfred/alfred@f91f4c0c96c7a29f33d0557f86b0a21035379b3b",
    files=r"gen/layouts/FloorPlan\d+-layout\.npy",
    licence="MIT",
)
PROCTHOR_HOUSES = SceneSource(
    title="ProcTHOR-10K's houses",
    address="github:allenai/procthor-10k@439193522244720b86d8c81cde2e51e3a4d150cf",
    files=r"train\.jsonl\.gz",
    licence="Apache-2.0",
    sha256="ee3c4aa14b4d8f0895fecfb5fdaca59395427ca1018b2f9aeeedbc61e5824587",
)
VIRTUALHOME_GRAPH = SceneSource(
    title="VirtualHome's flat",
    address="github:xavierpuigf/virtualhome@751ef093e9f765d145f8e7450cabf73f28ae80af",
    files=r"example_graphs/TestScene1_graph\.json",
    licence="MIT",
)
VIRTUALHOME_PROPERTIES = SceneSource(
    title="VirtualHome's object properties",
    address="github:xavierpuigf/virtualhome@58970fd80951c2eaa1af713e0917d1a105353ad8",
    files=r"virtualhome/resources/properties_data_unity\.json",
    licence="MIT",
)
TOWNS_WITH_LIGHTS = SceneSource(
    title="CARLA's towns 1, 2 and 4",
    address="github:BerkeleyLearnVerify/Scenic@7529c3e3f5222df4d8cff33a11ef9aebd7f5a11d",
    files=r"assets/maps/CARLA/Town0[124]\.xodr",
    licence="MIT",
)
TOWNS_WITHOUT_LIGHTS = SceneSource(
    title="CARLA's towns 3 and 5",
    address="github:carla-simulator/opendrive-test-files@5929b67cc414b611b701ad251fe1e6d30f465bba",
    files=r"OpenDrive/Town0[35]\.xodr",
    licence="MIT",
)

SCENE_SOURCES = {
    "ai2thor": (PROCTHOR_PACKAGE, ALFRED_LAYOUTS),
    "procthor": (PROCTHOR_PACKAGE, PROCTHOR_HOUSES),
    "virtualhome": (VIRTUALHOME_GRAPH, VIRTUALHOME_PROPERTIES),
    "carla": (TOWNS_WITH_LIGHTS, TOWNS_WITHOUT_LIGHTS),
}
"""By the first part of a scene's key. Give `load_scenes` all of a platform's files in one call."""
