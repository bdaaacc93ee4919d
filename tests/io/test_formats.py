"""Bibliographic exports and graph files, on small files in their layouts."""

import json
import re
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import unquote

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from dateutil.relativedelta import relativedelta
from test_tables import BIRTHS, NODES, PAIRS, _in_a_scratch_folder, births, pairs, save  # noqa: F401

from tnull_lite.errors import InputError
from tnull_lite.io.home import HOME
from tnull_lite.io.reading import read
from tnull_lite.network.times import to_years

pytestmark = pytest.mark.filterwarnings("ignore::tnull_lite.errors.DataWarning")


@pytest.mark.parametrize(
    "cited",
    ["a|b", "a; b", "a;b;", "a,b", "a b", "['a', 'b']", '["a","b"]', 'c("a", "b")', "['a' 'b']"],
)
def test_a_table_of_works(cited):
    works = pd.DataFrame({"id": list("abc"), "year": BIRTHS.values(), "refs": ["", "a", cited]})
    works.to_csv("works.csv", index=False)
    net = read("works.csv")
    assert (pairs(net), births(net), net.left_out) == (PAIRS, BIRTHS, {})


def test_references_that_mostly_point_outside_are_ordinary():
    outside = "|".join(f"x{k}" for k in range(199))
    net = read(save(f"id,year,references\na,2000,{outside}\nb,2001,a\n", "works.csv"))
    assert net.n_edges == 1
    assert net.left_out == {"references to works outside the table (0.5% matched)": 199}


def test_references_by_doi_with_a_semicolon_in_it():
    doi = "10.1002/(sici)1097-4571<1::aid>3.0.co;2-x"
    text = f"id,doi,year,references\na,{doi},2000,\nb,10.1/b,2001,{doi}\nc,,2002,{doi};10.1/B\n"
    assert pairs(read(save(text, "works.csv"))) == PAIRS


def openalex_works():
    return [
        {
            "id": f"https://openalex.org/W{number}",
            "doi": f"https://doi.org/10.1/w{number}",
            "display_name": f"Work {number}",
            "publication_year": 2000 + number,
            "publication_date": f"{2000 + number}-07-01",
            "primary_location": {"source": {"id": "https://openalex.org/S1"}},
            "referenced_works": [f"https://openalex.org/W{cited}" for cited in references],
        }
        for number, references in [(1, []), (2, [1, 9]), (3, [1, 2])]
    ]


@pytest.mark.parametrize("form", ["csv", "parquet", "list", "lines", "pages"])
def test_openalex(form):
    works, table = openalex_works(), pd.json_normalize(openalex_works())
    Path("export").mkdir()
    if form == "csv":
        table["referenced_works"] = table["referenced_works"].str.join("|")
        table.to_csv("export/works.csv", index=False)
    elif form == "parquet":
        table.to_parquet("export/works.parquet")
    elif form == "list":
        save(json.dumps(works, indent=1), "export/works.json")
    elif form == "lines":
        save("\n".join(map(json.dumps, works)), "export/part_000")
    else:
        for page, results in enumerate([works[:2], works[2:], []]):
            save(json.dumps({"meta": {}, "results": results}), f"export/{page}.json")
    net = read("export", milestones=["10.1/W2", "W3"])
    assert pairs(net) == {("W2", "W1"), ("W3", "W1"), ("W3", "W2")}
    assert net.nodes.loc["W1", ["time", "label"]].tolist() == [2001.5, "Work 1"]
    assert list(net.milestones) == ["W2", "W3"]


def test_openalex_without_references():
    pd.json_normalize(openalex_works()).drop(columns="referenced_works").to_csv("works.csv")
    with pytest.raises(InputError, match=r"referenced_works.*API"):
        read("works.csv")


def test_a_flattened_openalex_snapshot_is_a_table_of_edges():
    edges = "work_id,referenced_work_id\nhttps://openalex.org/W2,https://openalex.org/W1\n"
    net = read(save(edges, "edges.csv"), pd.json_normalize(openalex_works()))
    assert pairs(net) == {("W2", "W1")}


def test_scopus_is_refused_with_a_route():
    text = 'Authors,Year,DOI,References,EID\nDoe J.,2000,10.1/a,"Roe R., On x",2-s2.0-1\n'
    with pytest.raises(InputError, match=r"Scopus.*OpenAlex"):
        read(save(text, "scopus.csv"))


