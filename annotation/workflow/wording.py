"""An event's details are stored as data, and put into the reader's words here."""

from typing import Any

from annotation.language import tr, trc
from annotation.projects.models import Project, Role
from annotation.vocabulary import term


class Wording:
    """For one page. A key or value that it does not know is shown as it is stored."""

    def __init__(self) -> None:
        settings = {field.name: str(field.verbose_name) for field in Project._meta.fields}
        self.names = settings | _names()
        self.roles = {role.value: str(role.label).lower() for role in Role}

    def facts(self, detail: dict[str, Any]) -> str:
        """All but the label, which is shown as a chip."""
        return trc("between facts", "; ").join(
            tr(
                "{name}: {value}",
                name=self.names.get(key, key.replace("_", " ")),
                value=self._value(key, value),
            )
            for key, value in detail.items()
            if key != "label"
        )

    def _value(self, key: str, value: Any) -> str:
        if isinstance(value, bool):
            return trc("fact", "yes") if value else trc("fact", "no")
        if isinstance(value, list):
            return ", ".join(self._value(key, each) for each in value)
        if key == "roles":
            return self.roles.get(value, str(value))
        if key == "was":
            return " ".join(self.names[word] if word == "vague" else term(word) for word in value.split(" "))
        return term(str(value)) if key in ("severity", "min_severity", "category", "kind") else str(value)


def _names() -> dict[str, str]:
    return {
        "severity": trc("fact", "severity"),
        "fix_size": trc("fact", "fix size"),
        "category": trc("fact", "category"),
        "vague": trc("fact", "vague"),
        "duplicate_of_id": trc("fact", "duplicate of id"),
        "was": trc("fact", "was"),
        "checked": trc("fact", "checked"),
        "matches": trc("fact", "matches"),
        "checker_arbitrated": trc("fact", "checker arbitrated"),
        "comments": trc("fact", "comments"),
        "first": trc("fact", "first"),
        "last": trc("fact", "last"),
        "user": trc("fact", "user"),
        "roles": trc("fact", "roles"),
        "reviewer": trc("fact", "reviewer"),
        "kind": trc("fact", "kind"),
        "labels": trc("fact", "labels"),
        "version": trc("fact", "version"),
        "name": trc("fact", "name"),
        "hash": trc("fact", "hash"),
        "prs": trc("fact", "prs"),
        "of": trc("fact", "of"),
        "defect": trc("fact", "defect"),
        "defect_id": trc("fact", "defect id"),
        "defects": trc("fact", "defects"),
        "new_defect": trc("fact", "new defect"),
        "description": trc("fact", "description"),
        "source": trc("fact", "source"),
        "method": trc("fact", "method"),
        "links": trc("fact", "links"),
        "from": trc("fact", "from"),
        "to": trc("fact", "to"),
        "into": trc("fact", "into"),
        "commit": trc("fact", "commit"),
        "fixes": trc("fact", "fixes"),
        "model": trc("fact", "model"),
        "rule": trc("fact", "rule"),
        "rules": trc("fact", "rules"),
        "turned_off": trc("fact", "turned off"),
        "turned_on": trc("fact", "turned on"),
        "prs_added": trc("fact", "prs added"),
        "prs_updated": trc("fact", "prs updated"),
        "runs_added": trc("fact", "runs added"),
        "runs_updated": trc("fact", "runs updated"),
        "comments_added": trc("fact", "comments added"),
        "comments_updated": trc("fact", "comments updated"),
        "comments_unchanged": trc("fact", "comments unchanged"),
        "labels_added": trc("fact", "labels added"),
        "defects_added": trc("fact", "defects added"),
        "defects_updated": trc("fact", "defects updated"),
        "prs_without_diff": trc("fact", "prs without diff"),
    }
