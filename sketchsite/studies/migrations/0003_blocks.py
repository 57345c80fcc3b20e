import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0002_name_study_sketches"),
    ]

    operations = [
        migrations.AddField(
            model_name="consent",
            name="is_markdown",
            field=models.BooleanField(default=True, help_text="What was agreed to as plain text stays plain."),
        ),
        migrations.AddField(
            model_name="participant",
            name="dropped",
            field=models.BooleanField(
                default=False,
                help_text="A researcher gave their place away before time did.",
                verbose_name="place given away",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="passed",
            field=models.PositiveIntegerField(
                default=0, help_text="How many of their stages' opening pages they have left."
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="place",
            field=models.PositiveIntegerField(help_text="Their number in the study's plan, from 1.", null=True),
        ),
        migrations.AddField(
            model_name="study",
            name="assignment",
            field=models.CharField(
                choices=[("within", "Within participants"), ("between", "Between participants")],
                default="within",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="cap",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Counts those who finished or are still at it. Empty means no limit.",
                null=True,
                validators=[django.core.validators.MinValueValidator(1)],
                verbose_name="most participants",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="finish_url",
            field=models.CharField(
                blank=True,
                help_text="Where participants go at the end. {id} stands for the parameter id,"
                " and {code} for the completion code.",
                max_length=1000,
                verbose_name="finishing URL",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="least_screen",
            field=models.CharField(
                blank=True,
                help_text="Such as 1024 x 768, in CSS pixels and either way up. Checked before consent.",
                max_length=16,
                verbose_name="smallest screen",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="needs_pen",
            field=models.BooleanField(default=False, help_text="Checked before consent.", verbose_name="needs a pen"),
        ),
        migrations.AddField(
            model_name="study",
            name="parameters",
            field=models.CharField(
                blank=True,
                help_text="Names to keep from the link, separated by commas."
                " The first identifies a person, who can take part"
                " once. For Prolific: PROLIFIC_PID, STUDY_ID, SESSION_ID. For SONA: id.",
                max_length=300,
                verbose_name="URL parameters",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="patience",
            field=models.PositiveIntegerField(
                default=120,
                help_text="Minutes without a step, after which a participant's place goes to the next who joins.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(525600),
                ],
                verbose_name="dropped out after",
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="log",
            field=models.JSONField(default=list, help_text="By the participant's clock: see results.actions.Action."),
        ),
        migrations.AddField(
            model_name="trial",
            name="measures",
            field=models.JSONField(help_text="Taken when it is left: see results.measuring.Measures.", null=True),
        ),
        migrations.AlterField(
            model_name="participant",
            name="position",
            field=models.PositiveIntegerField(default=1, help_text="The current or next trial, from 1."),
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "feedback",
                    models.BooleanField(
                        default=False,
                        help_text="Show how the ink is read, as it is drawn.",
                        verbose_name="live feedback",
                    ),
                ),
                (
                    "recogniser",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="Reads symbols, for the feedback and to score them. Graphs need none.",
                        max_length=80,
                    ),
                ),
                (
                    "gestures",
                    models.BooleanField(
                        default=True,
                        help_text="In a graph with live feedback, scribbling out deletes and a ring selects.",
                    ),
                ),
                (
                    "time_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Seconds for each trial. Empty means no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                    ),
                ),
                (
                    "keep_prompt",
                    models.BooleanField(
                        default=True,
                        help_text="Otherwise it is hidden at the first ink, and drawn from memory.",
                        verbose_name="prompt stays in view",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("page", "Page"), ("trials", "Trials"), ("questionnaire", "Questionnaire")],
                        max_length=16,
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        help_text="Its heading for participants, and its name in exports.", max_length=120
                    ),
                ),
                ("text", models.TextField(blank=True, max_length=50000)),
                (
                    "items",
                    models.JSONField(
                        blank=True, default=list, help_text="A questionnaire's: see questionnaires.items.Item."
                    ),
                ),
                (
                    "scale",
                    models.CharField(
                        blank=True, help_text="The standard questionnaire that it is, if any.", max_length=8
                    ),
                ),
                (
                    "all_prompts",
                    models.BooleanField(
                        default=True, help_text="Including those that are added later.", verbose_name="all prompts"
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("varies", models.BooleanField(default=False, verbose_name="run in each condition")),
                (
                    "confirmed",
                    models.BooleanField(
                        default=False, help_text="The researcher has checked a standard scale's wording."
                    ),
                ),
                (
                    "repetitions",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="How often a participant draws each prompt.",
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "order",
                    models.CharField(
                        choices=[
                            ("fixed", "Fixed: as the prompts are listed"),
                            ("shuffled", "Shuffled for each participant"),
                            ("latin", "Balanced Latin square"),
                        ],
                        default="shuffled",
                        max_length=8,
                    ),
                ),
                (
                    "quota",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Prompts for each participant, the least covered first. Empty means all.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "practice_trials",
                    models.PositiveSmallIntegerField(default=0, help_text="They come first, and are not exported."),
                ),
                (
                    "prompts",
                    models.ManyToManyField(
                        blank=True, related_name="+", to="studies.prompt", verbose_name="only these prompts"
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="blocks", to="studies.study"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "feedback",
                    models.BooleanField(
                        default=False,
                        help_text="Show how the ink is read, as it is drawn.",
                        verbose_name="live feedback",
                    ),
                ),
                (
                    "recogniser",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="Reads symbols, for the feedback and to score them. Graphs need none.",
                        max_length=80,
                    ),
                ),
                (
                    "gestures",
                    models.BooleanField(
                        default=True,
                        help_text="In a graph with live feedback, scribbling out deletes and a ring selects.",
                    ),
                ),
                (
                    "time_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Seconds for each trial. Empty means no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                    ),
                ),
                (
                    "keep_prompt",
                    models.BooleanField(
                        default=True,
                        help_text="Otherwise it is hidden at the first ink, and drawn from memory.",
                        verbose_name="prompt stays in view",
                    ),
                ),
                (
                    "all_prompts",
                    models.BooleanField(
                        default=True, help_text="Including those that are added later.", verbose_name="all prompts"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="For exports and plots. Participants never see it.", max_length=60),
                ),
                ("text", models.TextField(blank=True, max_length=50000, verbose_name="instructions")),
                (
                    "prompts",
                    models.ManyToManyField(
                        blank=True, related_name="+", to="studies.prompt", verbose_name="only these prompts"
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="conditions", to="studies.study"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Download",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("options", models.JSONField(help_text="The arguments of its Export.")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=8,
                    ),
                ),
                (
                    "attempt",
                    models.PositiveIntegerField(default=0, help_text="Goes up whenever its parts are thrown away."),
                ),
                ("done", models.PositiveIntegerField(default=0, help_text="Sketches written so far.")),
                ("total", models.PositiveIntegerField(default=0)),
                ("size", models.PositiveBigIntegerField(default=0, help_text="In bytes.")),
                ("touched", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="downloads", to="studies.study"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="DownloadPart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.BinaryField()),
                (
                    "download",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="studies.download"
                    ),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Recruit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.UUIDField(
                        help_text="Made from the study and the parameter that identifies them.", unique=True
                    ),
                ),
                ("values", models.JSONField(help_text="By the parameter's name.")),
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="recruit", to="studies.participant"
                    ),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "feedback",
                    models.BooleanField(
                        default=False,
                        help_text="Show how the ink is read, as it is drawn.",
                        verbose_name="live feedback",
                    ),
                ),
                (
                    "recogniser",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="Reads symbols, for the feedback and to score them. Graphs need none.",
                        max_length=80,
                    ),
                ),
                (
                    "gestures",
                    models.BooleanField(
                        default=True,
                        help_text="In a graph with live feedback, scribbling out deletes and a ring selects.",
                    ),
                ),
                (
                    "time_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Seconds for each trial. Empty means no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                    ),
                ),
                (
                    "keep_prompt",
                    models.BooleanField(
                        default=True,
                        help_text="Otherwise it is hidden at the first ink, and drawn from memory.",
                        verbose_name="prompt stays in view",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("page", "Page"), ("trials", "Trials"), ("questionnaire", "Questionnaire")],
                        max_length=16,
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        help_text="Its heading for participants, and its name in exports.", max_length=120
                    ),
                ),
                ("text", models.TextField(blank=True, max_length=50000)),
                (
                    "items",
                    models.JSONField(
                        blank=True, default=list, help_text="A questionnaire's: see questionnaires.items.Item."
                    ),
                ),
                (
                    "scale",
                    models.CharField(
                        blank=True, help_text="The standard questionnaire that it is, if any.", max_length=8
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="From 1.")),
                (
                    "turn",
                    models.PositiveSmallIntegerField(
                        help_text="Where the condition came in their order, from 1.", null=True
                    ),
                ),
                (
                    "answers",
                    models.JSONField(help_text="By the item's name, once a questionnaire is handed in.", null=True),
                ),
                (
                    "log",
                    models.JSONField(
                        default=list, help_text="What happened on its opening page: see results.actions.Action."
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="stages",
                        to="studies.block",
                    ),
                ),
                (
                    "condition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="stages",
                        to="studies.condition",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="studies.participant",
                    ),
                ),
            ],
            options={
                "ordering": ["participant_id", "number"],
                "default_permissions": [],
            },
        ),
        migrations.AddField(
            model_name="trial",
            name="stage",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="trials", to="studies.stage"
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(fields=("study", "name"), name="one_condition_a_name"),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("participant", "number"), name="one_stage_a_number"),
        ),
    ]
