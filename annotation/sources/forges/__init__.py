"""Pulling a repository's reviews from GitHub or GitLab. See docs/forges.md."""
