"""Everything that a project can tune about its figures."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field
from pathspec import GitIgnoreSpec

from annotation.vocabulary import DEFAULT_HIGH_RISK, FixSize, Severity

SETTINGS_FILE = "reviewbench-settings.json"

Positive = Annotated[float, Meta(ge=1e-6, le=1e6)]  # bounded, so that no figure is infinite


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Raises ValueError, naming the field, for a value that makes no sense."""

    min_severity: Severity = "low"
    risk_tolerance: FixSize = "L"  # for PRs that state none
    high_risk: tuple[str, ...] = DEFAULT_HIGH_RISK
    high_risk_weight: Positive = 3.0
    minutes_gained: Positive = 20.0
    minutes_gained_by_size: dict[FixSize, Positive] = field(default_factory=dict)
    minutes_read: Positive = 1.5
    require_verification: bool = False
    flood_threshold: Annotated[int, Meta(ge=1)] = 10
    line_tolerance: Annotated[int, Meta(ge=0)] = 3
    resamples: Annotated[int, Meta(ge=100, le=100_000)] = 2000
    seed: Annotated[int, Meta(ge=0, le=2**32 - 1)] = 0

    def __post_init__(self) -> None:
        # msgspec checks types when it decodes, not when Python code calls the class.
        for spec in msgspec.structs.fields(self):
            try:
                value = msgspec.convert(getattr(self, spec.name), spec.type)
            except msgspec.ValidationError as error:
                raise ValueError(f"{spec.name}: {error}") from None
            msgspec.structs.force_setattr(self, spec.name, value)
        try:
            GitIgnoreSpec.from_lines(self.high_risk)
        except (ValueError, re.error) as error:
            raise ValueError(f"high_risk: {error}") from None

    def minutes_for(self, fix_size: FixSize | None) -> float:
        """The minutes that one hit gains."""
        if fix_size is None:
            return self.minutes_gained
        return self.minutes_gained_by_size.get(fix_size, self.minutes_gained)


DEFAULTS = Settings()
