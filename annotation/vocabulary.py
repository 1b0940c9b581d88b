"""The words that every layer shares: labels, severities, fix sizes and the default risk zone."""

from typing import Literal, NamedTuple, get_args

Label = Literal["P", "H", "S", "D", "F"]
Severity = Literal["info", "low", "medium", "high", "critical", "blocker"]
FixSize = Literal["S", "M", "L"]
Side = Literal["new", "old"]
RunKind = Literal["replay", "live", "human"]
Outcome = Literal["merged", "rejected", "open"]
Source = Literal["human_review", "bug_fix", "ai_review"]
Method = Literal["test", "trace"]

LABELS: tuple[Label, ...] = get_args(Label)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # mildest first
FIX_SIZES: tuple[FixSize, ...] = get_args(FixSize)  # smallest first
SEVERITY_ALIASES: dict[str, Severity] = {"minor": "low", "major": "high"}
FIX_SIZE_NAMES: dict[FixSize, str] = {"S": "minutes", "M": "hours", "L": "days"}


class Meaning(NamedTuple):
    name: str
    summary: str


MEANINGS: dict[Label, Meaning] = {
    "P": Meaning("Defect hit", "A real failure, with its cause and enough detail to fix it"),
    "H": Meaning("Hint", "No root cause, but the right area and trigger"),
    "S": Meaning("Style", "Naming, layout or structure: behaviour stays the same"),
    "D": Meaning("Duplicate", "Adds nothing to a comment that came before it"),
    "F": Meaning("False", "The claim is wrong, or the advice would do harm"),
}

DEFAULT_CATEGORIES = ("logic", "security", "concurrency", "resource", "contract", "performance", "other")

# In gitignore syntax.
DEFAULT_HIGH_RISK = (
    # Configuration
    "config/",
    "configs/",
    "settings/",
    "settings.py",
    "config.*",
    "*.config.*",
    "*.conf",
    "*.cfg",
    "*.ini",
    "*.toml",
    "*.yaml",
    "*.yml",
    "application*.properties",
    "*.tf",
    ".env*",
    "Dockerfile*",
    # Dependency manifests and lock files
    "requirements*.txt",
    "setup.py",
    "Pipfile",
    "package.json",
    "package-lock.json",
    "*.lock",
    "go.mod",
    "go.sum",
    "pom.xml",
    "build.gradle*",
    "Gemfile",
    "composer.json",
    "*.csproj",
    # Migrations
    "migrations/",
    "migration/",
    "migrate/",
    # Authentication and payment
    "[Aa]uth",
    "[Aa]uth[._-]*",
    "[Aa]uth[A-Z]*",
    "*[Aa]uthenticat*",
    "*[Aa]uthori[sz]*",
    "*[Oo][Aa]uth*",
    "[Ll]ogin*",
    "*[Pp]ayment*",
    "*[Bb]illing*",
)
