"""Comments and diffs as safe HTML, and comments without what gives their author away."""
