"""The columns of the tidy tables, in order, each with what the data sheet says of it."""

_WHO = {
    "participant": "Their random pseudonym, which is `writer` in ink files.",
    "place": "Their number in the plan that `sketchsite study plan` prints. A drop-out shares it with their successor.",
    "finished": "Whether they went through the whole study.",
    "condition": "Empty outside the blocks that are run in each condition. Between participants, pages and"
    " questionnaires always have the participant's condition.",
    "condition_position": "Where that condition came in the participant's order, from 1.",
    "block": "The block's title.",
}
_TRIAL = {
    "position": "The trial's number among all of the participant's trials, practice included, from 1.",
    "prompt": "The prompt's label.",
    "practice": "Whether it was a practice trial.",
}

TRIALS = {
    **_WHO,
    **_TRIAL,
    "outcome": "done, skipped, or timeout where the time limit ended it. Ink from before a timeout is kept and scored.",
    "time_to_first_ink_ms": "From the prompt appearing to the first pen-down. Empty without ink, or if the trial was"
    " begun on another device.",
    "drawing_time_ms": "From the first pen-down to the last pen-up, undone strokes included. Empty without ink, or"
    " if it was drawn on two devices.",
    "trial_time_ms": "From the prompt appearing to leaving the trial. Empty if it was begun on another device.",
    "away_ms": "How long the trial was out of view: its page was closed or behind another, or the device slept. This is"
    " in none of the three times above, but a time limit runs on.",
    "strokes": "Strokes drawn, including gestures and those that were later undone or erased.",
    "strokes_kept": "Strokes in the sketch that was handed in.",
    "undos": "Presses of Undo.",
    "erasures": "Sweeps of the eraser, deletions on the card, and presses of Clear.",
    "corrections": "Changes to a graph's reading, made on its card: a name, weight, direction, trait or role.",
    "visits": "How often the trial was opened: more than once after Back. Time spent on other trials is in no column.",
    "shown_as": "The reading that was on screen when they left the trial. Empty if there was none, as without live"
    " feedback or without a network. A graph is given as its edges, and then any nodes that have none.",
    "shown_correct": "Whether shown_as was right, by the rule for `correct`.",
    "read_as": "How the ink that was handed in is read, with the participant's corrections, whether or not they saw it."
    " Empty for a symbol without a recogniser.",
    "correct": "Whether read_as is what the prompt asked for: its label in any letter case, or its whole graph, start"
    " and accepting states included. A slip of the participant's and one of the recogniser's both make it FALSE."
    " Empty where read_as is, so also for a trial that was skipped or timed out without ink.",
    "nodes_correct": "For a graph: whether the nodes have the prompt's names, and there are no others. Nodes that"
    " are left unnamed are read as A, B, C, in the order of drawing.",
    "edges_correct": "For a graph: whether the edges and their directions are the prompt's. A node with a wrong name"
    " may stand for one whose name is missing.",
    "weights_correct": "For a graph: whether those edges also have the prompt's weights or labels. Empty where neither"
    " graph has any.",
    "matrix_correct": "For a graph: whether the adjacency matrix is the prompt's, names and weights included.",
    "feedback": "Whether live feedback was on.",
    "recogniser": "The recogniser that was set for symbols.",
    "gestures": "Whether pen gestures were on. They exist only in graphs with live feedback.",
    "time_limit_s": "The time limit in seconds, if any.",
    "prompt_in_view": "FALSE where the prompt was hidden at the first ink.",
    "offline": "Whether the server was out of reach at some time during the trial.",
    "pointer": "What most strokes were drawn with: pen, touch or mouse.",
    "screen": "Width x height in CSS pixels @ pixel ratio.",
    "sampling_rate": "Points a second in the sketch.",
    "sketch": "The sketch's id, as in the ink files and the feature table.",
    "review": "The sketch's status: pending, accepted, relabelled or rejected. Rejected ones keep their row.",
}

EVENTS = {
    **_WHO,
    **{name: f"{meaning} Empty on a block's opening page." for name, meaning in _TRIAL.items()},
    "action": "shown: the page or trial appeared. stroke, erase, undo, redo and move: as named. text, role, reverse,"
    " traits and confirm: a correction on the card. reading: live feedback appeared or changed. prompt_hidden."
    " answer: an item was answered. away and returned: the page was out of view. offline and online."
    " next, skip, back and timeout: how it was left.",
    "time_ms": "Since the page or trial appeared, without time on others or out of view. A stroke's is its pen-down. In"
    " trials collected by Sketchsite 0.2.0 only strokes have times, which count from the first.",
    "elapsed_ms": "Since the participant's first page appeared. A change of device is a change of clock.",
    "duration_ms": "Of a stroke.",
    "detail": "A stroke's pointer, a typed correction, a role, a symbol's reading, or the name of the item answered.",
}

ANSWERS = {
    **_WHO,
    "item": "The item's name. sus_score and tlx_score are rows of their own, after their items.",
    "question": "Its wording, as this participant saw it.",
    "kind": "likert, choice, slider, number, text or score.",
    "answer": "As it was given, or empty if it was left out. Likert scales count from 1, at the left.",
    "value": "The answer again if it is a number, so that this column loads as numbers.",
}
