"""Pages."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("recognition", "0003_corrected_items"),
    ]

    operations = [
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "sketch",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="page",
                        serialize=False,
                        to="recognition.sketch",
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("deleted", models.DateTimeField(blank=True, null=True)),
                (
                    "root",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="recognition.sketch"
                    ),
                ),
            ],
        ),
    ]
