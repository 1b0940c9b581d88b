"""Text that the walk looks for in every response."""

MARKUP = "\"'><script>alert(1)</script><img src=x onerror=alert(1)>{{ 7|add:70 }}"
REVIEWER = "secret-reviewer-9"
LATER = f"secret-newcomer {MARKUP}"  # a run in progress
PATH = "src/<b id=x>'.py"

# Each marker, and who may ever see it.
SECRETS = {
    "note-in-stage-one": {"first"},
    "note-in-dispute": {"first", "second", "arbitrator"},
    "reply-in-thread": {"first", "second", "arbitrator"},
    "note-under-spot-check": set(),
    "ruling-under-spot-check": set(),
    "note-in-rejected-round": {"lead"},
    "forge-token": set(),
    "shop-first": {"first", "lead"},
    "shop-second": {"second", "lead"},
    REVIEWER: {"lead", "viewer"},
    "secret-newcomer": {"lead", "viewer"},
    "said-by-the-newcomer": {"lead"},
}
