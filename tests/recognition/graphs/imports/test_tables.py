import pytest

from recognition.graphs.imports.files import read_networks
from recognition.ink.formats.common import FormatError
from tests.networks import notes, sketch, sketches

PATH = "A-B:4 B-C:2"


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        (",A,B,C\n0,0,4,0\n1,4,0,2\n2,0,2,0", PATH),
        ('"","A","B","C"\n"1",0,4,0\n"2",4,0,2\n"3",0,2,0', PATH),
        ('"A" "B" "C"\n"1" 0 4 0\n"2" 4 0 2\n"3" 0 2 0', PATH),
        ('"","V1","V2","V3"\n"A",0,4,NA\n"B",4,0,2\n"C",NA,2,0', PATH),
        (",0,1,2\nA,0.0,4.0,0.0\nB,4.0,0.0,2.0\nC,0.0,2.0,0.0", PATH),
        (",name,A,B,C\n0,A,0,4,0\n1,B,4,0,2\n2,C,0,2,0", PATH),
        ('"","New.York","X2"\n"New York",0,4\n"2",4,0', "New_York-2:4"),
        ("     [,1] [,2] [,3]\n[1,]    0    4    0\n[2,]    4    0    2\n[3,]    0    2    0", "1-2:4 2-3:2"),
        ("C,B,A,\n0,4,0,A\n2,0,4,B\n0,2,0,C", "C-B:2 B-A:4"),
        ("Node,u,v,w,Notes\nu,0,4,0,checked\nv,4,0,2,\nw,0,2,0,", "u-v:4 v-w:2"),
        (",A,B,C,Notes\n0,0,4,0,checked\n1,4,0,2,\n2,0,2,0,", PATH),
        ("0,1,2,\n0,4,0,\n4,0,2,\n0,2,0,", "0-1:4 1-2:2"),
        ("0.0 1.0 2.0\n0 4 0\n4 0 2\n0 2 0", "0-1:4 1-2:2"),
        ("3\n010\n101\n010", "A-B B-C"),
        (
            "\\begin{tabular}{lrr}\n\\toprule\n & \\textbf{A} & B \\\\\n"
            "\\midrule\nA & 0 & 4 \\\\\nB & 4 & 0 \\\\\n\\bottomrule\n\\end{tabular}",
            "A-B:4",
        ),
        ("int g[3][3] = {{0,4,0},{4,0,2},{0,2,0}};", PATH),
        ("int[][] g = new int[][] {\n{0,4,0},\n{4,0,2},\n{0,2,0}\n};", PATH),
        ("A =\n\n   0   4   0\n   4   0   2\n   0   2   0", PATH),
        ("{'A': [0, 4, 0], 'B': [4, 0, 2], 'C': [0, 2, 0]}", PATH),
        ('{"A": {"A": 0, "B": 4}, "B": {"A": 0, "B": 0}}', "A>B:4"),
        ("Var1,Var2,value\nA,A,0\nB,A,4\nA,B,4\nB,B,0", "A-B:4"),
        ("- 4 -\n4 - 2\n- 2 -", PATH),
        ("inf 1 2\n1 inf 3\n2 3 inf", "A-B:1 A-C:2 B-C:3"),
        ("x 1 2\n1 0 3\n2 3 0", "1-2:3"),
        ("- 1 2 3\n1 - 4 -\n2 4 - 2\n3 - 2 -", "1-2:4 2-3:2"),
        ("g = [[0, 4],  # A (first)\n [4, 0]]  # B\nstart = 0", "A-B:4"),
        (",A,B,All\nA,0,4,4\nB,4,0,4\nAll,4,4,8", "A-B:4"),
        ("source,a,target\n0,4,0\n4,0,2\n0,2,0", "source-a:4 a-target:2"),
        ("0,1,2\n0,4,0\n4,0,2\n0,2,0", "0-1:4 1-2:2"),
        ("1 0 4 0\n2 4 0 2\n3 0 2 0", "1-2:4 2-3:2"),
        ("10,20,30,40\n0,1,0,0\n1,0,0,0\n0,0,0,1\n0,0,1,0", "10-20 30-40"),
        ("Node,u,v,w\nu,0,4,0\nv,4,0,2\nw,0,2,0", "u-v:4 v-w:2"),
        ("x,source,target\nsource,0,4\ntarget,0,0", "source>target:4"),
        ("source,a,b,target\n0,4,0,0\n0,0,2,0\n0,0,0,1\n3,0,0,0", "source>a:4 a>b:2 b>target:1 target>source:3"),
        ("3\n0 4 0\n4 0 2\n0 2 0", PATH),
        ("3 2\n0,4,0\n4,0,2\n0,2,0", PATH),
        ("3\n0 4 0\n4 0 2\n0 2 0\n1", PATH),
        ("Adjacency matrix of roads\n0 4 0\n4 0 2\n0 2 0", PATH),
        ("g = [[0, 4, float('inf')], [4, 0, 2], [math.inf, 2, 0]]", PATH),
        ("{{0, 4, INF}, {4, 0, 2}, {INF, 2, 0}};", PATH),
        ("0 4 99999\n4 0 2\n99999 2 0", PATH),
        ("0 4 -1\n4 0 2\n-1 2 0", PATH),
        ("0 4 500 500\n4 0 2 500\n500 2 0 500\n500 500 500 0", f"{PATH} D"),
        ("3\nOslo\nBern\nRome\n0 4 0\n4 0 2\n0 2 0", "Oslo-Bern:4 Bern-Rome:2"),
        ("0 1 2 3\n1 0 1 0\n2 1 0 1\n3 0 1 0", "1-2 2-3"),
        ("\tA\tB\nA\t\t4, 7\nB\t4, 7\t", "A-B:4 A-B:7"),
    ],
)
def test_a_matrix(text, graph):
    assert sketches(text)[0] == graph


