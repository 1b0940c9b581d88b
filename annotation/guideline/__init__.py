"""The living guideline: its versions, and the precedents that arbitrators add to it."""
