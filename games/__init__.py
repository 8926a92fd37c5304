"""Games: the rules, the dice, and the record of every move."""