DOE = "Doe J, 2000, NATURE, V1, P2, DOI "
WOS = [
    {"TI": '"Big" science', "PD": "APR 15", "PY": "2000", "DI": "10.1000/A"}
    | {"CR": ["Roe R, 1950, A BOOK"]},
    {"TI": "B", "PD": "SPR", "PY": "2001", "DI": "10.1000/B;2-X"}
    | {"CR": [DOE + "[10.9999/x, DOI 10.1000/a]"]},
    {"TI": "C", "EA": "JUL 2002", "CR": [DOE + "10.1000/A", "Poe P, 2001, J, DOI 10.1000/b;2-x"]},
]
TAGS = {
    "PT": "Publication Type",
    "TI": "Article Title",
    "CR": "Cited References",
    "PD": "Publication Date",
    "PY": "Publication Year",
    "DI": "DOI",
    "EA": "Early Access Date",
    "UT": "UT (Unique WOS ID)",
}


def save_wos(records, form, name):
    mark = "\n   " if form == "tagged" else "; "
    rows = [{"PT": "J", **r, "CR": mark.join(r["CR"]), "UT": f"WOS:{r['TI']}"} for r in records]
    if form == "tagged":
        blocks = ["".join(f"{tag} {value}\n" for tag, value in row.items()) for row in rows]
        text = (
            "FN Clarivate Analytics Web of Science\nVR 1.0\n" + "ER\n\n".join(blocks) + "ER\n\nEF"
        )
        save(text.encode("utf-8-sig"), name + ".txt")
    elif form == "tabs":  # without quoting, and with a tab at the end of each record
        lines = [
            "\t".join(TAGS),
            *("".join(row.get(tag, "") + "\t" for tag in TAGS) for row in rows),
        ]
        save("\r\n".join(lines).encode("utf-16"), name + ".txt")
    else:
        pd.DataFrame(rows, columns=[*TAGS]).rename(columns=TAGS).to_excel(
            name + ".xlsx", index=False
        )


@pytest.mark.parametrize("forms", ["tagged tagged", "tabs tagged", "excel tabs", "tagged excel"])
def test_web_of_science_in_two_files(forms):
    first, second = forms.split()
    save_wos(WOS[:1], first, "savedrecs"), save_wos(WOS[1:], second, "savedrecs (1)")
    net = read("savedrecs*")
    a, b, c = "10.1000/a", "10.1000/b;2-x", "WOS:C"
    assert births(net) == {a: 2000.25, b: 2001, c: 2002.5}
    assert pairs(net) == {(b, a), (c, a), (c, b)}
    assert net.nodes.loc[a, "label"] == '"Big" science'
    assert net.left_out == {"references to works outside the table (75.0% matched)": 1}


def test_the_works_of_a_short_part_can_be_cited():
    save("PT\tTI\tPY\tDI\tUT\nJ\tA\t2000\t10.1000/a\tWOS:A\n", "savedrecs short.txt")
    save_wos(WOS[1:], "tabs", "savedrecs full")
    net = read("savedrecs*")
    assert (net.n_nodes, net.n_edges) == (3, 3)
    assert net.left_out == {"lists of references that a short export lacks": 1}


def test_web_of_science_matches_references_without_a_doi_and_dates_early_access():
    old = {
        "TI": "old",
        "AU": "O'Neil-Ray, BC\n   Wu, D",
        "PY": "1980",
        "VL": "4",
        "BP": "17",
        "CR": [],
    }
    online = {"TI": "online", "AU": "Wu, D", "PY": "2011", "EA": "OCT 2010", "VL": "2", "AR": "e55"}
    misses = ["Other B, 1980, J, V4, P17", "ONEILRAY BC, 1980, J, V4, P18"]
    records = [
        old,
        online | {"CR": ["ONEILRAY B. C., 1980, VISION RES, V4, P17"]},
        {"TI": "new", "EA": "APRIL", "EY": "2012", "CR": ["Wu Dan, 2011, J, V2, pE55", *misses]},
    ]
    save_wos(records, "tagged", "savedrecs")
    net = read("savedrecs.txt")
    assert pairs(net) == {("WOS:online", "WOS:old"), ("WOS:new", "WOS:online")}
    assert list(net.birth) == [1980, 2010.75, 2012.25]
    assert net.nodes.loc["WOS:old", "authors"] == "O'Neil-Ray, BC; Wu, D"
    assert list(net.record.table()["target"]) == misses


