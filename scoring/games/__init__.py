"""SpatialWorld's five games: one picture and one action a turn, under rules that we run exactly."""

from scoring.games import block3d, maze, rubik, snake

TASKS = [*maze.TASKS, block3d.TASK, rubik.TASK, snake.TASK]
