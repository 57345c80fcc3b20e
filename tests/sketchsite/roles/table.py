"""Who may use each address. The tests fail for an address that is missing here."""

from tests.sketchsite.roles.world import ROLES

ALL, NOBODY = set(ROLES), set()
OWNER, VIEWER, PARTICIPANT, TEACHER, ADMIN = {"owner"}, {"viewer"}, {"participant"}, {"teacher"}, {"administrator"}
STUDENTS = {"student", "classmate"}
CLASS = STUDENTS | TEACHER
MANAGERS = {"researcher"} | ADMIN
TEAM = {"reviewer"} | MANAGERS
RESEARCHERS = {"other-researcher"} | MANAGERS
STAFF = RESEARCHERS | TEAM


def under(prefix, roles, get="", post=""):
    """Addresses separated by spaces, where . is the prefix itself. Each gets a method that it takes."""
    methods = {"get": get, "post": post}
    return {
        prefix + ("" if end == "." else end): (method, roles) for method in methods for end in methods[method].split()
    }


def model(name, see_list, see, add=NOBODY, delete=NOBODY):
    row = f"admin/{name}/<path:object_id>/"
    return {
        **under(f"admin/{name}/", see_list, get="."),
        **under(f"admin/{name}/", add, get="add/"),
        **under(row, see, get="change/ history/"),
        **under(row, delete, get="delete/"),
        **under(row, STAFF, get="."),  # only redirects to change/
    }


BOARD, LESSON, VOCABULARY = "boards/<uuid:board_id>/", "classes/<uuid:lesson_id>/", "vocabularies/<uuid:vocabulary_id>/"
COURSE, EXERCISE, LINK = "courses/<slug:course>/", "library/<uuid:exercise_id>/", "learn/<slug:token>/"
STUDY, REVIEW = "admin/studies/study/<int:study_id>/", "admin/studies/drawing/study/<int:study_id>/"
API = "api/recognize/"
"""It reads no cookie, so it is the one address that other sites may post to."""

PAGES = {
    **under("", ALL, get=". health/ sign-in/ admin/login/", post="sign-out/ reset/ reset/finish/"),
    **under("", STAFF | TEACHER | {"other-teacher"}, get="password/ boards/adopt/"),
    **under("", NOBODY, get="setup/<slug:token>/"),
    # Boards
    **under("", ALL, get="boards/ handwriting/", post="open/ options/ handwriting/add/ handwriting/clear/"),
    **under(BOARD, OWNER, get=". run/ export/ pages/", post="rename/ delete/ share/ duplicate/"),
    **under("recover/<slug:token>/", OWNER, get="."),
    **under("view/<slug:token>/", VIEWER, get=". run/ export/"),
    **under("view/<slug:token>/<uuid:page_id>/", VIEWER, get=". run/ export/ pages/"),
    # Symbols
    **under("", ALL, get="symbols/ vocabularies/ vocabularies/example/", post="vocabularies/teach/"),
    **under("symbols/<slug:slug>/", OWNER, get=". guide/"),
    **under(VOCABULARY, OWNER, get=". export/ files/<int:file_id>/", post="rename/ delete/ forget/"),
    # Classes
    **under("join/", ALL, get=". <slug:code>/"),
    **under("classes/", TEACHER | ADMIN | {"other-teacher"}, get="."),
    **under(LESSON, TEACHER, get=". prepare/ wall/ student/ projector/ results/ results.csv"),
    **under(LESSON + "results/<int:task_id>/<int:seat_id>/", TEACHER, get="."),
    **under(LESSON, TEACHER, post="show/ hand-out/ end-exercise/ end-discussion/ project/ remove/"),
    **under(LESSON, TEACHER, post="readmit/ grade/ code/ close/ delete/"),
    **under(LESSON, STUDENTS, get="follow/ work/", post="copy/ handout/ leave/ marks/ answer/"),
    **under(LESSON + "sketches/<uuid:sketch_id>/", CLASS, get="run/ export/"),
    **under(LESSON + "sketches/<uuid:sketch_id>/", TEACHER, get="pages/"),
    # Courses
    **under("", TEACHER | ADMIN | {"other-teacher"}, get="courses/ library/"),
    **under(COURSE, TEACHER, get=". classes/ settings/ gradebook/ gradebook.csv", post="teachers/ copy/ delete/"),
    **under(COURSE + "roster/", TEACHER, get=". cards/ links.csv"),
    **under(COURSE + "roster/<int:student_id>/", TEACHER, get=".", post="relink/ delete/"),
    **under(COURSE + "sets/", TEACHER, post="new/ import/"),
    **under(COURSE + "sets/<int:set_id>/", TEACHER, get=". export/ grades/", post="add/ arrange/ extend/ delete/"),
    **under(COURSE + "answers/<int:problem_id>/", TEACHER, get=". <int:student_id>/"),
    **under(EXERCISE, TEACHER, get=". run/ export/ preview/", post="save/ preview/hand-in/ live/ delete/"),
    **under(LINK, {"student"}, get=".", post="join/<uuid:lesson_id>/"),
    **under(LINK + "<int:problem_id>/", {"student"}, get=".", post="marks/ hand-in/"),
    # Studies
    **under("take/", ALL, get="."),
    **under("study/<slug:token>/", PARTICIPANT, get="."),
    **under("take/<slug:secret>/", PARTICIPANT, get=". withdraw/ picture/<int:prompt_id>/", post="step/ leave/"),
    **under("study/<int:study_id>/", MANAGERS, get="preview/"),
    **under(STUDY, MANAGERS, get="links/ invitations/ prompts/ import/ export/", post="open/ close/ relink/"),
    **under(STUDY, MANAGERS, get="downloads/ downloads/<int:download_id>/", post="results/"),
    **under(STUDY, MANAGERS, get="design/ design/file/ conditions/new/", post="design/arrange/"),
    **under(STUDY, MANAGERS, get="blocks/new/<slug:what>/ blocks/<int:block_id>/ conditions/<int:condition_id>/"),
    **under("admin/studies/study/", RESEARCHERS, get="from-design/"),
    **under("admin/studies/prompt/<int:prompt_id>/", TEAM, get="picture/"),
    **model("studies/study", STAFF, TEAM, add=RESEARCHERS, delete=MANAGERS),
    **model("studies/prompt", STAFF, TEAM, add=RESEARCHERS, delete=MANAGERS),
    **model("studies/participant", RESEARCHERS, MANAGERS, delete=MANAGERS),
    # Review
    **under(REVIEW, TEAM, get="dashboard/ queue/ queue/next/ training/ training/jobs/ versions/<int:number>/"),
    **under(REVIEW, TEAM, post="queue/decide/ queue/undo/ queue/rank/"),
    **under(REVIEW, MANAGERS, post="training/start/ training/jobs/<int:job_id>/retry/ versions/<int:number>/activate/"),
    **under(REVIEW, TEAM, get="agreement/ disagreements/ disagreements/next/ diagrams/"),
    **under(REVIEW, TEAM, post="disagreements/decide/ disagreements/undo/"),
    **under(REVIEW + "blind/", TEAM, get=". next/", post="decide/ undo/"),
    **under(REVIEW, MANAGERS, get="agreement/labels.csv versions/<int:number>/download/"),
    **under(REVIEW, MANAGERS, post="agreement/round/ agreement/apply/"),
    **under(REVIEW + "sketch/<int:drawing_id>/", TEAM, get="groups/ groups/proposal/ graph/"),
    **under(REVIEW + "sketch/<int:drawing_id>/", TEAM, post="groups/save/ graph/mark/"),
    **under("admin/review/token/", RESEARCHERS, get="."),
    **under("admin/review/token/<int:token_id>/", MANAGERS, post="revoke/"),
    **under("admin/corrections/", ADMIN, get="."),
    **under(API, {"researcher"}, post="."),  # who holds the token
    API.rstrip("/"): ("post", {"researcher"}),
    **model("studies/drawing", STAFF, TEAM, delete=MANAGERS),
    **under("admin/studies/drawing/<path:object_id>/", STAFF, get="history/"),  # only redirects to change/
    **model("review/change", STAFF, TEAM),
    **model("trained/recogniser", RESEARCHERS, MANAGERS, delete=ADMIN),
    # The rest of the admin panel
    **under("admin/", STAFF, get=". password_change/ password_change/done/ jsi18n/", post="logout/"),
    **under("admin/", NOBODY, get="autocomplete/ <url>"),
    **under("admin/", STAFF, get="r/<path:content_type_id>/<path:object_id>/ <app_label>/"),
    **under("admin/auth/user/<id>/", ADMIN, get="password/"),
    **model("auth/user", ADMIN, ADMIN, add=ADMIN, delete=ADMIN),
    **model("auth/group", ADMIN, ADMIN, add=ADMIN, delete=ADMIN),
    **model("boards/board", ADMIN, ADMIN),
    **model("recognition/sketch", ADMIN, ADMIN, delete=ADMIN),
    **model("recognition/storedevent", ADMIN, ADMIN),
}

