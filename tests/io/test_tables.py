"""Edge, node and milestone tables, saved in the ways in which people save them."""

import bz2
import gzip
import lzma
import tarfile
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tnull_lite import errors
from tnull_lite.commands.cli import main
from tnull_lite.errors import DataWarning, InputError
from tnull_lite.io import files
from tnull_lite.io.reading import read
from tnull_lite.network.growing import GrowingNetwork

pytestmark = pytest.mark.filterwarnings("ignore::tnull_lite.errors.DataWarning")

EDGES = "source,target\nb,a\nc,a\nc,b\n"
NODES = "id,year\na,2000\nb,2001\nc,2002\n"
PAIRS = {("b", "a"), ("c", "a"), ("c", "b")}
BIRTHS = {"a": 2000, "b": 2001, "c": 2002}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(content, name):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read_text(edges=EDGES, nodes=NODES, milestones=None, **options):
    tables = {"edges.csv": edges, "nodes.csv": nodes, "milestones.txt": milestones}
    return read(*(text and save(text, name) for name, text in tables.items()), **options)


def pairs(net):
    return set(zip(net.edges["source"], net.edges["target"], strict=True))


def births(net):
    return net.nodes["time"].to_dict()


def test_ids_stay_as_typed():
    ids = ["0001001", "1001", "0704.0010", "0704.001", "NA"]
    nodes = "id,year\n" + "".join(f"{id},{2000 + k}\n" for k, id in enumerate(ids))
    net = read_text("source,target\n" + "".join(f"{id},0001001\n" for id in ids[1:]), nodes)
    assert list(net.ids) == ids
    assert net.n_edges == 4


@pytest.mark.parametrize(
    "prefix", ["https://doi.org/", "http://dx.doi.org/", "doi:", "DOI: ", "doi.org/", ""]
)
def test_dois_ignore_case_and_prefix_and_other_ids_do_not(prefix):
    net = read_text(
        "source,target\nx/A,10.1103/PhysRev.47.777\nx/a,10.1103/PhysRev.47.777\n",
        f"id,year\n{prefix}10.1103/physrev.47.777,1935\nx/A,2000\nx/a,2001\n",
    )
    assert pairs(net) == {("x/A", "10.1103/physrev.47.777"), ("x/a", "10.1103/physrev.47.777")}


@pytest.mark.parametrize(
    ("spelled", "id"),
    [
        ("100000.0", "100000"),
        ("1e+05", "100000"),
        ("Rene\u0301", "René"),
        ("Ann\xa0Lee", "Ann Lee"),
        ("https://doi.org/10.1002/a%3C1%3E", "10.1002/a<1>"),
    ],
)
def test_an_id_that_a_program_respelled_still_matches(spelled, id):
    net = read_text(f"source,target\nb,{spelled}\n", f"id,year\n{id},2000\nb,2001\n")
    assert pairs(net) == {("b", id)}


def test_ids_that_a_spreadsheet_rounded_are_refused():
    with pytest.raises(InputError, match="rounded"):
        read_text("source,target,year\n1.23457E+11,7,2000\n", None)


