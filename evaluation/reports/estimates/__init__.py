"""Runs in progress on the leaderboard, and sending their uncertain comments to people."""
