"""The season's downloads and what their columns mean. People script against them, so they never change."""

_AVERAGES = {
    "sessions": "Sessions played.",
    "boards": "Boards that earned matchpoints, averages included.",
    "mean_pct": "The mean of the session percentages.",
    "std_dev": "Their standard deviation. Empty after one session.",
    "std_error": "The standard error of the mean. Empty after one session.",
    "masterpoints": "Masterpoints won in these sessions.",
}
COLUMNS = {
    "players.tsv": {"player": "The player’s latest name.", **_AVERAGES},
    "partnerships.tsv": {
        "partnership": "The two players’ names.",
        **_AVERAGES,
        "rating": "The rating that allows for opposition. Only for partnerships in the matrix.",
        "rating_error": "The rating’s standard error.",
    },
    "payoff.tsv": {
        "partnership": "The partnership whose result this is.",
        "opponents": "The partnership that they played against.",
        "boards": "Boards played against each other, without averages and split scores.",
        "pct": "The partnership’s mean percentage on those boards.",
        "std_error": "The standard error of that mean. Empty after one board.",
        "over_performance": "The result less the expected 50 + (X − Y), where X and Y are the two averages.",
    },
}
