import pytest

from recognition.ink.files import InkFileError, read_samples

UNLABELLED = "<ink><trace>1 2</trace></ink>"
LABELLED = '<ink><annotation type="truth">own</annotation><trace>1 2</trace></ink>'


@pytest.fixture
def folder(tmp_path):
    for name, text in (("cat/1.inkml", UNLABELLED), ("dog/1.inkml", UNLABELLED), ("dog/2.inkml", LABELLED)):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def labels(*paths):
    return [sample.label for sample in read_samples(paths)]


def test_a_folder_labels_the_files_that_have_no_label(folder):
    assert labels(folder) == ["cat", "dog", "own"]


def test_files_named_in_several_folders_take_their_folders_names(folder):
    assert labels(folder / "cat/1.inkml", folder / "dog/1.inkml") == ["cat", "dog"]


def test_one_file_is_not_labelled_by_where_it_happens_to_lie(folder):
    assert labels(folder / "cat/1.inkml") == [None]


@pytest.mark.parametrize(
    "text",
    [
        "file,label\ncat/1.inkml,é\n2.inkml,b\n",
        "\ufeffFile name;Class\r\n.\\CAT\\1.INKML ; é\r\n;\r\n\r\ndog/2;b\r\n",
        "My study, spring\n\nlabel\tnotes\tpath\né\t\tcat/1.inkml\nb\tslow\tdog/2.inkml\n",
        'cat/1.inkml,"é"\n2.inkml, "b"\n',
    ],
)
def test_a_table_comes_first_however_it_was_typed(folder, text):
    (folder / "labels.csv").write_bytes(text.encode())
    assert labels(folder) == ["é", None, "b"]


def test_a_table_among_the_paths_gives_labels_and_writers(folder):
    (folder / "key.csv").write_text("file,writer,label\n2.inkml,007,b\n")
    (sample,) = read_samples([folder / "dog/2.inkml", folder / "key.csv"])
    assert (sample.label, sample.writer) == ("b", "007")


def test_a_table_of_writers_leaves_the_labels_to_the_folders(folder):
    (folder / "labels.csv").write_text("file,writer\ncat/1.inkml,w\n")
    sample = next(read_samples([folder]))
    assert (sample.label, sample.writer) == ("cat", "w")


def test_a_file_that_its_folders_table_omits_has_no_label(folder):
    (folder / "dog/labels.csv").write_text("file,label\n2.inkml,b\n")
    assert labels(folder) == ["cat", None, "b"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"file,size\n2.inkml,9\n", "needs a header"),
        (b"file,label\n", "gives no label"),
        (b"file,label\n2.inkml,a\n2.inkml,b\n", "line 3: 2.inkml has another label or writer on line 2"),
        (b"file,label\n2.inkml,a,b\n", "line 2: the row has too many cells"),
        (b'file,label\n2.inkml,"a\n', "line 2: the CSV is broken"),
        (b"file,label\n2.inkml,\x81\n", "not text"),
        (b"file,label\n3.inkml,a\n", "line 2: no file is called 3.inkml"),
    ],
)
def test_a_fault_in_a_table_is_named(folder, data, cause):
    (folder / "labels.csv").write_bytes(data)
    with pytest.raises(InkFileError, match=rf"labels\.csv.*{cause}"):
        labels(folder)


def test_an_accent_as_macos_writes_it_makes_no_second_class(folder):
    (folder / "cat").rename(folder / "cafe\u0301")
    (folder / "dog/labels.csv").write_text("file,label\n1,cafe\u0301\n2,caf\xe9")
    assert labels(folder) == ["caf\xe9"] * 3
