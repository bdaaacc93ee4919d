"""The registered datasets, description files, and downloads."""

import gzip
import hashlib
import importlib.util
import json
import os
import re
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pooch
import pytest
from scipy import sparse
from test_tables import EDGES, NODES, PAIRS, _in_a_scratch_folder, births, pairs, save  # noqa: F401

from tnull_lite.errors import InputError
from tnull_lite.io.datasets import Description, describe, load, registered
from tnull_lite.io.home import HOME
from tnull_lite.io.reading import read
from tnull_lite.network.cells import split
from tnull_lite.publish.pages import catalogue

pytestmark = pytest.mark.filterwarnings("ignore::tnull_lite.errors.DataWarning")
needs_data = pytest.mark.skipif(not os.environ.get("TNULL_DATA_DIR"), reason="no TNULL_DATA_DIR")


def test_rfc():
    net = load("rfc")
    assert (net.n_nodes, net.n_edges, len(net.milestones), net.left_out) == (9154, 97_336, 129, {})
    assert net.nodes.loc["RFC791", ["time", "label"]].tolist() == [
        1981 + 8 / 12,
        "Internet Protocol",
    ]
    citations = net.edges["target"].value_counts()
    assert (citations.index[0], citations.iloc[0]) == ("RFC2119", 4956)
    assert citations[["RFC5741", "RFC7841"]].max() < 20  # boilerplate names each over 1,000 times


def test_what_counts_as_a_mention_of_an_rfc():
    spec = importlib.util.spec_from_file_location("rebuild", HOME / "data" / "rfc" / "rebuild.py")
    spec.loader.exec_module(rebuild := importlib.util.module_from_spec(spec))
    text = """   More is available in Section 2 of

Doe                 Standards Track              [Page 1]
\f
RFC 6212            A Wrong Header              July 2011

   RFC 5741.  See [RFC0791], RFC-822, RFC #33 and RFC
   2119, but not RFC 44520.   This RFC
   4    is in a table of an RFC
7.3.  A Heading
"""
    assert rebuild.mentions(text) == {791, 822, 33, 2119}


