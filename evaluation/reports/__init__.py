"""Leaderboards, computed by workers and shown on the site."""
