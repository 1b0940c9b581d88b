"""How well annotators agree, where they differ, and what a rejected round got wrong."""