def test_web_of_science_without_references():
    save_wos([record | {"CR": []} for record in WOS], "tabs", "savedrecs")
    with pytest.raises(InputError, match="Full Record and Cited References"):
        read("savedrecs.txt")


def test_opencitations_dates_cited_works_by_the_timespan():
    text = """oci,citing,cited,creation,timespan,journal_sc,author_sc
1-2,omid:br/1 doi:10.1/C,doi:10.1/a pmid:7,2002,P2Y,no,no
1-3,10.1/c,10.1/b,2002,P1Y,no,no
3-2,10.1/b,10.1/a,2001-04,P0Y9M,no,no
3-4,10.1/b,omid:br/4,2001-04,-P0Y3M,no,no
3-5,10.1/b,omid:br/5,2001-04,P6Y,no,no
3-6,10.1/b,omid:br/6,2001-04,,no,no
"""
    net = read(save(text, "index.csv"))
    dated = {"10.1/a": 2000.5, "10.1/b": 2001.25, "10.1/c": 2002, "omid:br/4": 2001.5}
    assert births(net) == dated | {"omid:br/5": 1995}
    assert (net.n_edges, sum(net.left_out.values())) == (5, 1)


def test_opencitations_days_agree_with_dateutil():
    rng = np.random.default_rng(0)
    cited = [date(1950, 1, 1) + timedelta(int(days)) for days in rng.integers(0, 9000, 200)]
    citing = [day + timedelta(int(rng.integers(0, 9000))) for day in cited]
    spans = list(map(relativedelta, citing, cited))
    table = pd.DataFrame(
        {
            "citing": [f"x{k}" for k in range(200)],
            "cited": [f"a{k}" for k in range(200)],
            "creation": [day.strftime("%d/%m/%Y") for day in citing],  # as a spreadsheet saves them
            "timespan": [f"P{span.years}Y{span.months}M{span.days}D" for span in spans],
        }
    )
    error = read(table).nodes["time"][table["cited"]] - to_years(pd.Series(cited))
    # Near a month's end, two dates can give the same timespan.
    assert error.abs().max() < 3.5 / 365
    assert (error.abs() < 1e-9).mean() > 0.9


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_gexf, nx.write_pajek])
def test_graph_files(write, directed):
    graph = nx.DiGraph(PAIRS) if directed else nx.Graph(PAIRS)
    graph.add_node("Zoë Alone")
    nx.set_node_attributes(
        graph, {n: str(t) for n, t in (BIRTHS | {"Zoë Alone": 1999}).items()}, "year"
    )
    write(graph, "graph.gz")
    net = read("graph.gz")
    assert (pairs(net), net.directed) == (PAIRS, directed)
    assert births(net) == BIRTHS | {"Zoë Alone": 1999}


def test_dynamic_gexf():
    text = """<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">
<graph mode="dynamic" defaultedgetype="directed" timeformat="date">
<nodes><node id="0" label="Old" start="2000-01-01"/>
<node id="1" label="New" start="2001-01-01"/></nodes>
<edges><edge id="0" source="1" target="0" start="2001-07-01" end="2003-01-01"/></edges>
</graph></gexf>"""
    net = read(save(text, "graph.gexf"))
    assert net.edges.values.tolist() == [["1", "0", 2001.5, 2003]]
    assert net.nodes["label"].tolist() == ["Old", "New"]
    with pytest.raises(InputError, match=r"graph\.gexf"):
        read(save(text[:-20], "graph.gexf"))


def test_graphml_from_igraph_has_its_ids_in_name():
    graph = nx.DiGraph([("n1", "n0")])
    nx.set_node_attributes(graph, {"n0": "a", "n1": "b"}, "name")
    nx.write_graphml(graph, "graph.graphml")
    assert pairs(read("graph.graphml", save(NODES, "nodes.csv"))) == {("b", "a")}


PAJEK = '% mine\n*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n\n*Arcs\n2 1\n% more\n3 1 1\n3 2\n*Edges\n'


