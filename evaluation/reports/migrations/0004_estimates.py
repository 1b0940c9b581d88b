from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reports", "0003_selections_and_files")]

    operations = [migrations.AddField("leaderboard", "estimates", models.BinaryField(default=b""))]
