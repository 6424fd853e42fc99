"""The pages around the events: home, archive, players, combined standings, feed and help."""