@needs_data
@pytest.mark.parametrize(
    ("name", "n_nodes", "n_edges", "n_milestones", "years"),
    [
        ("scotus", 30_288, 216_738, 543, [1754, 2002]),
        ("hepth", 27_770, 352_768, 0, [1992, 2003]),
        ("films", 2_773, 2_784, 37, [1902, 2019]),
        ("nberwp", 15_802, 41_354, 0, [1973, 2021]),
        ("collegemsg", 1_899, 59_835, 0, [2004, 2004]),
    ],
)
def test_public_datasets(name, n_nodes, n_edges, n_milestones, years):
    assert describe(name).available  # so that no test ever downloads
    net = load(name)
    assert (net.n_nodes, net.n_edges, len(net.milestones)) == (n_nodes, n_edges, n_milestones)
    assert list(net.birth[[0, -1]] // 1) == years
    assert (net.directed, net.inferred) == (name != "nberwp", name in ("nberwp", "collegemsg"))
    if name == "hepth":
        assert (net.left_out, net.forward.sum()) == ({"self-loops": 39}, 943)
    if name == "collegemsg":
        assert net.simple().n_edges == 20_296


@needs_data
def test_nberwp_as_papers_and_authors_projects_to_its_coauthors():
    assert describe("nberwp").available
    signed = load("nberwp", two_mode=True).adjacency()
    assert sparse.triu(signed.T @ signed, 1).nnz == 41_354


@needs_data
def test_raw_files_of_scotus_need_no_options():
    assert describe("scotus").available
    net = read(*describe("scotus").files())
    assert (net.n_nodes, net.n_edges, net.forward.sum()) == (30_288, 216_738, 0)


@pytest.mark.parametrize("name", ["trend", "copying", "founders"])
def test_synthetic_datasets_are_seeded_and_say_so(name):
    assert describe(name).synthetic
    assert "Synthetic" in describe(name).title
    net = load(name, n_nodes=300)
    assert net.n_nodes == 300
    path = save(describe(name).to_yaml().replace("6000", "300"), "small.yml")
    assert load(path).edges.equals(net.edges)


def test_the_catalogue_has_every_dataset():
    bundled = [name for name in registered() if describe(name).bundled]
    assert describe("rfc") == describe("rfc") != describe("trend")
    assert bundled == ["rfc", "copying", "founders", "trend"]
    for name in registered():
        assert f"## `{name}`" in catalogue()
        assert describe(name).about["limits"] in catalogue()
        assert "window" in describe(name).parameters


def test_unknown_datasets():
    with pytest.raises(InputError, match=r"rfc.*scotus"):
        load("rfcs")
    with pytest.raises(InputError, match=r"tn\.read"):
        load(save(EDGES, "edges.csv"))
    with pytest.raises(InputError, match="not synthetic"):
        load("rfc", n_nodes=10)


def test_a_description_works_from_any_folder_and_keeps_text(monkeypatch):
    Path("my data").mkdir()
    save("no,yes,ended\n0001001,010,2005\n", "my data/e.csv")
    save("id,born\n010,0001\n0001001,0104\n", "my data/n.csv")
    text = """format: 1
title: 1984
edges: {file: e.csv, source: no, target: yes, end: ended, time_format: years}
nodes: {file: n.csv, time: born, time_format: "%y%m"}
milestones: {ids: [010]}
directed: false
parameters: {layers: auto, window: 20}
"""
    first = describe(save(text, "my data/Mon réseau.yml"))
    second = describe(save(first.to_yaml(), "copy.yml"))
    monkeypatch.chdir("..")
    for description in (first, second):
        net = description.load()
        assert net.edges.values.tolist() == [["0001001", "010", 2001.25, 2005]]
        assert (list(net.milestones), net.directed) == (["010"], False)
        assert (description.name, description.title) == ("Mon-r-seau", "1984")
        assert description.parameters == {"layers": "auto", "window": 20}
        assert [file.name for file in description.files()] == ["e.csv", "n.csv"]


def test_aliases_shorthands_and_empty_entries_are_accepted():
    save(EDGES, "e.csv"), save(NODES, "n.csv")
    text = "title: &t Café\nedges: [e.csv]\nnodes: n.csv\nabout: {source: *t}\nkeep:\ndirected: Yes"
    description = describe(save(text.encode("cp1252"), "old.yml"))
    assert (description.about, pairs(description.load())) == ({"source": "Café"}, PAIRS)


def test_the_columns_of_groups_and_authors_survive_from_json():
    works = [
        {"id": "a", "year": 2000, "Topic": "x", "by": [{"name": "Lee, A."}, {"name": "Ray, B."}]},
        {"id": "b", "year": 2001, "Topic": "y", "by": [], "references": ["a"]},
    ]
    description = Description.from_files(
        save(json.dumps(works), "w.json"), group="topic", authors="by"
    )
    nodes = description.load().nodes
    assert list(nodes[description.group]) == ["x", "y"]
    assert list(split(nodes[description.authors])) == ["Lee, A.", "Ray, B."]
    assert list(read("w.json", group="year").nodes["year"]) == [2000, 2001]


def test_a_description_from_files_reads_as_they_do():
    tables = save("x,y\na,b\na,c\n", "e.csv"), save(NODES, "n.csv"), save("a\n", "m.txt")
    options = {"source": "y", "target": "x", "years": (2000, 2001), "directed": False, "end": None}
    path = save(Description.from_files(*tables, **options).to_yaml(), "made.yml")
    net = load(path)
    assert net.edges.equals(read(*tables, **options).edges)
    assert (net.n_edges, net.directed, list(net.milestones)) == (1, False, ["a"])
    Path("m.txt").unlink()
    assert not describe(path).available


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 2\nlinks: e.csv", "newer"),
        ("edge: e.csv", "no entry 'edge'.*edges"),
        ("edges: {file: e.csv, from: a}", "no entry 'from'.*source"),
        ("title: Nothing", "source of edges"),
        ("edges: e.csv\nparameters: {layer: 5}", "layers"),
        ("edges: e.csv\ndirected: maybe", "directed.*boolean"),
        ("edges: e.csv\nnodes: n.csv\nkeep: {years: 2000}", "years.*list"),
        ("generator: {n_nodes: many}", "n_nodes.*integer"),
        ("edges: e.csv\ndownload: {../e.csv: {url: x, sha256: y}}", "download: ../e.csv"),
        (
            "edges: e.csv\nkeep: {years: [1, 2]}\nkeep: {giant_component: yes}",
            "keep is given twice",
        ),
        ("edges: e.csv\nparameters: {layers: many}", "layers must be auto"),
        ("edges: e.csv\ndownload: {e.csv: {url: x}}", "download: e.csv.*required"),
        ("recipe: soup", "hepth"),
        ("edges: [", "bad.yml"),
        ("", "key: value"),
    ],
)
def test_faulty_descriptions(text, message):
    save(EDGES, "e.csv"), save(NODES, "n.csv")
    with pytest.raises(InputError, match=message):
        load(save(text, "bad.yml"))


def documented(title):
    """Return the description with this title from the book's page on formats."""
    page = (HOME / "book" / "formats.md").read_text(encoding="utf-8")
    return next(text for text in re.findall(r"(?s)```yaml\n(.*?)```", page) if title in text)


