"""Where records come from besides files: GitHub, GitLab, clones and models."""