def test_times_of_mixed_precision_and_before_1678():
    nodes = "id,date\na,1665-03-06\nb,1998\nc,1998-03\nd,1998-03-15\ne,1998.0\n"
    assert list(read_text(nodes=nodes).birth // 1) == [1665, 1998, 1998, 1998, 1998]


def test_day_first_dates():
    nodes = "id,issued\na,03/04/1998\nb,{}/04/1998\nc,1999\n"
    assert births(read_text(nodes=nodes.format(25), time="issued"))["a"] > 1998.25
    with pytest.raises(InputError, match=r"'issued'.*time_format"):
        read_text(nodes=nodes.format(5), time="issued")


def test_unix_and_compact_times_of_edges():
    assert list(read_text("b a 1082040961\nc a 1113576961\n", None).time // 1) == [2004, 2005]
    assert list(read_text("b a 19980315\n", None).time // 1) == [1998]
    with pytest.raises(InputError, match="time_format"):
        read_text("b a 35869\n", None)


def test_what_is_left_out_is_counted_and_warned_of_once():
    with pytest.warns(DataWarning) as caught:
        net = read_text(EDGES + "c,z\nc,c\nb,a\n", NODES + "a,1999\n")
    assert len(caught) == 1
    assert sorted(net.left_out.values()) == [1, 1, 1, 1]
    assert (pairs(net), births(net)["a"]) == (PAIRS, 1999)


def test_files_that_do_not_match_show_an_id_of_each():
    with pytest.raises(InputError, match=r"'b'.*'P1'"):
        read_text(nodes="id,year\nP1,2000\nP2,2001\n")


def test_forward_edges():
    assert read_text(EDGES + "a,c\n").forward.sum() == 1
    with pytest.raises(InputError, match="swapped"):
        read_text("source,target\na,b\na,c\nc,b\n")


@pytest.mark.parametrize(
    "text",
    [
        "cited,citing\na,b\na,c\nb,c\n",
        "Cited DOI;Citing DOI\na;b\na;c\nb;c",
        "cited paper id,citing paper id\na,b\na,c\nb,c\n",
        "paper,cited_by\na,b\na,c\nb,c\n",
        "paper,cites\nb,a\nc,a;b\n",
        "cited,paper\na,b\na,c\nb,c\n",
        "Target,Source,Type,Id,Weight\na,b,Directed,0,1\na,c,Directed,1,1\nb,c,Directed,2,1\n",
        "b a\nc a\nc b\n",
        "b\ta\nc\ta\nc\tb",
        "b,a\rc,a\rc,b\r",
        "b|a\nc|a\nc|b\n",
        "  b   a \nc \t a\n\nc\tb\n",
        "b\ta\nc a\nc\tb\n",
        "b a 0.5\nc a 2\nc b 13\n",
        "b a {}\nc a {}\nc b {}\n",
        '# a "graph\n# Nodes: 3, Edges: 3\nb\ta\n# the rest\nc\ta\nc\tb\n',
        "#my graph\nb a\n#more edges\nc a\nc b\n",
        "%a comment, with a comma\nb a\nc a\nc b\n% the end\n",
        "# source: the web\n# ToNodeId\tFromNodeId\na\tb\na\tc\nb\tc\n",
        "# cited citing\na b\na c\nb c\n",
        "#cited,citing\na,b\na,c\nb,c\n",
        "# one of many comments\n" * 3000 + "b a\nc a\nc b\n",
        "Citations in my field\nExported,today\n\ncited,citing\na,b\na,c\nb,c\n",
        "Table 1,\n,\nsource,target\nb,a\n,\nc,a\nc,b\n,\n",
        "sep=;\nsource;target\nb;a\nc;a\nc;b\n",
        '"","citing","cited"\n"1","b","a"\n"2","c","a"\n"3","c","b"\n',
        '"citing" "cited"\n"1" "b" "a"\n"2" "c" "a"\n"3" "c" "b"\n',
        "node1,node2\nb,a\nc,a\nc,b\n",
        ",0,1\n0,b,a\n1,c,a\n2,c,b\n",
        '"source", "target"\n"b", "a"\n"c", "a"\n"c", "b"\n',
        "source,target\nb,a,\nc,a,\nc,b,\n",
        "source,target,note\nb,a\nc,a,seen\nc,b\n",
        "source,target\nb,a\nsource,target\nc,a\nc,b\n",
        "source,target\nb,a\nc,a\nc,b\n".encode("utf-8-sig"),
        "source\ttarget\r\nb\ta\r\nc\ta\r\nc\tb\r\n".encode("utf-16"),
    ],
    ids=lambda text: repr(text[:40]),
)
def test_ways_to_save_edges(text):
    net = read_text(text)
    assert (pairs(net), net.left_out) == (PAIRS, {})
    assert list(net.time) == [2001, 2002, 2002]


@pytest.mark.parametrize(
    "text",
    [
        "a 2000\nb 2001\nc 2002\n",
        "a,Ann,2000\nb,Bo,2001\nc,Cy,2002\n",
        "Year;Paper ID\n2000,0;a\n2001,0;b\n2002,0;c\n",
        "code,year\na,2000\nb,2001\nc,2002\n",
        "Kennung;Jahr\na;2000\nb;2001\nc;2002\n",
        ",year\na,2000\nb,2001\nc,2002\n",
        ",code,year\n0,a,2000\n1,b,2001\n2,c,2002\n",
        "id,created,year\na,2024-01-01,2000\nb,2024-01-01,2001\nc,2024-01-01,2002\n",
        "title,code,year\nOne,a,2000\nTwo,b,2001\nThree,c,2002\n",
        "2000 a\n2001 b\n2002 c\n",
        "id,Filing Year,pages\na,2000,1200\nb,2001,1300\nc,2002,1400\n",
        "id,year,date\na,2000,\nb,2000,2001-01-01\nc,2002,\n",
        'id,title,year\na,"One, two\n# three",2000\nb,"A ""B""",2001\nc,5" disks,2002\n',
        'id\ttitle\tyear\na\t"Open\t2000\nb\t"Big" science\t2001\nc\tx, y; z\t2002\n',
        "title,id,year\n#MeToo and after,a,2000\nOn x,b,2001\nOn y,c,2002\n",
        "id,title,year\na,Théorie,2000\nb,Müller’s,2001\nc,x,2002\n",
    ],
    ids=lambda text: repr(text[:40]),
)
def test_ways_to_save_nodes(text):
    net = read_text(nodes=text)
    assert (births(net), net.left_out) == (BIRTHS, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_accents_survive(encoding):
    nodes = "id,year,title\nZoë,2000,Müller’s “law”\nb,2001,\n".encode(encoding)
    net = read_text("source,target\nb,Zoë\n", nodes)
    assert net.nodes["label"].to_dict() == {"Zoë": "Müller’s “law”", "b": "b"}


@pytest.mark.parametrize(("id", "encoding"), [("Zoë", "windows-1252"), ("Жук", "cp1251")])
def test_another_encoding_is_asked_for_and_then_read(id, encoding, capsys):
    tables = f"source,target\nb,{id}\n", f"id,year\nb,2001\n{id},2000\n", f"{id}\n"
    tables = [text.encode(encoding) for text in tables]
    with pytest.raises(InputError, match=r"edges\.csv: line 2 .*encoding"):
        read_text(*tables)
    assert list(read_text(*tables, encoding=encoding).milestones) == [id]
    assert main(["describe", "edges.csv", "--nodes", "nodes.csv", "--encoding", encoding]) == 0
    assert f"b -> {id}" in capsys.readouterr().out


def test_one_stray_byte_is_shown_and_garbles_nothing():
    with pytest.raises(InputError, match="line 4 is not utf-8"):
        read_text(nodes="id,year,title\na,2000,Théorie\nb,2001,x\n".encode() + b"c,2002,caf\xe9\n")
    with pytest.raises(InputError, match="no encoding 'latin-99'"):
        read_text(encoding="latin-99")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ann Lee,Bo Ray,2000\nCy Orr,Bo Ray,2001\n",
            {("Ann Lee", "Bo Ray"), ("Cy Orr", "Bo Ray")},
        ),
        (
            "Lee, A\tRay, B\t2000\nOrr, C\tRay, B\t2001\n",
            {("Lee, A", "Ray, B"), ("Orr, C", "Ray, B")},
        ),
        ("#x,#y,2000\n#z,#y,2001\n", {("#x", "#y"), ("#z", "#y")}),
        ("fan idol year\n1 2 2000\n3 2 2001\n", {("1", "2"), ("3", "2")}),
        ("NA,2,2000\n3,2,2001\n4,2,2001\n", {("NA", "2"), ("3", "2"), ("4", "2")}),
        ("root,p1,2000\np2,p1,2001\np3,p1,2002\n", {("root", "p1"), ("p2", "p1"), ("p3", "p1")}),
        ("v2,v1,2000\nv3,v2,2001\n", {("v2", "v1"), ("v3", "v2")}),
        ("u,v,t\nx,y,2000\n", {("x", "y")}),
        ("u,v,2000\ni,j,2001\n", {("u", "v"), ("i", "j")}),
        ("1 2 1 1082040961\n3\t2 5 1082040999\n", {("1", "2"), ("3", "2")}),
    ],
)
def test_the_first_row_is_data_unless_it_is_a_header(text, expected):
    net = read_text(text, None)
    assert (pairs(net), net.left_out) == (expected, {})


def test_large_numbers_in_a_third_column_do_not_silently_overrule_the_nodes():
    with pytest.raises(InputError, match="time_format"):
        read_text("b a 51234\nc a 77777\n")


def test_year_month_and_day_columns():
    nodes = "id,year,month,day\na,2000,4,16\nb,2001,Jul,\nc,2002,,\n"
    assert list(read_text(nodes=nodes).birth) == pytest.approx([2000 + 3.5 / 12, 2001.5, 2002])
    assert births(read_text(nodes=nodes, time="year")) == BIRTHS


def test_the_option_time_may_name_a_column_of_the_edges():
    assert list(read_text("source,target,when\nb,a,2005\n", time="when").time) == [2005]


def test_an_edge_table_may_date_both_ends():
    net = read_text("citing,cited,citing_year,cited_year\nb,a,2001,2000\nc,b,2002,2001\n", None)
    assert (births(net), net.inferred, net.left_out) == (BIRTHS, False, {})


def test_options_name_or_number_columns_and_other_columns_are_kept():
    edges = "old,new,kind,since,till\na,b,x,2005,2007\na,c,y,2006,\n"
    nodes = "id,code,filed,time,zip\n1,a,2000,3.5,007\n2,b,2001,NA,008\n3,c,2002,1,009\n"
    net = read_text(
        edges,
        nodes,
        source="new",
        target="1",
        edge_time="Since",
        end="till",
        node="code",
        time="filed",
    )
    assert net.edges.fillna(0).values.tolist() == [
        ["b", "a", 2005, 2007, "x"],
        ["c", "a", 2006, 0, "y"],
    ]
    assert net.nodes.loc["a"].to_dict() == {"time": 2000, "id_": 1, "time_": 3.5, "zip": "007"}


@pytest.mark.parametrize(
    ("edges", "nodes", "message"),
    [
        ("row,one,other\n1,b,a\n2,c,a\n", NODES, r"row, one, other.*source and target"),
        (EDGES, "id,filed,granted\na,2000,2001\nb,2001,2002\n", r"filed.*option time"),
        (EDGES, None, "no times"),
        (EDGES, "id,date,year\na,2024-01-01,2000\n", "'date' and 'year'.*option time"),
        ("b a\nc a b\nd a b c\n", NODES, "adjacency list"),
        ("b a 2000 2001\nc a 2002 2003\n", None, "'3' and '4'.*edge_time"),
        ("source,target\n", NODES, "no rows"),
        (EDGES, "id,title,year\na,x,2000\nb,one, two,2001\nc,y,2002\n", "more than the table's 3"),
        (EDGES, 'id,year,title\na,2000,"x\nb,2001,y\nc,2002,z\n', "never closed"),
        (EDGES, 'id,title,year\na,x,2000\nb,"y,2001\nc,z,2002\n', "never closed"),
        (bytes(range(256)) * 20, None, "not text"),
        (gzip.compress(EDGES.encode())[:-12], NODES, "Cannot read"),
    ],
    ids=range(12),
)
def test_refusals_name_the_cause(edges, nodes, message):
    with pytest.raises(InputError, match=message):
        read_text(edges, nodes)


def test_a_missing_file_or_column():
    with pytest.raises(InputError, match=r"no file nowhere\.csv"):
        read("nowhere.csv")
    with pytest.raises(InputError, match=r"no column 'born'.*id, year"):
        read_text(time="born")


@pytest.mark.parametrize(
    ("name", "compress"),
    [
        ("e.txt.gz", gzip.compress),
        ("e.csv.bz2", bz2.compress),
        ("e.xz", lzma.compress),
        ("e.tsv.zst", lambda content: pa.compress(content, "zstd", asbytes=True)),
        ("unpacked-by-the-browser.gz", bytes),
    ],
)
def test_compression(name, compress):
    edges = save(compress(b"% comment\nb\ta\nc\ta\nc\tb\n"), name)
    assert pairs(read(edges, save(NODES, "nodes.csv"))) == PAIRS


def test_parts_in_a_folder_a_pattern_or_a_list():
    Path("parts [1]").mkdir()
    (
        save("source,target\nb,a\n", "parts [1]/1.csv"),
        save("Target;Source\na;c\nb;c\n", "parts [1]/2.csv"),
    )
    save("About these files", "parts [1]/README.md"), save(b"\0" * 99, "parts [1]/.DS_Store")
    for edges in ("parts [1]", "parts*/*.csv", ["parts [1]/1.csv", Path("parts [1]/2.csv")]):
        assert pairs(read(edges, save(NODES, "nodes.csv"))) == PAIRS
    save("c,a\n", "parts [1]/3.csv")
    with pytest.raises(InputError, match="different columns"):
        read("parts [1]", "nodes.csv")


def test_one_archive_may_hold_both_tables():
    with zipfile.ZipFile("net.zip", "w") as archive:
        archive.writestr("net/edges.csv", EDGES)
        archive.writestr("net/nodes.csv", NODES)
        archive.writestr("__MACOSX/net/._edges.csv", b"\0" * 99)
    net = read("net.zip", "net.zip")
    assert (pairs(net), births(net)) == (PAIRS, BIRTHS)


@pytest.mark.parametrize(("kind", "directed"), [("sym", False), ("asym", True)])
def test_konect_archive(kind, directed):
    text = f"% {kind} positive\n% 2 3 3\n1\t2 2000 1082040961\n3 2 2001 1113576961\n"
    with tarfile.open("net.tar.bz2", "w:bz2") as archive:
        archive.add(save(text, "out.net"), "net/out.net")
        archive.add(save("name: Net\n", "meta.net"), "net/meta.net")
    net = read("net.tar.bz2")
    assert (net.directed, list(net.time // 1)) == (directed, [2004, 2005])
    assert read("net.tar.bz2", directed=not directed).directed != directed


def test_workbook_with_notes_a_title_numbers_and_dates():
    with pd.ExcelWriter("net.xlsx") as book:
        pd.DataFrame({"About": ["made by hand"]}).to_excel(book, sheet_name="Notes", index=False)
        nodes = {"ID": [1, 2, "03"], "Date": [pd.Timestamp("2000-07-01"), 2001, "2002-04"]}
        pd.DataFrame(nodes).to_excel(book, sheet_name="Papers", index=False, startrow=2, startcol=1)
        book.sheets["Papers"]["A1"] = "Our papers"
        pd.DataFrame({"To": [1, 2], "From": [2, "03"]}).to_excel(book, sheet_name="Links")
    net = read("net.xlsx", "net.xlsx")
    assert births(net) == {"1": 2000.5, "2": 2001, "03": 2002.25}
    assert pairs(net) == {("2", "1"), ("03", "2")}


def test_a_polars_frame_serves_as_a_dataframe():
    pl = pytest.importorskip("polars")
    works = pl.DataFrame(
        {"id": [*BIRTHS], "year": [*BIRTHS.values()], "refs": [[], ["a"], ["a", "b"]]}
    )
    net = read(works, milestones=works["year"] > 2001)
    assert (pairs(net), births(net), list(net.milestones)) == (PAIRS, BIRTHS, ["c"])
    edges = pl.DataFrame({"source": ["b"], "target": ["a"]})
    assert pairs(GrowingNetwork.from_pandas(edges, works, time="year")) == {("b", "a")}


def test_parquet_and_dataframes():
    edges = pd.DataFrame({"source": pd.array([2**60 + 1, 2, None], "Int64"), "target": [1, 1, 1]})
    dates = pd.to_datetime(["2000-07-01", "2001-01-01", "2002-01-01"], utc=True)
    nodes = pd.DataFrame({"date": dates}, index=pd.Index([1, 2, 2**60 + 1], name="id"))
    edges.to_parquet("edges.parquet"), nodes.to_parquet("nodes.pq")
    for net in (read("edges.parquet", "nodes.pq"), read(edges, nodes)):
        assert pairs(net) == {("2", "1"), (str(2**60 + 1), "1")}
        assert list(net.birth) == [2000.5, 2001, 2002]


TITLED = 'id,year,title,doi\na,2000,First steps,10.1/A\nb,2001,"Spin, again",10.1/B\nc,2002,End,\n'


@pytest.mark.parametrize(
    "text",
    [
        "a\nb\n",
        "a\r\n\r\nb\r\na",
        "id\na\nb\n",
        "Milestones\na\nb\n",
        "# prize winners\na\nb\n",
        "a, b\n",
        "List of 2008\n\nid\na\nb\n",
        "Editors' picks\n10.1/a\n10.1/b\n",
        "https://doi.org/10.1/a\ndoi:10.1/b\n",
        "First steps\nSpin, again\n",
        "a  the first one\nb  a later one, shared\n",
        "a,2008\nb,2009\n",
        "prize,winner\nGold,a\nSilver,b\n",
        "Title;DOI\nOne;10.1/a\nTwo;10.1/b\n",
        "id,milestone\na,1\nb,yes\nc,0\n",
    ],
    ids=repr,
)
def test_ways_to_save_milestones(text):
    net = read_text(nodes=TITLED, milestones=text)
    assert (list(net.milestones), net.left_out) == (["a", "b"], {})


def test_milestones_by_list_or_column():
    nodes = "id,year,prize,kind\na,2000,1,Gold\nb,2001,0,tin\nc,2002,,gold\n"
    assert list(read_text(nodes=nodes, milestone_column="prize").milestones) == ["a"]
    net = read_text(nodes=nodes, milestone_column="kind", milestone_value="gold")
    assert list(net.milestones) == ["a", "c"]
    net = read("edges.csv", "nodes.csv", ["b", "z"])
    assert (list(net.milestones), sum(net.left_out.values())) == (["b"], 1)
    with pytest.raises(InputError, match="'tin'"):
        read_text(nodes=nodes, milestone_column="kind", milestone_value="lead")


def test_milestones_of_which_none_is_a_node():
    with pytest.raises(InputError, match=r"'P2'.*'a'"):
        read_text(milestones="P1\nP2\n")


def test_two_columns_that_could_be_the_milestones():
    tables = "source,target\n2,1\n", "1,2000\n2,2001\n3,2002\n", "rank,winner\n1,3\n2,2\n"
    with pytest.raises(InputError, match="milestone_id"):
        read_text(*tables)
    assert list(read_text(*tables, milestone_id="winner").milestones) == ["2", "3"]


def test_keeping_years_and_the_giant_component():
    edges, nodes = EDGES + "d,c\ny,x\n", NODES + "d,2003-01-01\nx,2000\ny,2002-12-31\n"
    net = read_text(edges, nodes, years=[2000, 2002])
    assert (set(net.ids), sorted(net.left_out.values())) == (set("abcxy"), [1, 1])
    assert pairs(read_text(edges, nodes, years=[2000, 2002], giant_component=True)) == PAIRS
    timed = read_text("b a 1999\nc a 2000\n", None, years=[2000, 2000])
    assert births(timed) == {"a": 2000, "c": 2000}


def test_a_sample_that_the_command_writes_reads_back():
    save('source,target,year\n007,"a, b",2000.25\n=x,007,2001\nNA,=x,2001\n', "edges.csv")
    main(["randomize", "edges.csv", "--samples", "1", "--out", "samples"])
    sample, net = read("samples/*.csv"), read("edges.csv")
    assert set(sample.ids) == {"007", "a, b", "=x", "NA"}
    assert sample.edges["time"].equals(net.edges["time"])


def test_size_limits(monkeypatch):
    with open("huge.csv", "wb") as file:
        monkeypatch.setattr(files, "MAX_BYTES", 10_000)
        file.truncate(10_001)
    for name in ("huge.csv", save(gzip.compress(b"a,b\n" * 3000), "packed.gz")):
        with pytest.raises(InputError, match="past the limit"):
            read(name)
    monkeypatch.setattr(errors, "MAX_EDGES", 2)
    with pytest.raises(InputError, match="past the limit"):
        read_text()


@pytest.mark.parametrize("seed", range(12))
def test_random_edge_lists_read_back(seed):
    """Whatever the ids, a written network comes back."""
    rng = np.random.default_rng(seed)
    letters = list("aZ09 ,;|#é.'\"")
    ids = [f"n{''.join(rng.choice(letters, 4))}{k}" for k in range(30)]
    source = rng.integers(1, 30, 80)
    edges = pd.DataFrame(
        {
            "source": np.take(ids, source),
            "target": np.take(ids, rng.integers(0, source)),
            "time": 1990 + source / 7,
        }
    ).drop_duplicates()
    edges.to_csv("edges.csv", index=False, sep=",;\t"[seed % 3], header=seed % 4 > 0)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        net = read("edges.csv")
    assert sorted(net.edges.values.tolist()) == sorted(edges.values.tolist())
