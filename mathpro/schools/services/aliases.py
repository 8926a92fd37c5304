"""Friendly names that stand in for pupils' own wherever there is no sign-in."""

import secrets
from collections.abc import Collection

# No colours, sizes or animals that a child could take as a remark on themselves.
_WORDS = """Agile Amazing Bouncy Brave Breezy Bright Calm Cheery Clever Cosmic Curious Daring
    Dashing Dazzling Eager Epic Fearless Friendly Gentle Gleaming Happy Helpful Heroic Jolly Keen
    Kind Lively Lucky Magic Merry Mighty Nimble Noble Plucky Quick Radiant Sparky Speedy Sunny
    Swift"""
_ANIMALS = """Alpaca Badger Bison Cheetah Condor Dolphin Dragon Eagle Falcon Finch Fox Gazelle Gecko
    Hare Hawk Hedgehog Heron Jaguar Kestrel Koala Leopard Lion Llama Lynx Meerkat Narwhal Ocelot
    Orca Otter Owl Panda Panther Penguin Phoenix Puffin Robin Squirrel Tiger Toucan Wolf"""
_PAIRS = [f"{word} {animal}" for word in _WORDS.split() for animal in _ANIMALS.split()]


def new_aliases(count: int, taken: Collection[str]) -> list[str]:
    """Aliases that are not taken. Numbers appear only once the plain pairs have run out."""
    random = secrets.SystemRandom()
    aliases: list[str] = []
    number = 1
    while len(aliases) < count:
        batch = _PAIRS if number == 1 else [f"{pair} {number}" for pair in _PAIRS]
        free = [alias for alias in batch if alias not in taken]
        aliases += random.sample(free, min(len(free), count - len(aliases)))
        number += 1
    return aliases
