"""The log: one line an event, on standard error, without secrets."""

import logging
import re
from copy import copy

from django.conf import settings

from annotation.projects.db.outage import outage_behind

# Libraries quote paths and URLs in their messages, so these are masked last, in the finished line.
SECRETS = re.compile(
    r"(/invitation/|[?&](?:key|password)=)[^\s/&'\"]+|(://[^\s/:@]*:)[^\s/]+(?=@)|(\brb_)[0-9a-f]{48}"
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if outage_behind(error):  # its traceback would tell nothing, at every request
            record = copy(record)
            record.msg, record.args = "%s: %s", (record.getMessage(), " ".join(str(error).split()))
            record.exc_info = record.exc_text = None
        return SECRETS.sub(r"\1\2\3***", super().format(record))


def open_up() -> None:
    """A server or a worker tells what it does. Other commands log only what goes wrong."""
    for package in ("reviewbench", "annotation", "evaluation"):
        logging.getLogger(package).setLevel(settings.LOG_LEVEL)
