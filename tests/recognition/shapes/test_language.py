import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.shapes.descriptions.vocabulary import DescriptionError
from recognition.shapes.language import MAX_BYTES, load_vocabulary

TEE = """<shapeDefinition name="tee">
<componentList>
<component name="bar" type="Line"/>
<component name="stem" type="Line"/>
</componentList>
<constraintList>
<constraint name="Bisects" thresholdMultiplier="1.5">
<param component="stem" referencePoint="End1"/>
<param component="bar"/>
</constraint>
</constraintList>
</shapeDefinition>"""


def user(name, *types):
    components = "".join(f'<component name="c{i}" type="{kind}"/>' for i, kind in enumerate(types))
    xml = f'<shapeDefinition name="{name}"><componentList>{components}</componentList></shapeDefinition>'
    return f"{name}.xml", xml.encode()


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"bar" type="Line"', '"bar" type="Lien"', 3, "no type 'Lien'; did you mean 'Line'?"),
        ('name="stem"', 'name="Bar"', 4, "used twice"),
        ('name="stem" type="Line"', 'name="stem"', 4, "needs a type"),
        ('name="stem" type="Line"', 'name="stem" type="Text" value="a+b"', 4, "only the letters"),
        ("Bisects", "Bisect", 7, "did you mean 'Bisects'?"),
        ("Bisects", "Vertical", 7, "takes 1 <param>, not 2"),
        ("1.5", "1,5", 7, "like 1.5"),
        ("1.5", "nan", 7, "from 0.01 to 100"),
        ("End1", "End3", 8, "no reference point 'stem.End3'"),
        ("referencePoint", "refPoint", 8, "did you mean 'referencePoint'?"),
        ('<param component="bar"/>', '<param component="bra"/>', 9, "no component 'bra'"),
        ('<param component="bar"/>', '<parm component="bar"/>', 9, "<parm> does not belong here"),
        ('<param component="bar"/>', '<param component="bar.End1"/>', 9, 'component="bar" referencePoint="End1"'),
        ('"bar" type="Line"', '"bar" type="Oval"', 3, "choose from Line, Arc,"),
        ("</shapeDefinition>", "</shapeDefinition>\n<shapeDefinition/>", 13, "in one <vocabulary>"),
        ("</constraint>", "", 11, "not well formed"),
        ('name="tee"', 'name="Circle"', 1, "is a primitive"),
        ("shapeDefinition", "sketch", 1, "expected a <shapeDefinition>"),
        ('"bar" type="Line"', '"bar" type="tee"', 1, "cannot use itself"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(old, new, line, cause):
    with pytest.raises(DescriptionError) as caught:
        load_vocabulary([user("other", "Line"), ("tee.xml", TEE.replace(old, new).encode())])
    assert str(caught.value).startswith(f"tee.xml, line {line}: ")
    assert cause in caught.value.cause


@pytest.mark.parametrize(
    "data", [TEE.lower().encode(), TEE.encode("utf-16"), TEE.replace("\n", "\r\n\r\n").encode("utf-8-sig")]
)
def test_case_encoding_and_line_ends_do_not_matter(data):
    (tee,) = load_vocabulary([("tee.xml", data)]).descriptions
    assert [(each.rule.name, each.multiplier) for each in tee.constraints] == [("Bisects", 1.5)]


def test_blank_lines_above_the_declaration_still_count_as_lines():
    with pytest.raises(DescriptionError, match="line 6: there is no type"):
        load_vocabulary([("tee.xml", f'\n\n<?xml version="1.0"?>\n{TEE}'.replace("Line", "Lien").encode())])


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('"stem" referencePoint="End1"', '"bar"', "line 7: Bisects compares 'bar' with itself"),
        ("<componentList>", '<isAList><isA name="Letter"/></isAList><componentList>', "line 2: <isA> is empty"),
        ('"bar" type="Line"', f'"bar" type="Text" value="{"A" * 99}"', "line 3: a Text of more than 40"),
    ],
)
def test_what_cannot_have_been_meant_loads_with_a_warning(old, new, warning):
    (found,) = load_vocabulary([("tee.xml", TEE.replace(old, new).encode())]).warnings
    assert warning in found


def test_a_description_may_use_one_from_a_later_file():
    vocabulary = load_vocabulary([user("pair", "tee", "tee"), ("tee.xml", TEE.encode())])
    assert [each.name for each in vocabulary.descriptions] == ["tee", "pair"]


def test_a_name_used_twice_names_both_places():
    with pytest.raises(DescriptionError, match=r"b\.xml, line 1: 'tee' is already at a\.xml, line 1"):
        load_vocabulary([("a.xml", TEE.encode()), ("b.xml", TEE.encode())])


def test_nesting_cannot_multiply_without_limit():
    files = [user("n0", "Line"), *(user(f"n{i + 1}", f"n{i}", f"n{i}") for i in range(40))]
    with pytest.raises(DescriptionError, match=r"n9\.xml.*more than 256 primitives"):
        load_vocabulary(files)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([], "no files"),
        ([("big.xml", b" " * (MAX_BYTES + 1))], "at most 4 MB"),
        ([("a.xml", b'<!DOCTYPE a [<!ENTITY b "c">]>' + TEE.encode())], "entities"),
    ],
)
def test_unusable_uploads_are_refused(files, cause):
    with pytest.raises(DescriptionError, match=cause):
        load_vocabulary(files)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, len(TEE)), st.integers(0, 30), st.text('<>/"= aZ1{}', max_size=4))
def test_a_damaged_file_loads_or_is_reported(start, size, junk):
    try:
        found = load_vocabulary([("tee.xml", (TEE[:start] + junk + TEE[start + size :]).encode())]).descriptions
    except DescriptionError as error:
        found = [error.file == "tee.xml"]
    assert [bool(each) for each in found] == [True]


def with_point(kind, point):
    param = f'<param component="a" referencePoint="{point}" /><param component="b" />'
    return f"""<shapeDefinition name="Sign">
      <componentList><component name="a" type="{kind}" /><component name="b" type="Line" /></componentList>
      <constraintList><constraint name="Near">{param}</constraint></constraintList>
    </shapeDefinition>""".encode()


@pytest.mark.parametrize(
    ("kind", "point", "cause"),
    [
        ("Circle", "Head", "only an Arrow has it"),
        ("Line", "tail", "only an Arrow has it"),
        ("Circle", "End1", "a circle has no ends"),
        ("Dash_Rectangle", "LeftMostEnd", "a dashed rectangle has no ends"),
    ],
)
def test_a_point_that_the_figure_does_not_have_is_refused(kind, point, cause):
    with pytest.raises(DescriptionError, match=rf"sign.xml, line 3: there is no reference point 'a.{point}'.*{cause}"):
        load_vocabulary([("sign.xml", with_point(kind, point))])


@pytest.mark.parametrize(("kind", "point"), [("Arrow", "Head"), ("Arc", "End2"), ("Circle", "TopCenter")])
def test_a_point_that_the_figure_has_is_taken(kind, point):
    (description,) = load_vocabulary([("sign.xml", with_point(kind, point))]).descriptions
    assert description.constraints[0].params[0].reference == point.lower()


def test_a_stored_file_with_such_a_point_opens_as_it_did_and_says_so():
    (warning,) = load_vocabulary([("sign.xml", with_point("Circle", "Head"))], is_stored=True).warnings
    assert warning.startswith("sign.xml, line 3: there is no reference point 'a.Head'")
