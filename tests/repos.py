"""Small git repositories for tests."""

import os
import subprocess
from itertools import count


def code(*names):
    """A file in which each line can be told from all others."""
    return "".join(f"{name} = load({name!r})\n" for name in names)


class Repo:
    def __init__(self, folder):
        self.path, self.clock = folder, count(1_700_000_000, 60)
        folder.mkdir()
        self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        """Each call is a minute after the last."""
        now = f"{next(self.clock)} +0000"
        environment = os.environ | {
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_AUTHOR_DATE": now,
            "GIT_COMMITTER_DATE": now,
        }
        command = ["git", "-c", "user.name=Ada", "-c", "user.email=ada@example.com", *arguments]
        done = subprocess.run(
            command, cwd=self.path, env=environment, check=True, capture_output=True, text=True
        )
        return done.stdout.strip()

    def commit(self, message, files):
        """None in place of a file's text deletes it."""
        for name, text in files.items():
            (self.path / name).unlink() if text is None else (self.path / name).write_text(text)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def change(self, message, name, old, new):
        text = (self.path / name).read_text()
        assert old in text
        return self.commit(message, {name: text.replace(old, new)})
