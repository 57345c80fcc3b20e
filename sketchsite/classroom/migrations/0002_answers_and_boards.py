import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("boards", "0001_initial"),
        ("classroom", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="lesson",
            name="discussed",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="classroom.task",
            ),
        ),
        migrations.AddField(
            model_name="student",
            name="boards",
            field=models.ManyToManyField(related_name="students", to="boards.board"),
        ),
        migrations.AddField(
            model_name="student",
            name="drawing",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="boards.board"
            ),
        ),
        migrations.AddField(
            model_name="student",
            name="showing",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
