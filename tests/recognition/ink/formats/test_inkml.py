import numpy as np
import pytest

from recognition.ink.files import InkFileError, read_upload

GROUP = '<traceGroup xml:id="g"><trace xml:id="a">1 1, 2 2, 3 3</trace><trace>4 4, 5 5</trace></traceGroup>'


def read(body):
    (sample,) = read_upload("a.inkml", f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>'.encode())
    return sample


def strokes(body):
    return [stroke.tolist() for stroke in read(body).strokes]


def context(name, **channels):
    """Each channel is its units and its resolution."""
    declared = "".join(f'<channel name="{key}" units="{units}"/>' for key, (units, _) in channels.items())
    properties = "".join(
        f'<channelProperty channel="{key}" name="resolution" value="{value}" units="1/{units}"/>'
        for key, (units, value) in channels.items()
    )
    source = f"<traceFormat>{declared}</traceFormat><channelProperties>{properties}</channelProperties>"
    return f'<definitions><context xml:id="{name}"><inkSource>{source}</inkSource></context></definitions>'


def labelled(view):
    return f'<traceGroup><annotation type="truth">box</annotation>{view}</traceGroup>'


def test_unequal_resolutions_keep_a_square_square():
    (stroke,) = strokes(context("c", X=("cm", 300), Y=("cm", 400)) + '<trace contextRef="#c">300 400</trace>')
    assert stroke[0] == pytest.approx([300, 300])


def test_two_devices_draw_at_one_scale():
    contexts = context("pen", X=("cm", 1000), Y=("cm", 1000)) + context("mouse", X=("in", 96), Y=("in", 96))
    found = read(contexts + '<trace contextRef="#pen">2540 7</trace><trace contextRef="#mouse">96 48</trace>').strokes
    assert (found[0].tolist(), found[1][0]) == ([[2540, 7]], pytest.approx([2540, 1270]))


def test_resolution_scales_time_and_tilt_and_leaves_pressure():
    declared = context("c", X=("cm", 1), Y=("cm", 1), T=("s", 100), F=("dev", 0), OTx=("deg", 100), OTy=("rad", 10))
    (stroke,) = strokes(declared + '<trace contextRef="#c" timeOffset="500">1 2 3 255 2500 -5</trace>')
    assert stroke[0] == pytest.approx([1, 2, 530, 255, 25, np.degrees(-0.5)])


def test_a_trace_without_a_context_has_the_default_channels():
    declared = context("c", T=("ms", 1), X=("cm", 1), Y=("cm", 1))
    assert strokes(declared + '<trace>10 20</trace><trace contextRef="#c">5 3 4</trace>') == [[[10, 20]], [[3, 4, 5]]]
    assert strokes(declared + "<trace>5 3 4</trace>") == [[[3, 4, 5]]]


@pytest.mark.parametrize(
    ("view", "group"),
    [
        ('<traceView traceDataRef="#g"/>', {"strokes": [0, 1]}),
        ('<traceView><traceView traceDataRef="#a"/></traceView>', {"strokes": [0]}),
        ('<traceView traceDataRef="#g" from="2"/>', {"strokes": [1]}),
        ('<traceView traceDataRef="#a" from="2" to="3"/>', {"strokes": [0], "spans": [[1, 3]]}),
        ('<traceView traceDataRef="#g" from="1:3" to="2:1"/>', {"strokes": [0, 1], "spans": [[2, 3], [0, 1]]}),
    ],
)
def test_a_view_labels_the_ink_that_it_selects(view, group):
    assert read(f"{GROUP}<trace>9 9</trace>{labelled(view)}").extra["groups"] == [{"label": "box", **group}]


def test_a_defined_trace_is_ink_only_where_it_is_shown():
    body = '<definitions><trace xml:id="a">1 1</trace><trace>2 2</trace></definitions><traceView traceDataRef="#a"/>'
    assert strokes(body) == [[[1, 1]]]


def test_a_continued_trace_is_one_stroke():
    body = """<trace xml:id="a" continuation="begin">0 0, '1 '2</trace>"""
    body += '<trace continuation="end" priorRef="#a">1 2</trace>'
    assert strokes(body) == [[[0, 0], [1, 2], [2, 4]]]


def test_a_canvas_transform_moves_the_ink():
    transform = '<canvasTransform><mapping type="affine"><affine>0 -1 10, 1 0 0,</affine></mapping></canvasTransform>'
    assert strokes(f"<trace>1 2</trace><context>{transform}</context><trace>1 2</trace>") == [[[1, 2]], [[8, 1]]]


@pytest.mark.parametrize(
    ("view", "cause"),
    [('<traceView xml:id="v" traceDataRef="#v"/>', "circle"), ('<traceView traceDataRef="#a" to="0"/>', "from 1")],
)
def test_a_broken_view_is_refused(view, cause):
    with pytest.raises(InkFileError, match=cause):
        read(GROUP + labelled(view))
