from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="drawing",
            options={"verbose_name": "study sketch", "verbose_name_plural": "study sketches"},
        ),
    ]
