"""What later history says about the PRs: revisions that moved on, and defects that review missed."""
