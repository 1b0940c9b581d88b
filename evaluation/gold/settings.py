"""A project's scoring settings, to and from the form in which scoring and exports hold them."""

from annotation.projects.models import Project
from annotation.projects.projects import change_settings
from annotation.vocabulary import FIX_SIZES
from evaluation.scoring import Settings


def scoring_settings(project: Project) -> Settings:
    values = {name: getattr(project, name) for name in Project.SCORING_SETTINGS}
    by_size = {size: values.pop(f"minutes_gained_{size.lower()}") for size in FIX_SIZES}
    return Settings(
        minutes_gained_by_size={size: value for size, value in by_size.items() if value}, **values
    )


def offer_settings(*, project: Project, settings: Settings) -> str | None:
    """A new project takes an export's settings, and any other keeps its own. Says so where they differ."""
    values = {name: getattr(settings, name, None) for name in Project.SCORING_SETTINGS}
    values |= {f"minutes_gained_{size.lower()}": n for size, n in settings.minutes_gained_by_size.items()}
    values["high_risk"] = list(settings.high_risk)
    if not (
        differing := ", ".join(name for name, value in values.items() if value != getattr(project, name))
    ):
        return None
    if project.pulls.exists() or scoring_settings(project) != Settings():
        return f"the project keeps its own {differing}, so its figures will differ from the export's"
    Project(**values).clean_fields(exclude=["slug", "name", "high_risk"])
    change_settings(project=project, by=None, **values)
    return f"the project takes its {differing}"