@pytest.mark.parametrize(
    "header",
    [
        *(
            "From Node,To Node,Distance (km)",
            "source_id,target_id,w",
            "FromNodeId,ToNodeId,Len",
            "u,v,w",
            "City 1,City 2,km",
        ),
        *("Stadt,Nachbar,Weg", "i,j,d", "x,y,z", "V1,V2,V3", "0,1,2", "#src,dst,cost", "Start,End,Cost"),
    ],
)
def test_a_header_is_never_an_edge(header):
    assert sketches(f"{header}\nA,B,4\nB,C,2") == [PATH, "A>B:4 B>C:2"]


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("source_id,target_id\n1,2\n2,3", "1-2 2-3"),
        ("Stadt,Nachbar\n1,2\n2,3", "1-2 2-3"),
        ("von,nach,Weg\n1,2,5\n2,3,6\n3,1,7", "1-2:5 2-3:6 3-1:7"),
        ("a,b,c\n1,2,5\n2,3,6\n3,1,7", "1-2:5 2-3:6 3-1:7"),
        ("course,prerequisite\nCS2,CS1\nCS3,CS2", "CS2-CS1 CS3-CS2"),
        ("Person,Friend\nAlice,Bob\nBob,Carol", "Alice-Bob Bob-Carol"),
        ("Alice,Bob\nCarol,Dave", "Alice-Bob Carol-Dave"),
        ("start,end\nstart,a\na,end", "start-end start-a a-end"),
        ("source,target\nsource,a\na,target", "source-a a-target"),
        ("a,target\nsource,target\nsource,a", "a-target source-target source-a"),
        ("Node1,Node2\nNode3,Node4", "Node1-Node2 Node3-Node4"),
        ("U V\nX Y", "U-V X-Y"),
        ("1 2 3\n2 3 4\n3 1 5", "1-2:3 2-3:4 3-1:5"),
        ("id,source,target\n1,A,B\n2,B,C", "A-B B-C"),
        ("edge_id,from,to,latency\n7,A,B,4\n8,B,C,2", PATH),
        ("id,a,b,km\n7,A,B,4\n8,B,C,2", PATH),
        ("source,target,time,weight\nA,B,2019,4\nB,C,2020,2", PATH),
        ("from,to,minutes,distance_km\nA,B,9,4\nB,C,30,2", PATH),
        ("from,to,year\nA,B,2019\nB,C,2020", "A-B B-C"),
        (",source,target,weight\n0,1,2,4\n1,2,3,2\n2,3,1,5", "1-2:4 2-3:2 3-1:5"),
        (",0,1,2\n0,A,B,4\n1,B,C,2", PATH),
        ("from to weight\n1 A B 4\n2 B C 2", PATH),
        ('source,target,weight,note\nA,B,4,"toll; slow"\nB,C,2,"ferry;\ndaily"', PATH),
        ("source,target,weight,note\nA,B,4,toll; slow\nB,C,2,ferry|daily; cheap", PATH),
        ('"A,B,4"\n"B,C,2"', PATH),
        ("'A','B',4;\n'B','C',2;", PATH),
        ("#roads in town\nA B 4\nB C 2", PATH),
        ("from,to,cost\nA,B,$4\nB,C,$2", PATH),
        ("from,to,symbol\nq0,q1,a\nq1,q1,b", "q0-q1:a q1-q1:b"),
        ("0,1,5,\n1,2,6,\n2,3,7,\n3,0,1,", "0-1:5 1-2:6 2-3:7 3-0:1"),
        ('A,B,"1,350.5"', "A-B:1350.5"),
        ("1.0 2.0 0.5\n2.0 3.0 1.5", "1-2:0.5 2-3:1.5"),
        ("source,target\nA,B\nA,B\nA,C", "A-B A-B A-C"),
        ("A,B,4\nB,A,4\nB,C,2\nC,B,2", PATH),
        ("A,B,4\nB,A,4\nB,C,2", "A>B:4 B>A:4 B>C:2"),
        ("4 3\n0 1 5\n1 2 6\n2 3 7", "0-1:5 1-2:6 2-3:7"),
        ("3 3\n0 1 5\n1 2 6\n0 2 7", "0-1:5 1-2:6 0-2:7"),
        ("3\n0 1 5\n1 2 6\n0 2 7", "0-1:5 1-2:6 0-2:7"),
        ("4\n2\n1 2\n2 3", "1-2 2-3 4"),
        ("4 3\n1 2\n2 3\n1 3", "1-2 2-3 1-3 4"),
        ("3 2\n1 2 4\n2 3 2\n1 3", "1-2:4 2-3:2"),
        ("3 2 1 3\n1 2 4\n2 3 2", "1-2:4 2-3:2"),
        ("3 2\nA B 4\nB C 2", PATH),
        ("2\nA B 4\nB C 2", PATH),
        ("3\nA\nB\nC\nA B 4", "A-B:4 C"),
        ("0 1 5\n1 2 6\n2 3 7\n0 0 0", "0-1:5 1-2:6 2-3:7"),
        ("3\n0 1\n1 2\n-1 -1", "0-1 1-2"),
        ("# Directed graph: votes\n0\t1\n1\t2\n3\t1", "0>1 1>2 3>1"),
        ("起点,终点\n北京,上海\n上海,广州", "北京-上海 上海-广州"),
        ('node,neighbors\nA,"B,C"\nB,A\nC,A', "A-B A-C"),
        ("node;neighbours\nA;B C\nB;A\nC;A", "A-B A-C"),
        ("from,to,x,y\nA,B,1,2", "A-B"),
        ("1 Old Mill\n2 B\n3\n#\n1 2 4\n2 3 2", "Old_Mill>B:4 B>3:2"),
        ("3e0 2e0\n1.0 2.0 4\n2.0 3.0 2", "1-2:4 2-3:2"),
        ("source,target\nsource,a\nsource,target", "source-a source-target"),
        ("source,target\nA,B\nsource,target\nB,C", "A-B B-C"),
        ("u,v,w\nv,x,6\ns,x,3\nw,x,2\ns,y,2", "v-x:6 s-x:3 w-x:2 s-y:2"),
        ("2 3\n3 4\n4 5", "2-3 3-4 4-5"),
        ("Nodes: 4\nEdges: 2\n1 2\n2 3", "1-2 2-3 4"),
        ("n=4, m=2\n1 2\n2 3", "1-2 2-3 4"),
        ("4 3 directed\n1 2 5\n2 3 6\n3 4 1", "1>2:5 2>3:6 3>4:1"),
        ("3\n2\ntrue\n0 1 5\n1 2 6", "0-1:5 1-2:6"),
        ("1\n3 2\n1 2 5\n2 3 6", "1-2:5 2-3:6"),
        ("3 4 1\n1 2 5\n2 3 6\n1 3 7\n3 3 1", "1-2:5 2-3:6 1-3:7 3-3:1"),
        ("4, 3, 0\n0, 1, 5\n1, 2, 6\n0, 2, 7\n2, 2, 1", "0-1:5 1-2:6 0-2:7 2-2:1"),
        ("3\nOslo\nBern\nRome\n1\nOslo Bern 4", "Oslo-Bern:4 Rome"),
        ("AB 4\nBC 2", PATH),
        ("Edge\tWeight\nAB\t4\nBC\t2", PATH),
        ("(A,B) 4\n(B,C): 2", PATH),
        ("{('A', 'B'): 4, ('B', 'C'): 2}", PATH),
        ("[(('A', 'B'), 4), (('B', 'C'), 2)]", PATH),
        ("{'source': ['A', 'B'], 'target': ['B', 'C'], 'km': [4, 2]}", PATH),
        ("{'source': ['a'], 'a': ['target'], 'target': ['a']}", "source>a a>target target>a"),
        ("source,target\n1) read,x = 0", "1)_read-x_=_0"),
        ("E = {(A,B), (B,C)}", "A-B B-C"),
        (" src | dst | w\n-----+-----+---\n A   | B   | 4\n B   | C   | 2\n(2 rows)", PATH),
        ('Course,Prerequisites\nA,-\nB,A\nC,"A, B"', "B-A C-A C-B"),
        ("%%MatrixMarket matrix coordinate integer general\n%\n3 3 2\n1 2 4\n2 3 2", "1>2:4 2>3:2"),
        ("year,winner,loser\n2020,A,B\n2021,B,C", "A-B B-C"),
        ("road,here,there,km\nM1,A,B,4\nM2,B,C,2", PATH),
        ("user,film,stars\n1,10,2\n2,11,1\n2,10,3\n3,11,1", "1-10:2 2-11:1 2-10:3 3-11:1"),
        ("1\t2,5\t3,7\n2\t1,5\t3,1\n3\t1,7\t2,1", "1-2:5 1-3:7 2-3:1"),
        ("from,to,directed\nA,B,1\nB,C,0", "A>B B-C"),
        ("from,to,km,Two way\nA,B,4,yes\nB,C,2,no", "A-B:4 B>C:2"),
        ("A,1,5\nB,2,6\nC,3,7", "A-1:5 B-2:6 C-3:7"),
    ],
)
def test_an_edge_list(text, graph):
    assert sketches(text)[0] == graph


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("4 3\n1 2\n2 3\n1 3", "4-3 1-2 2-3 1-3"),
        ("Person,Friend\nAlice,Bob\nBob,Carol", "Person-Friend Alice-Bob Bob-Carol"),
        ("from,to,minutes,distance_km\nA,B,9,4\nB,C,30,2", "A-B:9 B-C:30"),
        ("A,B,4\nB,A,7", "A-B:4 B-A:7"),
        ("A,B,4\nB,A,4\nB,C,2", PATH),
        ("0 4 -1\n4 0 2\n-1 2 0", "A-B:4 A-C:-1 B-C:2"),
    ],
)
def test_a_second_reading_is_offered(text, other):
    assert other in sketches(text)[1:]


