"""Draws one fight on the goblin camp's bridge, under each AI, from the positions in it."""

from pathlib import Path

from fights import Point, Record, play_both
from scenes import BRIDGE, SPEARMAN, WYVERN, enemy

LEFT, TOP, COLUMNS, ROWS = 24, 22, 22, 17  # in tiles
TILE_PX, MARGIN_PX = 20, 30
GROUND = {".": "#f1ecdf", "~": "#c4dcee", "#": "#8d8d8d"}
CAST = [
    ("spearman", "#c2410c", SPEARMAN),
    ("wyvern", "#7e22ce", WYVERN),
    *(("goblins", "#15803d", enemy("lvl2_goblin", x + 0.5, 34.5)) for x in range(36, 41)),
]


def pixels(point: Point) -> tuple[int, int]:
    return round((point[0] - LEFT) * TILE_PX), round((point[1] - TOP) * TILE_PX)


def circle(point: Point, radius: int, paint: str) -> str:
    x, y = pixels(point)
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'


def draw_ground(record: Record) -> list[str]:
    shapes = []
    for kind, colour in GROUND.items():
        tiles = "".join(
            f"M{x} {y}h1v1h-1z"
            for y in range(ROWS)
            for x in range(COLUMNS)
            if record.ground[TOP + y][LEFT + x] == kind
        )
        shapes.append(f'<path transform="scale({TILE_PX})" fill="{colour}" d="{tiles}"/>')
    return shapes


def draw_fight(record: Record) -> list[str]:
    shapes = draw_ground(record)
    for who, (_, colour, _) in enumerate(CAST):
        trail = record.trails[str(who)]
        moves = [pixels(to) for at, to in zip([None, *trail], trail) if at != to]
        points = " ".join(f"{x},{y}" for x, y in moves)
        shapes.append(f'<polyline points="{points}" fill="none" stroke="{colour}"/>')
        shapes.append(circle(trail[0], 5, f'fill="white" stroke="{colour}"'))
        places = sorted({use.at for use in record.uses if use.who == who})
        shapes += [circle(place, 4, f'fill="{colour}"') for place in places]
    return shapes + [circle(record.trails["hero"][-1], 6, 'fill="black"')]


def draw(path: Path, daemon: str) -> None:
    fight = f"{BRIDGE} seed 1 {' '.join(command for _, _, command in CAST)} trace run 30"
    width, height = COLUMNS * TILE_PX, ROWS * TILE_PX
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * width + 3 * MARGIN_PX}" '
        f'height="{height + 2 * MARGIN_PX}" font-family="sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    sides = zip(("Flare's own AI", "Ringmaster"), play_both([fight], daemon)[0])
    for i, (title, record) in enumerate(sides):
        x = MARGIN_PX + i * (width + MARGIN_PX)
        attackers = len({use.who for use in record.uses})
        lines += [
            f'<text x="{x}" y="20">{title}: {attackers} of {len(CAST)} attack, '
            f"at most {record.most_swinging} at once</text>",
            f'<svg x="{x}" y="{MARGIN_PX}" width="{width}" height="{height}">',
            *draw_fight(record),
            "</svg>",
        ]
    key = {"hero": "black", **{name: colour for name, colour, _ in CAST}}
    names = " ".join(f'<tspan fill="{colour}">● {name}</tspan>' for name, colour in key.items())
    lines.append(
        f'<text x="{MARGIN_PX}" y="{height + MARGIN_PX + 20}">{names}'
        '<tspan dx="20">A ring is where one started, and a dot where it attacked from.</tspan>'
        "</text>"
    )
    path.write_text("\n".join([*lines, "</svg>\n"]), encoding="utf-8")
