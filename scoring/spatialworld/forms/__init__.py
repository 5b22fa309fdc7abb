"""The forms in which SpatialWorld is published, and the classification that may come with any of them."""
