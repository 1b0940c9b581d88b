"""What tests need from outside the project. Without it a test skips and says why. In CI it fails."""

import os

import pytest


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def from_environment(name, meaning):
    return os.environ.get(name) or missing(f"set {name} to {meaning}")
