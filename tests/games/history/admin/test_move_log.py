from games.history.admin.move_log import ACTION_WORDS, OUTCOME_WORDS
from games.rules.state import ACTIONS, OUTCOMES


def test_every_action_and_outcome_has_its_words():
    assert set(ACTION_WORDS) == set(ACTIONS)
    assert set(OUTCOME_WORDS) == set(OUTCOMES)
