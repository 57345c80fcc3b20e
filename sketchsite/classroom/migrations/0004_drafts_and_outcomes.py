import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0003_find_earlier_boards"),
        ("recognition", "0003_corrected_items"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="student",
            name="correct",
        ),
        migrations.AddField(
            model_name="lesson",
            name="draft",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="recognition.sketch",
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="furthest",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
