"""The database itself refuses to change or delete a line of the history.

SQLite drops a table's triggers when a migration rebuilds it, so such a migration must run `protect` again.
"""

from typing import Any

from django.db import migrations

MESSAGE = "the history is append-only"
STATEMENTS = {
    "postgresql": [
        f"CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '{MESSAGE}'; END $$",
        "CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON projects_event FOR EACH ROW EXECUTE FUNCTION refuse_rewrite()",
    ],
    "sqlite": [
        f"CREATE TRIGGER no_{verb} BEFORE {verb} ON projects_event BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
        for verb in ("update", "delete")
    ],
}


def protect(apps: Any, schema_editor: Any) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("projects", "0001_initial")]
    operations = [migrations.RunPython(protect)]
