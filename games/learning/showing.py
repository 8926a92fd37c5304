"""The coach's answers as the API shows them."""

from typing import Any

from games.coach import Advice, Chances, Odds, Review


def show_odds(odds: Odds) -> dict[str, Any]:
    return {
        **(_show_chances(odds.roll) if odds.roll else dict.fromkeys(Chances._fields)),
        "take_over": odds.take_over and _show_chances(odds.take_over),
        "options": [{"dice": dice, **_show_chances(each)} for dice, each in odds.options.items()],
    }


def _show_chances(chances: Chances) -> dict[str, Any]:
    return {
        name: {"fraction": f"{chance.numerator}/{chance.denominator}", "value": float(chance)}
        for name, chance in chances._asdict().items()
    }


def show_advice(advice: Advice) -> dict[str, Any]:
    choices = [choice._asdict() for choice in advice.choices]
    return {"measure": advice.measure, "exact": advice.exact, "choices": choices}


def show_review(review: Review) -> dict[str, Any]:
    return {
        "measure": review.measure,
        "exact": review.exact,
        "seats": [
            {
                "seat": number,
                "par": seat.par,
                "luck": seat.luck,
                "cost": seat.cost,
                "result": seat.result,
                "decisions": seat.decisions,
            }
            for number, seat in enumerate(review.seats)
        ],
        "moves": [
            {
                "number": number,
                "seat": move.seat,
                "luck": move.luck,
                "cost": move.cost,
                "best": move.best and {"action": move.best[0], "dice": move.best[1]},
                "comment": move.comment,
                "decision": move.decision,
            }
            for number, move in enumerate(review.moves, start=1)
        ],
    }
