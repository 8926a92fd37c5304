"""The tables that ship with the package, read on first use. `games.coach.build` makes them."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent / "data"


def read(file: str, name: str) -> NDArray[Any]:
    with np.load(FOLDER / f"{file}.npz") as arrays:
        array: NDArray[Any] = arrays[name]
    array.flags.writeable = False
    return array
