"""Run as a script in an installation: a JSON object of roles and slugs in, each person's API token out."""

import json
import sys

from reviewbench.startup import prepare

if __name__ == "__main__":
    prepare()

    from annotation.projects import accounts, members, projects

    created, tokens = [projects.create_project(slug=slug) for slug in sys.argv[2:]], {}
    for name, role in json.loads(sys.argv[1]).items():
        for project in created:
            member = members.add_member(project=project, username=name, roles=[role], by=None)
        tokens[name] = accounts.create_token(user=member.user)[1]
    print(json.dumps(tokens))
