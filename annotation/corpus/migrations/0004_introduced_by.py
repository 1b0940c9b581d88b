from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0003_drift"),
    ]

    operations = [
        migrations.AddField(
            model_name="pullrequest",
            name="introduced_by",
            field=models.TextField(null=True),
        ),
    ]
