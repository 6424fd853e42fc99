"""The words and figures of scorecards and the review: why a pair scored what it did."""
