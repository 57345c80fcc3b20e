"""Follows keys to the accounts app. No table changes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("symbols", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "canvas", "key", models.ForeignKey("accounts.key", models.PROTECT, related_name="+")
                ),
                migrations.AlterField(
                    "vocabulary", "key", models.ForeignKey("accounts.key", models.CASCADE, related_name="+")
                ),
            ]
        )
    ]