DRAW, WATCH = {"ping", "points", "event", "read"}, {"ping"}


def sockets(world):
    """Each route, what is filled into it, and the messages that each role may send. Other roles may not connect."""
    in_class, canvas = f"ws/{LESSON}sketches/<uuid:sketch_id>/", "ws/symbols/<slug:slug>/<uuid:sketch_id>/"
    students_board = world.student.board_id
    return [
        (f"ws/{BOARD}", {}, {"owner": DRAW}),
        (f"ws/{BOARD}", {"board_id": students_board}, {"student": DRAW}),
        (f"ws/{BOARD}", {"board_id": world.lesson.sketch_id}, {}),
        ("ws/view/<slug:token>/", {}, {"viewer": WATCH}),
        ("ws/view/<slug:token>/<uuid:page_id>/", {}, {"viewer": WATCH}),
        (canvas, {"sketch_id": world.canvas}, {"owner": DRAW}),
        (canvas, {"slug": "shapes", "sketch_id": students_board}, {}),
        ("ws/take/<slug:secret>/<int:position>/", {}, {"participant": DRAW}),
        ("ws/review/<uuid:sketch_id>/", {"sketch_id": world.graph_copy}, dict.fromkeys(TEAM, DRAW - {"event"})),
        ("ws/review/<uuid:sketch_id>/", {"sketch_id": world.board.pk}, {}),
        (f"ws/{LESSON}", {}, dict.fromkeys(CLASS, WATCH)),
        (f"ws/{LESSON}waiting/", {}, dict.fromkeys(CLASS, WATCH)),
        (f"ws/{LESSON}wall/", {}, {"teacher": {"ping", "look"}}),
        (f"ws/{EXERCISE}", {}, {"teacher": DRAW}),
        (f"ws/{EXERCISE}preview/", {}, {"teacher": DRAW}),
        (f"ws/{LINK}<int:problem_id>/", {}, {"student": DRAW}),
        (f"ws/{LINK}<int:problem_id>/", {"problem_id": world.marked.pk}, {"student": WATCH}),
        (in_class, {}, {"teacher": DRAW, "student": WATCH, "classmate": WATCH}),
        (in_class, {"sketch_id": students_board}, {"teacher": WATCH}),
        (in_class, {"sketch_id": world.board.pk}, {}),
    ]
