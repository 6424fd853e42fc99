"""Averages, the payoff matrix and ratings, over many games."""
