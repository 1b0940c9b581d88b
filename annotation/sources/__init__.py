"""Where records come from besides files: GitHub, GitLab and models."""
