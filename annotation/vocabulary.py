"""The words that every layer shares: labels, severities, fix sizes and the default risk zone."""

from typing import Literal, NamedTuple, get_args

from annotation.language import mark, tr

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
FIX_SIZE_NAMES: dict[FixSize, str] = {"S": mark("minutes"), "M": mark("hours"), "L": mark("days")}


class Meaning(NamedTuple):
    english_name: str
    english_summary: str

    @property
    def name(self) -> str:
        return tr(self.english_name)

    @property
    def summary(self) -> str:
        return tr(self.english_summary)


MEANINGS: dict[Label, Meaning] = {
    "P": Meaning(mark("Defect hit"), mark("A real failure, with its cause and enough detail to fix it")),
    "H": Meaning(mark("Hint"), mark("No root cause, but the right area and trigger")),
    "S": Meaning(mark("Style"), mark("Naming, layout or structure: behaviour stays the same")),
    "D": Meaning(mark("Duplicate"), mark("Adds nothing to a comment that came before it")),
    "F": Meaning(mark("False"), mark("The claim is wrong, or the advice would do harm")),
}

DEFAULT_CATEGORIES = ("logic", "security", "concurrency", "resource", "contract", "performance", "other")

# Stored values that have a translation. A project's own category is shown as it was typed.
_TERMS = {
    *(mark("info"), mark("low"), mark("medium"), mark("high"), mark("critical"), mark("blocker")),
    *(mark("logic"), mark("security"), mark("concurrency"), mark("resource"), mark("contract")),
    *(mark("performance"), mark("other")),
    *(mark("replay"), mark("live"), mark("human"), mark("merged"), mark("rejected"), mark("open")),
}


def term(value: str) -> str:
    """A severity, category, kind of run or outcome as the reader's language has it."""
    return tr(value) if value in _TERMS else value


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
