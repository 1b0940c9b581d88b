"""GitHub's and GitLab's responses as records, whether saved or just fetched. See docs/forges.md."""
