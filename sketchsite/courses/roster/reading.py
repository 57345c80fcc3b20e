"""Reads a list of students as it is typed, or as a spreadsheet, Moodle or Canvas saves it."""

import re
import unicodedata
from typing import NamedTuple

from sketchsite.courses.models.people import MAX_NAME
from sketchsite.courses.roster.cells import Line, RosterError, Table

MAX_STUDENTS = 2_000
HEADER_WITHIN = 30
HEADINGS = {
    "name": "name fullname studentname student students names displayname sortablename participant learner pupil",
    "first": "firstname firstnames first givenname givennames forename forenames vorname prenom nombre voornaam",
    "last": "lastname last surname familyname nachname familienname nom nomdefamille apellido apellidos achternaam",
    "number": "idnumber studentid studentnumber studentno sisuserid sisid matrikelnummer matriculationnumber numero "
    "rollnumber rollno registrationnumber id userid netid username identifier number",
    "email": "email emailaddress mail emailadresse studentemail courriel correo sisloginid loginid",
    "role": "role roles",
}
"""In lower case and without accents, spaces or signs. Of several columns for one thing, the first here is preferred."""
ID_HEADING = re.compile(r"(?i:\b(id|no|nr|number)\b|nummer|matri[ck])|[a-z]I[Dd]\b|#")
OTHER_NUMBER = re.compile(r"phone|mobile|tel|room|course|section|group", re.IGNORECASE)
NOT_STUDENTS = ("points possible", "student, test", "test student", "total", "totals", "average", "overall average")
STAFF = re.compile(r"teacher|instructor|lecturer|\bta\b|tutor|observer|designer|manager", re.IGNORECASE)
EMAIL = re.compile(r"<?(?:mailto:)?([^\s<>,;()]+@[^\s<>,;()]+)>?")
NUMBER = re.compile(r"\S*\d{3}\S*")
LIST_MARK = re.compile(r"^(\d{1,3}[.)]|[-*•])\s+")
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
ADD_A_HEADER = "Add a first line that names the columns, such as “name, id, email”."


class Person(NamedTuple):
    line: int
    name: str
    number: str = ""
    email: str = ""
    canvas_id: str = ""


class Roster(NamedTuple):
    """`skipped` has the lines that hold text and no student."""

    people: list[Person]
    skipped: list[Line]


def read_roster(tables: list[Table]) -> Roster:
    """From the ways in which its text can be cut into cells, the likeliest first. Raises RosterError.

    >>> from sketchsite.courses.roster.cells import tables_of_text
    >>> read_roster(tables_of_text("Graphs 101\\nSurname;First name;ID\\nNoether;Emmy;0042")).people
    [Person(line=3, name='Emmy Noether', number='0042', email='', canvas_id='')]
    """
    headers = [
        (len(columns), table, index, columns)
        for table in tables
        for index, line in enumerate(table.lines[:HEADER_WITHIN])
        if (columns := _columns(line.cells)).keys() & {"name", "first", "last"} and not _has_an_address(line)
    ]
    if headers:
        _, table, index, columns = max(headers, key=lambda header: header[0])
        roster = _under_header(table.lines[index], table.lines[index + 1 :], columns)
    else:
        roster = _without_header(tables[0]) if tables else Roster([], [])
    if not roster.people:
        raise RosterError("It holds no students.")
    if len(roster.people) > MAX_STUDENTS:
        raise RosterError(f"A course holds {MAX_STUDENTS:,} students.")
    return roster._replace(people=_checked(roster.people))


def _has_an_address(line: Line) -> bool:
    """Or an ID in its first cells. Then it is no header, though it may have a cell that says Student."""
    return any(EMAIL.fullmatch(cell) for cell in line.cells) or any(cell.isdigit() for cell in line.cells[:2])


