"""Statistics over many games: partnerships, the payoff matrix and ratings. docs/season.md has the methods."""