def test_pajek_as_pajek_writes_it():
    net = read(save(PAJEK, "graph.net"), save(NODES, "nodes.csv"))
    assert (pairs(net), net.directed) == (PAIRS, True)
    bare = save("*Vertices 2\n*Arcs\n2 1\n", "bare.net")
    assert pairs(read(bare, save("1 2000\n2 2001\n", "years.txt"))) == {("2", "1")}


@pytest.mark.parametrize(
    "links",
    [
        "*Arcslist\n2 1\n3 1 2\n",
        "*Matrix\n0 0 0\n1 0 0\n2.5 1 0\n",
        '*Arcs :1 "x"\n2 1\n*Arcs :2\n3 1\n3 2\n',
    ],
)
def test_pajek_lists_matrices_and_a_partition_of_years(links):
    save("*Vertices 3\n2000\n2001\n2002\n", "years.clu")
    net = read(save('*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n' + links, "graph.net"), "years.clu")
    assert (pairs(net), births(net)) == (PAIRS, BIRTHS)
    net = read(save('*Vertices 3\n1 "Li"\n2 "Wu"\n3 "Li"\n' + links, "graph.net"), "years.clu")
    assert net.nodes.values.tolist() == [[2000, "Li"], [2001, "Wu"], [2002, "Li"]]
    assert pairs(net) == {("2", "1"), ("3", "1"), ("3", "2")}


def test_a_pajek_project_and_attributes_without_coordinates():
    parts = "*Vector size\n*Vertices 3\n7\n8\n9\n*Partition C:\\work\\PubYear.clu\n*Vertices 3\n"
    net = read(save("*Network mine\n" + PAJEK + parts + "2000\n2001\n2002\n", "all.paj"))
    assert (pairs(net), births(net), list(net.nodes["size"])) == (PAIRS, BIRTHS, [7, 8, 9])
    net = read(
        save('*Vertices 2\n1 "a" year 2000\n2 "b" 0.1 0.2 box year 2001\n*Edgeslist\n1 2', "y.net")
    )
    assert (births(net), net.directed) == ({"a": 2000, "b": 2001}, False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PAJEK + "1 3\n", "mixes directed and undirected"),
        (PAJEK + "*Network\n" + PAJEK, "second network"),
    ],
    ids=["mixed", "two"],
)
def test_pajek_files_that_hold_no_one_network(text, message):
    with pytest.raises(InputError, match=message):
        read(save(text, "graph.net"), save(NODES, "nodes.csv"))


def test_arcs_that_point_from_the_cited_can_be_turned():
    save("*Vertices 3\n2000\n2001\n2002\n", "years.clu")
    save('*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n*Arcs\n1 2\n1 3\n2 3\n', "flow.net")
    with pytest.raises(InputError, match=r"swapped.*source and target"):
        read("flow.net", "years.clu")
    assert pairs(read("flow.net", "years.clu", source="target", target="source")) == PAIRS


def gexf(graph, nodes, edges, space="http://gexf.net/1.3"):
    """Write a file in which b cites a, and c cites both, with some more attributes for each."""
    nodes = [f'<node id="{id}" {more}</node>' for id, more in zip("abc", nodes, strict=True)]
    edges = [
        f'<edge source="{i}" target="{j}" {more}</edge>'
        for (i, j), more in zip(sorted(PAIRS), edges, strict=True)
    ]
    body = f"<nodes>{''.join(nodes)}</nodes><edges>{''.join(edges)}</edges>"
    text = f'<gexf xmlns="{space}"><graph defaultedgetype="directed" {graph}{body}</graph></gexf>'
    return read(save(text, "graph.gexf"))


@pytest.mark.parametrize(
    "space", ["http://gexf.net/1.3", "http://www.gexf.net/1.3", "http://www.gexf.net/1.1draft"]
)
@pytest.mark.parametrize(
    ("graph", "node"),
    [
        (">", 'start="{}">'),
        ('timeformat="dateTime">', 'start="{}-01-01T00:00:00.000Z">'),
        ('timerepresentation="timestamp">', 'timestamps="&lt;[{}.0, 2020.0]&gt;">'),
        (">", '><spells><spell start="2010"/><spell start="{}" end="2005"/></spells>'),
        (
            '><attributes class="node"><attribute id="7" title="year"/></attributes>',
            '><attvalues><attvalue for="7" value="{}"/></attvalues>',
        ),
    ],
    ids=["double", "dateTime", "timestamps", "spells", "attribute"],
)
def test_gexf_dates_nodes(graph, node, space):
    net = gexf(graph, map(node.format, BIRTHS.values()), [">"] * 3, space)
    assert (pairs(net), births(net), net.directed) == (PAIRS, BIRTHS, True)