def _plain(heading: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", heading).casefold())


def _columns(cells: list[str]) -> dict[str, list[int]]:
    plain = list(map(_plain, cells))
    found = {field: [plain.index(h) for h in names.split() if h in plain] for field, names in HEADINGS.items()}
    if "sisuserid" in plain or "sisloginid" in plain:
        found["canvas_id"] = [plain.index("id")] if "id" in plain else []
    return {field: indices for field, indices in found.items() if indices}


def _under_header(header: Line, lines: list[Line], columns: dict[str, list[int]]) -> Roster:
    roster, lines = Roster([], []), [line for line in lines if line.cells != header.cells]
    # Moodle leaves its ID number empty where a school has none. Rows must not each take theirs from another column.
    chosen = {
        field: next((at for at in indices if any(line.cell(at) for line in lines)), indices[0])
        for field, indices in columns.items()
    }
    chosen = _by_their_values(header, lines, set(chosen.values())) | chosen
    for line in lines:
        value = {field: line.cell(index) for field, index in chosen.items()}
        first, last, whole = (value.get(field, "") for field in ("first", "last", "name"))
        if len(header.cells) == 1:
            whole = whole and ", ".join(filter(None, line.cells))
        elif any(line.cells[len(header.cells) :]):
            raise RosterError(f"Line {line.number} has more cells than the header. Put a name with a comma in quotes.")
        if "name" in value and ("first" in value) != ("last" in value):  # "Name" is then the other half.
            whole = whole if (first or last) in whole.split() else f"{first or whole} {last or whole}"
        name = " ".join((whole or f"{first} {last}").split())
        number, email = value.get("number", "") or value.get("canvas_id", ""), value.get("email", "")
        is_remark = len(chosen) > 1 and len(line.cells) == 1 and (not name or name.startswith("#"))
        is_staff = STAFF.search(role := value.get("role", "")) and "student" not in role.casefold()
        if is_remark or is_staff or not (name or number or email) or _is_no_student(name or line.cell(0)):
            roster.skipped.append(line)
        elif not name:
            raise RosterError(f"Line {line.number} has no name.")
        else:
            roster.people.append(Person(line.number, name, number, email, value.get("canvas_id", "")))
    return roster


def _by_their_values(header: Line, lines: list[Line], taken: set[int]) -> dict[str, int]:
    """The columns of addresses and of IDs, under a school's own headings, such as "Campus mail" and "University ID"."""
    found: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        values = [value for line in lines if (value := line.cell(index))]
        if index in taken or not values or len(set(values)) < len(values):
            continue
        if all(map(EMAIL.fullmatch, values)):
            found.setdefault("email", index)
        elif ID_HEADING.search(heading) and not OTHER_NUMBER.search(heading) and all(map(NUMBER.fullmatch, values)):
            found.setdefault("number", index)
    return found


def _is_no_student(name: str) -> bool:
    return name.casefold().rstrip(":") in NOT_STUDENTS


def _without_header(table: Table) -> Roster:
    """An address has an @, an ID is a number or has three digits in a row, and the rest is the name."""
    people = [_person(line, table.separator) for line in table.lines]
    known = [person for person in people if person.number or person.email]
    # Among people with an ID or an address, a first line with neither is a title, or a header in another language.
    start = people.index(known[0]) if 2 * len(known) > len(people) else 0
    kept = [person for person in people[start:] if not _is_no_student(person.name) and not person.name.startswith("#")]
    if nameless := next((person for person in kept if not person.name and not person.email), None):
        raise RosterError(f"Line {nameless.line} has no name.")
    lines = {person.line for person in kept}
    named = [person._replace(name=person.name or person.email) for person in kept]
    return Roster(named, [line for line in table.lines if line.number not in lines])


def _person(line: Line, separator: str) -> Person:
    emails = [found for cell in line.cells for found in EMAIL.findall(cell)]
    cells = [LIST_MARK.sub("", EMAIL.sub("", cell)).replace("()", "").strip() for cell in line.cells]
    numbers = [n.strip("(),") for cell in cells for n in ([cell] if cell.isdigit() else NUMBER.findall(cell))]
    names = [name for cell in cells if not cell.isdigit() and (name := NUMBER.sub("", cell).strip(' ,"-–'))]
    names = [name for name in names if name.casefold() != "student"] or names
    if len(emails) > 1 or len(names) > 2:
        raise RosterError(f"Line {line.number} has more than one student's name, ID and address. {ADD_A_HEADER}")
    name = (", " if separator == "," else " ").join(names)
    return Person(line.number, " ".join(name.split()), max(numbers, key=len, default=""), "".join(emails))


def _checked(people: list[Person]) -> list[Person]:
    """Without lines that repeat an earlier one."""
    seen: dict[str, Person] = {}
    for person in people:
        if max(map(len, person[1:])) > MAX_NAME:
            raise RosterError(f"Line {person.line}: a name, ID or address may have at most {MAX_NAME} characters.")
        if ROUNDED.fullmatch(person.number):
            raise RosterError(
                f"Line {person.line}: the spreadsheet has rounded the ID to {person.number}. Format its column as text."
            )
        earlier = seen.setdefault((person.number or person.email or person.name).casefold(), person)
        if earlier.line != person.line and not (person.number or person.email):
            raise RosterError(f"Lines {earlier.line} and {person.line} both name {person.name}. Give each an ID.")
        if earlier.name.casefold() != person.name.casefold():
            shared = person.number or person.email
            raise RosterError(f"Lines {earlier.line} and {person.line} give {shared} to two different names.")
    return list(seen.values())
