from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="comment",
            name="link_state",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="comment",
            name="revised",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="defect",
            name="from_comments",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="defect",
            name="merged_into",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="defect",
            name="revised",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="pullrequest",
            name="released",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="pullrequest",
            name="retired",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="pullrequest",
            name="revised",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AlterField(
            model_name="comment",
            name="label_source",
            field=models.TextField(
                choices=[("imported", "Imported"), ("workflow", "Workflow"), ("corrected", "Corrected")],
                null=True,
            ),
        ),
    ]