def test_gexf_dates_edges():
    edges = [
        'timestamp="2005">',
        'intervals="&lt;[2006, 2007]; [2008, 2009]&gt;">',
        'start="2011">',
    ]
    net = gexf('start="2000">', [">", 'start="2001">', 'start="2002">'], edges)
    assert (births(net), list(net.time)) == (BIRTHS, [2005, 2006, 2011])
    np.testing.assert_array_equal(net.end, [np.nan, 2009, np.nan])


def test_a_graphml_default_dates_the_nodes_without_a_value():
    text = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="k" for="node" attr.name="year"><default>1990</default></key>
<graph edgedefault="undirected">
<node id="old"/><node id="new"><data key="k">1995</data></node>
<edge source="new" target="old" directed="true"/></graph></graphml>"""
    net = read(save(text, "graph.xml"))
    assert (births(net), net.directed) == ({"old": 1990, "new": 1995}, True)


def test_gephi_says_in_a_column_that_edges_are_undirected():
    text = "Source,Target,Type,Id,Weight,Year\nx,y,Undirected,0,1,2001\ny,x,Undirected,1,1,2002\n"
    net = read(save(text, "edges.csv"))
    assert (net.directed, net.n_edges, net.left_out) == (False, 1, {"repeated edges": 1})


@pytest.mark.parametrize(("kind", "removal"), [("asym dynamic", "5 4"), ("sym dynamic", "4 5")])
def test_konect_removals_end_an_edge_and_make_none(kind, removal):
    events = ["7 6 -1 2000", "5 4 +1 2001", "6 4 +1 2002", f"{removal} -1 2003", "5 4 +1 2004"]
    net = read(save("\n".join([f"% {kind}", *events]), "out.links"), repeats="first")
    assert read("out.links").edges["end"].fillna(0).tolist() == [2003, 0, 0]
    assert net.edges[["time", "end"]].fillna(0).values.tolist() == [[2001, 2003], [2002, 0]]
    assert net.left_out == {"removals of edges that were never added": 1, "repeated edges": 1}
    assert read(save("\n".join(["% asym signed", *events[:3]]), "out.votes")).n_edges == 3


def test_lens_is_joined_by_its_own_id():
    text = """Lens ID,Title,Date Published,Publication Year,DOI,References,Citing Works Count
010-001,Old,,1990,10.5/old,,1
010-002,New,1995-10-01,1995,,010-001; 010-777,0
"""
    net = read(save(text, "lens-export.csv"))
    assert (pairs(net), list(net.birth)) == ({("010-002", "010-001")}, [1990, 1995.75])


def test_opencitations_tells_works_apart_by_omid():
    text = """citing,cited,creation,timespan
