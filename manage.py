#!/usr/bin/env python
"""ReviewBench's own commands, and Django's (`makemigrations`, `check`, `shell`) for everything else."""

import os
import sys

from reviewbench.cli import main

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewbench.settings")
    if len(sys.argv) < 2 or sys.argv[1] in main.commands or sys.argv[1].startswith("-"):
        main()
    else:
        from django.core.management import execute_from_command_line

        execute_from_command_line()
