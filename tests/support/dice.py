from games import dice


def load_dice(monkeypatch, *rolls):
    """Make each game's rolls 1, 2, ... show these faces, in die order. The last one repeats."""

    def throw(secret, number, salt, thrown):
        faces = rolls[min(number, len(rolls)) - 1]
        return {die.id: face for die, face in zip(thrown, faces, strict=True)}

    monkeypatch.setattr(dice, "throw", throw)