doi:10.1/m2 omid:br/5 doi:10.1/m1,omid:br/4,2001,P1Y
omid:br/6,omid:br/5 doi:10.1/m3,2003,P2Y
"""
    assert pairs(read(save(text, "index.csv"))) == {
        ("10.1/m2", "omid:br/4"),
        ("omid:br/6", "10.1/m2"),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Work ID,Title,Year\nW7,Old,1990\nW8,New,1995\n",
        "Work ID,Date,Cites\nW7,1990,3\nW8,1995,3\n",
    ],
)
def test_the_csv_of_the_openalex_website_has_no_citations(text):
    with pytest.raises(InputError, match=r"OpenAlex.*website"):
        read(save(text, "works.csv"))


@pytest.mark.parametrize(
    "text", ["TY  - JOUR\nPY  - 1990\nER  -\n", "@article{x,\n year = {1990},\n}\n"]
)
def test_files_of_reference_managers_are_refused_by_name(text):
    with pytest.raises(InputError, match=r"RIS, BibTeX.*Plain text"):
        read(save(text, "savedrecs.txt"))


def test_the_documented_route_from_dois_to_openalex(monkeypatch):
    asked = []

    def answer(url, path):
        asked.append(unquote(url))
        save(json.dumps({"results": openalex_works()[len(asked) - 1 :][:2]}), path)

    monkeypatch.setattr("urllib.request.urlretrieve", answer)
    pd.DataFrame({"DOI": ["10.1/w1", None, "10.1/w,3", "10.1/w2"]}).to_csv("export.csv")
    page = (HOME / "book" / "formats.md").read_text(encoding="utf-8")
    exec(
        next(code for code in re.findall(r"(?s)```python\n(.*?)```", page) if "openalex" in code),
        {},
    )
    assert "filter=doi:10.1/w1|10.1/w2&" in asked[0]
    assert "/works/doi:10.1/w,3?" in asked[1]
    assert all(url.endswith("&api_key=YOUR_KEY") for url in asked)
    assert read("works").n_edges == 3


def dated_graph(kind=nx.DiGraph):
    graph = kind(sorted(PAIRS))
    nx.set_node_attributes(graph, BIRTHS, "year")
    return graph


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph, nx.MultiDiGraph])
def test_gml_and_node_link_json(kind):
    graph = dated_graph(kind)
    nx.write_gml(graph, "graph.gml")
    for name in ("graph.gml", save(json.dumps(nx.node_link_data(graph, edges="links")), "g.json")):
        net = read(name)
        assert (pairs(net), births(net), net.directed) == (PAIRS, BIRTHS, graph.is_directed())


def test_gml_with_accents_and_events():
    nodes = 'node [ id 0 label "Zoë" ] node [ id 1 label "Al" ]'
    edges = " ".join(f"edge [ source 0 target 1 time {year} ]" for year in (2001, 2002))
    net = read(save(f'Creator "me"\ngraph\n[ directed 1 {nodes} {edges} ]', "g.txt"))
    assert net.edges.values.tolist() == [["Zoë", "Al", 2001], ["Zoë", "Al", 2002]]


@pytest.mark.parametrize("key", ["id", "name"])
def test_links_may_give_the_places_of_their_nodes(key):
    nodes = [{key: name, "year": year} for name, year in BIRTHS.items()]
    links = [{"source": i, "target": j} for i, j in [(1, 0), (2, 0), (2, 1)]]
    net = read(save(json.dumps({"nodes": nodes, "links": links}), "d3.json"))
    assert (pairs(net), births(net)) == (PAIRS, BIRTHS)


@pytest.mark.parametrize("version", [114, 118])
def test_stata(version):
    edges = {"citing": [2.0, 3.0], "cited": [1, 1], "date": pd.to_datetime(["2001-07", "2002-01"])}
    options = {"write_index": False, "convert_dates": {"date": "td"}, "version": version}
    pd.DataFrame(edges).to_stata("edges.dta", **options)
    assert read("edges.dta").edges.values.tolist() == [["2", "1", 2001.5], ["3", "1", 2002]]
    with pytest.raises(InputError, match=r"Cannot read cut\.dta"):
        read(save(Path("edges.dta").read_bytes()[:150], "cut.dta"))


def test_stata_labels_stand_for_their_codes():
    edges = pd.DataFrame(sorted(PAIRS), columns=["from", "to"], dtype="category")
    edges.to_stata(
        "edges.dta", write_index=False
    )  # b has the code 0 as a source, and 1 as a target
    assert pairs(read("edges.dta", save(NODES, "nodes.csv"))) == PAIRS


@pytest.mark.parametrize("form", ["page", "one a file"])
def test_crossref(form):
    def work(name, date, *cited):
        references = [{"key": "ref1", "unstructured": "A book"}]
        references += [{"key": "ref2", "DOI": f"10.1000/{doi}"} for doi in cited]
        return {
            "DOI": f"10.1000/{name}",
            "title": [name.upper()],
            "author": [{"given": "J.", "family": "Doe", "sequence": "first"}, {"name": "A Team"}],
            "created": {"date-parts": [[2015, 1, 1]]},
            "issued": {"date-parts": [date]},
        } | ({"reference": references} if cited else {})

    works = [work("a", [2000]), work("b", [2001, 7], "A"), work("c", [2002, 4, 1], "a", "b")]
    works += [work("undated", [None])]
    for k, message in enumerate([{"items": works}] if form == "page" else works):
        save(json.dumps({"status": "ok", "message": message}), f"{k}.json")
    net = read("*.json")
    assert pairs(net) == {(f"10.1000/{i}", f"10.1000/{j}") for i, j in PAIRS}
    assert list(net.birth) == [2000, 2001.5, 2002.25]
    assert net.nodes.loc["10.1000/a", ["label", "authors"]].tolist() == ["A", "Doe, J.|A Team"]
    pd.DataFrame(works).to_csv("works.csv", index=False)
    assert read("works.csv").nodes[["time", "label"]].equals(net.nodes[["time", "label"]])


@pytest.mark.parametrize("form", ["json", "parquet", "excel"])
def test_an_export_is_known_by_its_fields_in_any_kind_of_file(form):
    rows = {"citing": ["omid:br/2 doi:10.1/b"], "cited": "omid:br/1 doi:10.1/a"}
    table = pd.DataFrame(rows | {"creation": "2010-04", "timespan": "P10Y3M"})
    options = {"json": {"orient": "records"}, "excel": {"engine": "openpyxl"}}.get(form, {})
    with open("index", "wb") as file:
        getattr(table, f"to_{form}")(file, **options)
    assert births(read("index")) == {"10.1/a": 2000, "10.1/b": 2010.25}


def test_a_null_among_json_records_is_a_work_that_was_not_found():
    works = [{"paperId": "a", "year": 2000}, None, {"paperId": "b", "year": 2001, "refs": ["a"]}]
    assert pairs(read(save(json.dumps(works), "batch.json"))) == {("b", "a")}


def test_a_record_with_items_of_its_own_is_no_page():
    trade = {"from": "b", "to": "a", "year": 2001, "items": [{"name": "tea"}]}
    assert pairs(read(save(json.dumps(trade), "trades.jsonl"))) == {("b", "a")}
    assert read(save(json.dumps({"count": 1, "results": [trade]}), "page.json")).n_edges == 1


def test_web_of_science_from_bibliometrix_and_with_nothing_that_matches():
    text = """"UT","AU","ID","PY","VL","BP","DI","CR"
