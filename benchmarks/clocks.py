"""How late timeouts land, when a whole round's clocks run out at the same moment."""

import argparse
import time
from datetime import datetime

from benchmarks.school import import_pupils, percentile, running, start_and_seat

TURN_SECONDS = 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=2000)
    parser.add_argument("--embedded", action="store_true")
    options = parser.parse_args()
    with running(embedded=options.embedded) as (_, head):
        rules = {"game": "climbup", "turns": 1}
        plan = {"name": "Cup", "rules": rules, "turn_seconds": TURN_SECONDS, "rounds": 1}
        path = f"tournaments/{head.post('tournaments/', plan)['id']}/"
        head.post(f"{path}entrants/", {"classrooms": import_pupils(head, options.pupils)}, 200)
        start_and_seat(head, path)
        games = head.list("games/?page_size=1000")
        deadlines = {game["id"]: game["turn"]["deadline"] for game in games}
        time.sleep(TURN_SECONDS + 5)
        head.post(f"{path}pause/", status=202)
        late = [
            datetime.fromisoformat(head.list(f"games/{id}/moves/")[0]["at"]).timestamp()
            - datetime.fromisoformat(deadline).timestamp()
            for id, deadline in deadlines.items()
        ]
    median = percentile(late, 0.5)
    print(f"{len(late)} timeouts: {median:.2f} s late at p50, {max(late):.2f} s at worst")


if __name__ == "__main__":
    main()