def test_what_is_assumed_is_said():
    assert notes("3 2\n1 2 4\n2 3 2\n1") == (
        "Line 1 was taken as the size of the graph. The numbers from line 4 on were left out."
    )
    assert notes("from,to,latency\nA,B,4") == "The weights are taken from “latency”."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4\n5\n0 1 3\n1 2 6", "counts say 4 nodes and 5 edges, but 2 edges"),
        (",A,B,C\n0,0,4,0\n1,4,0,2", "one row for each column"),
        ("A,B,C\n0,4,0\n4,0,2", "one row for each column"),
        ("Node,A,B,C\nA,0,4,0\nB,4,0,2", "one row for each column"),
        ("Node,u,v,w\nu,0,4,0\nv,4,0,2\nw,0,2,0\nTotal,4,6,2", "row for 'Total', but no column"),
        ("from,to,km,minutes\nA,B,4,9\nTotal,,4,9", "needs both a source and a target"),
        ("1 1 0\n1 0 1\n0 1 1\n0 0 0", "only 0 and 1"),
        ("Id,Label\n1,Alice\n2,Bob", "a table of nodes"),
        ('"0 -> 1","2"\n"1 -> 2","3"', "either with arrows"),
        ("from,to,id,cost\nA,B,1,4\nB,C,2,#DIV/0!", "'#DIV/0!' is not a number"),
        ("from,to,length\nA,B,4 km\nB,C,200 m", "both km and m"),
        ('A,B,"x\nB,C,2\nC,D,3', "quote is not closed"),
        ("A,B\nB,C\nSource: a survey", "neither an edge nor a node"),
        ("999999999 1\n1 2 5", "at most 200 nodes"),
    ],
)
def test_a_table_that_would_give_a_wrong_graph_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        sketches(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_text_as_excel_saves_it(encoding):
    assert sketch(read_networks("from\tto\tkm\r\nKöln\tZürich\t560\r\n".encode(encoding))[0]) == "Köln-Zürich:560"


@pytest.mark.parametrize(
    ("text", "likeliest", "other"),
    [
        ("a,b\nx,y\ny,z", "x-y y-z", "a-b x-y y-z"),
        ("x,y\na,b\nb,c", "a-b b-c", "x-y a-b b-c"),
        ("a,b\nc,d\nd,e", "a-b c-d d-e", "c-d d-e"),
        ("a,b\na,b\nb,c", "a-b a-b b-c", "a-b b-c"),
        ("a,b,w\na,b,4\nb,c,2", "a-b:4 b-c:2", "a>b:4 b>c:2"),
        ("a,b\nb,c", "a-b b-c", "a>b b>c"),
    ],
)
def test_two_letters_above_nodes_of_one_letter_are_offered_as_a_header_where_they_could_be_one(text, likeliest, other):
    assert sketches(text)[0] == likeliest
    assert other in sketches(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,x,y\n1,0.5,0.7\n2,1.5,2.7\n3,3.5,1.7\n4,2,1", "table of nodes"),
        ("city,lat,lon\nOslo,59.9,10.7\nBergen,60.4,5.3", "table of nodes"),
        ("Node,Heuristic\nA,10\nB,4\nC,0", "table of nodes"),
        ("1 565 575\n2 25 185\n3 345 750\n4 945 685", "table of nodes"),
        ("2\n3 2\n1 2\n2 3\n2 1\n1 2", "2 graphs"),
        ("1 2\n2 3\nStart: 9", "is no edge"),
        ("A = B, C\nB = C", "is no edge"),
        ("{'A': (0, 0), 'B': (3, 4)}", "places of nodes"),
        ("{0: {'a': 1, 'b': 0}, 1: {'a': 1}}", "neighbour before its weight"),
        ("Node,Cost\nA,4\nB,2", "table of nodes"),
        ("edge(a,b).\nedge(b,c).", "is no edge"),
        ("{{{1,4},{2,3}},{{0,4}},{{0,3}}}", "between two rows"),
        ("[(4, ('A', 'B')), (2, ('B', 'C'))]", "between two rows"),
        ("SUID,name,selected,shared name\n1,A (pp) B,false,A (pp) B\n2,B (pp) C,false,B (pp) C", "no two columns"),
        ("3\nA\nB\nC\n1 2 4\n2 3 5", "by the names above"),
    ],
)
def test_rows_that_only_look_like_edges_are_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_networks(text.encode())
