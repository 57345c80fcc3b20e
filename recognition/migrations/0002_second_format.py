from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recognition", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="sketch",
            name="format",
            field=models.PositiveSmallIntegerField(default=2, help_text="The version of its events' and items' JSON."),
        ),
    ]
