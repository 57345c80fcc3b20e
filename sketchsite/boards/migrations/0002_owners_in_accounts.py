"""Leaves owners and keys to the accounts app. No table changes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("boards", "0001_initial"), ("symbols", "0002_keys_in_accounts")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "board", "owner", models.ForeignKey("accounts.owner", models.PROTECT, related_name="boards")
                ),
                migrations.AlterField(
                    "trainersample",
                    "owner",
                    models.ForeignKey("accounts.owner", models.CASCADE, related_name="samples"),
                ),
                migrations.DeleteModel("Key"),
                migrations.DeleteModel("Owner"),
            ]
        )
    ]
