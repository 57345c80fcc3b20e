import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("studies", "0004_one_block_of_trials")]

    operations = [
        migrations.RemoveField(
            model_name="participant",
            name="answers",
        ),
        migrations.RemoveField(
            model_name="participant",
            name="feedback",
        ),
        migrations.RemoveField(
            model_name="study",
            name="enrolled",
        ),
        migrations.RemoveField(
            model_name="study",
            name="feedback",
        ),
        migrations.RemoveField(
            model_name="study",
            name="instructions",
        ),
        migrations.RemoveField(
            model_name="study",
            name="order",
        ),
        migrations.RemoveField(
            model_name="study",
            name="practice_trials",
        ),
        migrations.RemoveField(
            model_name="study",
            name="quota",
        ),
        migrations.RemoveField(
            model_name="study",
            name="recogniser",
        ),
        migrations.RemoveField(
            model_name="study",
            name="repetitions",
        ),
        migrations.DeleteModel(
            name="Question",
        ),
        migrations.AlterField(
            model_name="trial",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="trials", to="studies.stage"
            ),
        ),
    ]
