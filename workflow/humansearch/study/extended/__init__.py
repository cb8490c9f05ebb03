"""Beyond the replication: the extended model, and the leaderboard."""
