import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from sketchsite.courses.roster.cells import RosterError, tables_of_file, tables_of_text
from sketchsite.courses.roster.reading import read_roster

PEOPLE = [("Zoë Müller", "0042", "z@x.edu"), ("Bo Li", "1043", "b@x.edu")]
SAME = {
    "plain": "name,id,email\nZoë Müller,0042,z@x.edu\nBo Li,1043,b@x.edu\n",
    "titled": "sep=;\r\nGraphs, autumn;;\r\n;;\r\nE-Mail;NAME ;Student ID\r\n"
    'z@x.edu;Zoë Müller;="0042"\r\n\r\nb@x.edu;Bo Li;1043.0\r\nTotal;;',
    "moodle": '"First name","Last name","ID number",Institution,"Email address"\n'
    "Zoë,Müller,0042,,z@x.edu\nBo,Li,1043,,b@x.edu",
    "german": "Name;Vorname;Matrikelnummer;E-Mail\nMüller;Zoë;0042;z@x.edu\nLi;Bo;1043;b@x.edu",
    "cells": "1\tZoë\tMüller\t0042\tz@x.edu\n2\tBo\tLi\t1043\tb@x.edu",
    "typed": "My class\n1. Zoë Müller (0042) <z@x.edu>\n2. Bo Li 1043 b@x.edu",
    "roles": "Zoë Müller;0042;z@x.edu;Student\nBo Li;1 043;b@x.edu;Student",
    "own headings": "No.,Name,Phone no.,Student ID No.,Campus mail\n1,Zoë Müller,555123,0042,z@x.edu\n"
    "2,Bo Li,555124,1043,b@x.edu",
    "markdown": "| name | id | email |\n|---|---|---|\n| Zoë Müller | 0042 | z@x.edu |\n| Bo Li | 1043 | b@x.edu |",
}
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (9)
,,,,,Manual Posting
    Points Possible,,,,,10
"Li, Bo",77,1043,b@x.edu,A,9
"Student, Test",99,,abc123,A,
"""


def people(text):
    return [person[1:4] for person in read_roster(tables_of_text(text)).people]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_it_gives_the_same_people(form, encoding):
    assert [each[1:4] for each in read_roster(tables_of_file(SAME[form].encode(encoding))).people] == PEOPLE


def test_a_workbook_is_read_from_the_sheet_that_has_the_names():
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [[], [None, "Name", "ID", "Email"], [None, *PEOPLE[0]], [None, "Bo Li", 1043, "b@x.edu"]]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    assert [each[1:4] for each in read_roster(tables_of_file(file.getvalue())).people] == PEOPLE
    with pytest.raises(RosterError, match="no Excel workbook"):
        tables_of_file(file.getvalue()[:200])


def test_canvas_rows_that_are_no_students_are_left_out():
    assert [each[1:] for each in read_roster(tables_of_text(CANVAS)).people] == [("Li, Bo", "1043", "b@x.edu", "77")]


def test_a_placeholder_is_no_id():
    assert people("name,id\nAda,#N/A\nBo,#N/A\nCy,-") == [(name, "", "") for name in ("Ada", "Bo", "Cy")]


def test_the_recipients_of_an_email_are_a_roster():
    assert people('Bo Li <b@x.edu>; "Ng, Al" <a@x.edu>') == [("Bo Li", "", "b@x.edu"), ("Ng, Al", "", "a@x.edu")]


def test_names_alone_will_do():
    assert (
        people("Li, Bo\nO'Neil, Pat\n")
        == people("Name\nLi, Bo\nO'Neil, Pat")
        == [("Li, Bo", "", ""), ("O'Neil, Pat", "", "")]
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no students"),
        ("Bo Li\nBo Li", "Lines 1 and 2 both name"),
        ("name,id\nBo,7\nAda,7", "two different names"),
        ("name,id\nLi, Bo,7", "Line 2 has more cells"),
        ("name,id\n,7", "Line 2 has no name"),
        ("name,id\nBo,1.23E+11", "rounded the ID"),
        ('name,id\n"Bo,1\nAda,2\nCy,3\n', "not closed"),
        ("Bo;Li;Group A", "names the columns"),
    ],
)
def test_what_is_not_clear_is_refused_with_its_cause(text, cause):
    with pytest.raises(RosterError, match=cause):
        people(text)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(["name", "id", "Bo", "a@b", "123", "\0", *',;\t\n\r"| ']), max_size=14).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        found = people(text)
    except RosterError:
        return
    assert all(name and "\0" not in name for name, _, _ in found)


def test_a_newer_list_adds_and_corrects_and_keeps_every_link(teacher, course):
    def paste(text):
        return teacher.post("/courses/graphs/roster/", {"text": text}, follow=True).text

    paste("Bo Li\nZoe Müller")
    before = set(course.students.values_list("token", flat=True))
    assert "Added 1 student. 2 were on the roster already" in paste("Bo Li,1043\nZoe Müller,0042\nBo Li Jr,1044")
    paste(SAME["plain"])
    assert (
        list(course.students.filter(token__in=before).order_by("number").values_list("name", "number", "email"))
        == PEOPLE
    )
    assert "1 was on the roster already" in paste("name,id,email\nZ. Noether,0042,z@x.edu")
    refused = paste("name,id\nNew One,5\nAda Other,1043")
    assert ("is the ID of Bo Li" in refused, "Ada Other,1043</textarea>" in refused, course.students.count()) == (
        True,
        True,
        3,
    )


def test_each_student_has_a_card_and_a_line_for_a_mail_merge(teacher, ada, bo):
    for page in ("cards/", "links.csv"):
        text = teacher.get(f"/courses/graphs/roster/{page}").text
        assert all(f"http://testserver{each.link}" in text for each in (ada, bo))
