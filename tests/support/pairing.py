"""Tournaments on paper, for the tests and the benchmark of pairing."""

import random

from tournaments.formats.meetings import FreeRound, Meeting
from tournaments.formats.pairing.contenders import Contender, remember


class Field:
    """Entrants dealt into classrooms, whose games are decided by a seeded coin."""

    def __init__(self, size, *, classrooms=0, seed=0):
        self.chance = random.Random(seed)
        self.classrooms = classrooms
        self.all = []
        for _ in range(size):
            self.join()

    def join(self):
        number = len(self.all)
        self.all.append(Contender(number, number % self.classrooms if self.classrooms else None))
        return self.all[-1]

    def rematches(self, draw):
        return sum(b in self.all[a].met for table in draw.tables for a in table for b in table) // 2

    def classmates(self, draw):
        tables = [[self.all[number] for number in table] for table in draw.tables]
        return sum(a.is_classmate(b) for t in tables for a in t for b in t if a.number < b.number)

    def widest_lean(self):
        return max(abs(each.lean) for each in self.all)

    def play(self, draw):
        remember(
            self.all,
            [Meeting(0, table, []) for table in draw.tables],
            [FreeRound(0, *bye) for bye in draw.byes],
        )
        for table in draw.tables:
            firsts = table if self.chance.random() < 0.1 else [self.chance.choice(table)]
            for number in firsts:
                self.all[number].points += 1 / len(firsts)
        for number, _ in draw.byes:
            self.all[number].points += 1
