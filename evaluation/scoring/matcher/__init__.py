"""The text matcher, and how well any matcher agrees with people. docs/matcher.md is the manual."""
