from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recognition", "0002_second_format"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedevent",
            name="before",
            field=models.TextField(blank=True, db_default="", help_text="The item that it corrects, as that was."),
        ),
    ]
