"""The table of formats."""

from tournaments.formats.base import Format
from tournaments.formats.knockout import Knockout
from tournaments.formats.open import Open
from tournaments.formats.points import Points
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss

FORMATS: dict[str, Format] = {
    each.name: each for each in (Points(), Swiss(), RoundRobin(), Knockout(), Open())
}
DEFAULT_FORMAT = Points.name
