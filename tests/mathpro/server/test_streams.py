import pytest

from tests.support.calls import next_move
from tests.support.stack import Stack
from tests.support.streams import listen
from tests.support.tournaments import draft_tournament

pytestmark = [pytest.mark.processes, pytest.mark.database]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Two web processes where there is Redis, so that events have to cross between them."""
    with Stack.for_suite(tmp_path_factory.mktemp("streams")) as stack:
        head = stack.start(*(["--workers", 2] if stack.postgres_url else []))
        yield stack, head
        assert "Traceback" not in stack.log("web")


def new_pupil(stack, head):
    id = head.post("players/", {"first_name": "Ann"})["id"]
    return stack.sign_in(code=head.get(f"players/{id}/card/")["code"])


def new_bot(head):
    return head.post("players/", {"first_name": "Bot", "bot": "steady"})["id"]


def test_a_client_that_keeps_reconnecting_gets_each_move_once(served):
    stack, head = served
    game = head.start_game([new_pupil(stack, head)], {"game": "rummyup", "turns": 4})
    path, numbers, seen = f"games/{game['id']}/", [], 0

    while game["turn"]:
        game = head.post(f"{path}moves/", next_move(game))["game"]
        with listen(stack.origin, f"{path}stream/", head.token, last_event_id=str(seen)) as events:
            if game["turn"]:
                game = head.post(f"{path}moves/", next_move(game))["game"]
            for _, seen, data in events:
                numbers += [data["move"]["number"]] if data["move"] else []
                if data["game"] and seen == game["version"]:
                    break

    assert numbers == list(range(1, game["version"] + 1))


def test_a_pupil_plays_a_tournament_from_their_stream_while_the_board_follows(served):
    stack, head = served
    ann = new_pupil(stack, head)
    path = draft_tournament(head, [ann, new_bot(head)], rounds=2)
    board_path = f"boards/{head.get(path)['board_key']}/stream/"
    rounds = []

    with (
        listen(stack.origin, "me/stream/", ann.token) as events,
        listen(stack.origin, board_path) as board,
    ):
        assert next(board).data["status"] == "draft"
        head.post(f"{path}start/", status=202)
        for name, _, data in events:
            if name == "tournament":
                rounds.append(data["current_round"])
                if data["status"] == "finished":
                    break
            elif turn := (game := data["game"])["turn"]:
                assert game["secret"] is None
                if game["seats"][turn["seat"]]["player"]["id"] == ann.id:
                    ann.post(f"games/{game['id']}/moves/", next_move(game))
        final = next(event.data for event in board if event.data["status"] == "finished")

    assert {1, 2} <= set(rounds)
    points = [row["points"] for row in head.list(f"{path}standings/")]
    assert [row["points"] for row in final["standings"]] == points
    assert "Ann" not in str(final["standings"])


def test_a_stream_ends_with_its_token(served):
    stack, head = served
    ann = new_pupil(stack, head)

    with listen(stack.origin, "me/stream/", ann.token) as events:
        ann.post("auth/logout/", status=204)
        assert list(events) == []
    ann.get("me/stream/", 401)


def test_a_real_clock_ends_a_turn(served):
    stack, head = served
    game = head.start_game([new_pupil(stack, head)], turn_seconds=5)

    with listen(stack.origin, f"games/{game['id']}/stream/?after=0", head.token) as events:
        move = next(event.data["move"] for event in events if event.data["move"])

    assert (move["action"], move["by"]) == ("timeout", "clock")
    assert move["at"] >= game["turn"]["deadline"]
