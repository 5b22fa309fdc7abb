"""Two tasks on a rolling cube: cube1 names its faces from their prints; cube2 rolls a face to the top."""