"1","DOE J;ROE R","LIGHT",2000,"1","2",NA,"OLD Z, 1950, LIGHT"
"2","POE P","LENS",2001,"3","4","10.1000/B","{}, LIGHT, V1, P2;OLD Z, 1950, LENS"
"""
    assert pairs(read(save(text.format("DOE, J, 2000"), "works.csv"))) == {("10.1000/b", "1")}
    with pytest.raises(InputError, match="No reference"):
        read(save(text.format("WU D, 1999"), "works.csv"))


def test_a_folder_from_netzschleuder():
    Path("net").mkdir()
    save("# source, target, time\n1,0,2001\n2,0,2002\n", "net/edges.csv")
    save('# index, name, _pos\n0,a,"[0, 1]"\n1,b,"[1, 1]"\n2,c,"[1, 0]"\n', "net/nodes.csv")
    save('# prop_name, value\nabout,"a \\"toy, in short\\""\n', "net/gprops.csv")
    assert read("net", "net").nodes["label"].to_dict() == {"0": "a", "1": "b", "2": "c"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", "Matrix Market.*CSV"),
        (b"X\n\0\0\0\3\0\4\3\1", "R's own format.*CSV"),
        ("#*A title\n#@A. Writer\n#t2000\n#index1\n", "AMiner.*CSV"),
        ("digraph G {\n b -> a;\n}\n", "not one that can be read.*CSV"),
        ('<?xml version="1.0"?>\n<papers><paper id="a"/></papers>', "not one that can be read"),
        ("a\nb\nc\n", "Cannot find a table.*CSV"),
        ('{"a": {"b": 1}}', "Cannot find a table.*CSV"),
        ('{"nodes": 3, "links": 2}', "lists of objects"),
        ("graph [ node [ id 0 ] edge [ source 0 target 5 ] ]", "damaged GML"),
    ],
    ids=range(9),
)
def test_a_file_that_is_not_understood_says_what_to_bring(content, message):
    with pytest.raises(InputError, match=message):
        read(save(content, "file"), save(NODES, "nodes.csv"))


def test_utf_16_in_cyrillic_is_text():
    text = "source\ttarget\tyear\n" + "".join(f"Жуков{k}\tПавлов\t2000\n" for k in range(9))
    assert read(save(text.encode("utf-16"), "edges.txt")).n_edges == 9
