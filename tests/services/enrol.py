"""Run as a script in an installation: SLUG and a JSON object of roles in, each person's API token out."""

import json
import sys

from reviewbench.startup import prepare

if __name__ == "__main__":
    prepare()

    from annotation.projects import accounts, members, projects

    project, tokens = projects.create_project(slug=sys.argv[1]), {}
    for name, role in json.loads(sys.argv[2]).items():
        member = members.add_member(project=project, username=name, roles=[role], by=None)
        tokens[name] = accounts.create_token(user=member.user)[1]
    print(json.dumps(tokens))
