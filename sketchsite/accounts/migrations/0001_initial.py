"""Takes over two models from the boards app. Their tables stay as they are."""

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    dependencies = [("boards", "0001_initial"), ("classroom", "0003_find_earlier_boards"), ("symbols", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "Owner",
                    [
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("options", models.JSONField(default=dict, help_text="Those that the owner has chosen.")),
                        ("handwriting_version", models.PositiveIntegerField(default=0)),
                        ("created", models.DateTimeField(auto_now_add=True)),
                    ],
                    options={"db_table": "boards_owner"},
                ),
                migrations.CreateModel(
                    "Key",
                    [
                        ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                        ("owner", models.ForeignKey("accounts.owner", models.CASCADE, related_name="keys")),
                    ],
                    options={"db_table": "boards_key"},
                ),
            ]
        )
    ]
