"""Finding rolls, proving games, and checking the dice for fairness."""
