from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0005_wording_and_ungraded_answers"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="marks",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="attempt",
            name="picture",
            field=models.TextField(
                blank=True, db_default="", help_text="What was graded of a drawing, as a data: address."
            ),
        ),
    ]
