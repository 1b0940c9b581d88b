"""Running a model as a reviewer, through an OpenAI-compatible endpoint."""
