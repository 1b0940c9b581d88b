"""The practice round: a newcomer labels gold comments, with feedback, before any real ones."""
