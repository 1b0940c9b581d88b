"""Steps and settings that a user names on the command line."""

import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from annotation.corpus.records import BadInput, Problem
from evaluation.scoring.settings import Settings
from evaluation.scoring.steps import StepError


def load_step(name: str) -> Callable[..., Any]:
    """`module:function`, from the working directory too. Whatever it raises becomes a StepError."""
    if ":" not in name:
        raise StepError(f"expected a step as module:function, got {name!r}")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        step = pkgutil.resolve_name(name)
    except Exception as error:
        raise StepError(f"cannot load {name}: {type(error).__name__}: {error}") from error

    def guarded(*arguments: Any) -> Any:
        try:
            answer = step(*arguments)
            return list(answer) if isinstance(answer, Iterator) else answer
        except Exception as error:
            # Uncaught, it would end the process with status 1, which means that a gate failed.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{frame.filename}, line {frame.lineno}"
            raise StepError(f"{name} raised {type(error).__name__}: {error} ({where})") from error

    return guarded


def load_settings(path: Path) -> Settings:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Settings)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise BadInput([Problem(str(path), None, "", str(error))]) from error