def test_the_documented_route_for_aps():
    dates = {
        "PhysRev.47.777": "1935-05-01",
        "PhysRevLett.1.1": "2009-12-31",
        "PhysRevX.1.1": "2011-08-01",
    }
    with zipfile.ZipFile("aps-metadata.zip", "w") as archive:
        for name, date in dates.items():
            title = {"value": f"On {name}", "format": "html"}
            record = {
                "id": f"10.1103/{name}",
                "title": title,
                "date": date,
                "authors": [{"name": "A"}],
            }
            archive.writestr(f"aps/{name[:8]}/1/{name}.json", json.dumps(record, indent=2))
    old, new, late = (f"10.1103/{name}" for name in dates)
    save(f"citing_doi,cited_doi\n{new},{old}\n{late},{old}\n", "aps-citations.csv")
    save(f"https://doi.org/{old}\n", "milestones.txt")
    description = describe(save(documented("Physical Review"), "aps.yml"))
    net = description.load()
    assert pairs(net) == {(new.lower(), old.lower())}
    assert net.nodes.loc[net.milestones].values.tolist() == [
        [1935 + 4 / 12, "On PhysRev.47.777", "A"]
    ]
    assert description.parameters["window"] == 1000


LINKS = """CRC: 0x00000000  File: movie-links.list

MOVIE LINKS LIST
================

"A Series" (1990) {Pilot (#1.1)}
  (references Café, the (Old) One (1942))

Café, the (Old) One (1942)
  (referenced in Namesake (1999/II))
  (spoofed in Late (2015))
  (featured in Clips (2001) (TV))

Far (1950)
  (references Away (1940))

Namesake (1999/II)
  (references Café, the (Old) One (1942))
  (spoofs Undated (????))
  (follows Away (1940))
  (features A Game (1998) (VG))
  (references Twin (1999))
  (references Clips (2001) (TV))
"""


def test_the_documented_route_for_imdb():
    save(gzip.compress(LINKS.encode("latin-1")), "movie-links.list.gz")
    old = "Café, the (Old) One (1942)"
    save(old + "\n", "oscars.txt")
    net = read("movie-links.list.gz", None, "oscars.txt", years=[1894, 2011], giant_component=True)
    assert net.left_out["links to a film of the same year or later"] == 2
    assert births(net) == {old: 1942, "Namesake (1999/II)": 1999, "Clips (2001) (TV)": 2001}
    assert pairs(net) == {("Namesake (1999/II)", old), ("Clips (2001) (TV)", old)}
    assert list(net.milestones) == [old]

    countries = f"""COUNTRIES LIST\n==============\n"A Series" (1990)\tUSA\n{old}\t\tFrance
{old}\t\tUSA\nClips (2001) (TV)\t\t\tUK\nNamesake (1999/II)\tUSA\nUnlinked (1960)\tUSA\n"""
    save(gzip.compress(countries.encode("latin-1")), "countries.list.gz")
    net = load(save(documented("IMDb"), "imdb.yml"))
    assert births(net) == {old: 1942, "Namesake (1999/II)": 1999}


class Server(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        content = EDGES.replace("c,b", "c,c" if self.path == "/changed" else "c,b").encode()
        self.send_response(404 if self.path == "/missing" else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:10] if self.path == "/cut" else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path / "cache")
    monkeypatch.delenv("TNULL_DATA_DIR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Server) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def remote(port, path):
    save(NODES, "n.csv")
    origin = {
        "url": f"http://127.0.0.1:{port}/{path}",
        "sha256": hashlib.sha256(EDGES.encode()).hexdigest(),
    }
    entries = {"edges": "e.csv", "nodes": "n.csv", "download": {"e.csv": origin}}
    return describe(save(json.dumps(entries), "remote.yml"))


def test_a_download_happens_once(server):
    description = remote(server.server_port, "good")
    assert (description.available, server.requests) == (False, 0)
    assert pairs(description.load()) == pairs(description.load()) == PAIRS
    assert (description.available, server.requests) == (True, 1)
    description.files()[0].write_bytes(b"damaged")
    assert (pairs(description.load()), server.requests) == (PAIRS, 2)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("changed", "SHA-256"),
        ("cut", "cut off|SHA-256"),
        ("missing", "404"),
        (None, "no connection"),
    ],
)
def test_a_failed_download_leaves_no_file(server, path, message):
    with socket.socket() as deaf:  # a port of our own, on which nothing listens
        deaf.bind(("127.0.0.1", 0))
        description = remote(server.server_port if path else deaf.getsockname()[1], path)
        with pytest.raises(InputError, match=f"Could not download.*({message}).*TNULL_DATA_DIR"):
            description.load()
    assert not description.available
    assert [file for file in Path("cache").rglob("*") if file.is_file()] == []


def test_the_data_folder_comes_first_and_is_checked(server, monkeypatch):
    description = remote(server.server_port, "good")
    Path("own/remote").mkdir(parents=True)
    save(EDGES, "own/remote/e.csv")
    monkeypatch.setenv("TNULL_DATA_DIR", "own")
    assert (pairs(description.load()), server.requests) == (PAIRS, 0)
    save(EDGES + "c,d\n", "own/remote/e.csv")
    with pytest.raises(InputError, match="SHA-256"):
        description.load()
