"""Seating a pupil at a game that asks sums, in a browser."""

# Here every roll asks a sum, whatever the dice show.
SUBTRACTION = {"game": "climbup", "variant": "subtraction"}


def sit(device, pupil, game, **options):
    screen = device(**options).scan(pupil["code"])
    screen.page.goto(f"/#/game/{game['id']}")
    return screen


def start(server, pupils, rules=SUBTRACTION, **settings):
    return server.head.start_game(
        [each["id"] for each in pupils], rules, **{"sums": "dice"} | settings
    )


def asked(screen):
    screen.page.locator(".question:is(.first, .second)").wait_for()
    return screen.sum_asked()


def answers_of(server, pupil):
    return server.head.get(f"players/{pupil['id']}/export/")["answers"]


def tap(screen, value):
    for key in *str(value), "OK":
        screen.press(key)
