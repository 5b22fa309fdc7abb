"""A ranking as a picture, for slides and papers."""

from scoring.drawing import Circle, Drawing, Line, Shape, Text
from spatial_arena.settings import tagged
from tasks_app.leaderboards.home import Answer

WIDTH, LEFT, RIGHT, TOP, ROW = 900, 330, 830, 60, 28
LONGEST_NAME = 42


def ranking_chart(answer: Answer) -> Drawing:
    ranking, table = answer.ranking, answer.table
    bottom = TOP + ROW * len(answer.lines)
    title = f"{ranking.title}{', lite' if ranking.subset else ''}: {ranking.formula.name}, with 95% intervals"

    def x(rate: float) -> float:
        return LEFT + (RIGHT - LEFT) * min(rate / answer.axis_end, 1)

    shapes: list[Shape] = [Text((20, 24), title, size=18, anchor="start", bold=True)]
    for tick in (answer.axis_end * step / 5 for step in range(6)):
        shapes.append(Line([(x(tick), TOP), (x(tick), bottom)], stroke="grid"))
        shapes.append(Text((x(tick), bottom + 14), f"{tick:.0%}", size=12, fill="muted"))
    if table.sizes:
        shapes.append(Line([(x(table.chance), TOP), (x(table.chance), bottom)], stroke="muted", dashed=True))
        shapes.append(Text((x(table.chance), TOP - 10), "chance", size=12, fill="muted"))
    for place, line in enumerate(answer.lines):
        y, (score, (low, high), _) = TOP + ROW * (place + 0.5), line.headline
        colour = "accent" if not line.label else "pink" if line.headline is table.people else "muted"
        tags = line.row.submission.tags if line.row else []
        name = f"{line.name} ({line.label})" if line.label else tagged(line.name[:LONGEST_NAME], tags)
        shapes += [
            Text((LEFT - 14, y), name, size=13, anchor="end"),
            Line([(x(low), y), (x(high), y)], stroke=colour, stroke_width=2),
            Circle((x(score), y), 4.5, fill=colour),
            Text((WIDTH - 16, y), f"{score:.1%}", size=13, anchor="end", bold=True),
        ]
    note = f"{table.protocol.title}; {table.size:,} levels. " if table.models else ""
    shapes.append(
        Text((20, bottom + 42), note + ranking.formula.method, size=12, fill="muted", anchor="start")
    )
    return Drawing(WIDTH, bottom + 62, shapes, title)
