"""Coordinates for the charts of scores and of faces, which the templates draw as SVG."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from games.history.serializers.fairness import LevelFairnessShape
from games.rules.pieces import SIDES

LEFT, RIGHT, TOP, BOTTOM = 56, 550, 20, 200
MOST_TICKS = 4


class _Scale:
    """A vertical axis, from zero to a round number that is at least `most`."""

    def __init__(self, most: float) -> None:
        rough = max(most / MOST_TICKS, 1)
        power: int = 10 ** math.floor(math.log10(rough))
        self.step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
        self.steps = max(1, math.ceil(most / self.step))

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * max(value, 0) / (self.step * self.steps), 1)

    def ticks(self) -> list[dict[str, Any]]:
        values = [self.step * n for n in range(self.steps + 1)]
        return [{"label": f"{value:,}", "y": self.y(value)} for value in values]


def chart_scores(log: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """A stepped line of each seat's banked score, move by move."""
    scale = _Scale(max(max(row["scores"]) for row in log))

    def x(moves: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * moves / len(log), 1)

    lines = []
    for seat in range(len(log[0]["scores"])):
        steps = [
            f"H{x(number)}V{scale.y(row['scores'][seat])}"
            for number, row in enumerate(log, start=1)
            if row["change"] and row["move"].seat == seat
        ]
        lines.append(f"M{LEFT} {BOTTOM}{''.join(steps)}H{RIGHT}")
    starts = [(n, row["move"].round) for n, row in enumerate(log) if row["starts_round"]]
    rounds = [{"x": x(n), "label": label} for n, label in starts[:: len(starts) // 12 + 1]]
    return {"ticks": scale.ticks(), "lines": lines, "rounds": rounds}


def chart_faces(level: LevelFairnessShape) -> dict[str, Any]:
    """A bar for each face, over the band that a fair die's count stays in 19 times in 20."""
    expected = level.dice / SIDES
    spread = 1.96 * math.sqrt(expected * (1 - 1 / SIDES))
    scale = _Scale(max(expected + spread, *(face.count for face in level.faces)))
    width = (RIGHT - LEFT) / SIDES
    bars = [
        {
            **vars(face),
            "x": round(LEFT + width * (place + 0.5), 1),
            "y": scale.y(face.count),
            "height": round(BOTTOM - scale.y(face.count), 1),
            "seen": f"{face.count:,}",
            "difference": f"{off:+,}" if (off := round(face.count - expected)) else "0",
        }
        for place, face in enumerate(level.faces)
    ]
    return {
        "ticks": scale.ticks(),
        "bars": bars,
        "expected_y": scale.y(expected),
        "band_y": scale.y(expected + spread),
        "band_height": round(scale.y(expected - spread) - scale.y(expected + spread), 1),
    }
