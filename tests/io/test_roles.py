"""Which column is which: each guess is held against the data."""

import json

import numpy as np
import pandas as pd
import pytest
from test_tables import BIRTHS, PAIRS, _in_a_scratch_folder, births, pairs, read_text, save  # noqa: F401

from tnull_lite.errors import InputError
from tnull_lite.io.reading import read
from tnull_lite.network.cells import split

pytestmark = pytest.mark.filterwarnings("ignore::tnull_lite.errors.DataWarning")


@pytest.mark.parametrize(
    "text",
    [
        "Track,Year,Heading,Code,References\nx,2000,On a,a,\nx,2001,On b,b,a\ny,2002,On c,c,a;b\n",
        "Track,Year,Code,InternalReferences\nx,2000,a,\nx,2001,b,a\ny,2002,c,a;b\n",
        "Id,Year,Code,References\n1,2000,a,\n2,2001,b,a\n3,2002,c,a;b\n",
        "Source,Year,Code,Citations\nJ,2000,a,\nJ,2001,b,a\nK,2002,c,a;b\n",
        "Source,Cited,Year,Code,References\nJ,2,2000,a,\nJ,1,2001,b,a\nK,0,2002,c,a;b\n",
        "paper,year,cited_by\na,2000,b|c\nb,2001,c\nc,2002,\n",
        "Title,Year,Key,Citers\nOne,2000,a,\"['b', 'c']\"\nTwo,2001,b,['c']\nThree,2002,c,[]\n",
        "id,year,refs\na,2000,\nb,2001,[{'id': 'a'}]\nc,2002,\"[{'id': 'a'}, {'id': 'b'}]\"\n",
    ],
    ids=lambda text: text.split("\n")[0],
)
def test_the_id_column_is_the_one_that_the_lists_match(text):
    net = read_text(text, None)
    assert (pairs(net), births(net), net.left_out) == (PAIRS, BIRTHS, {})


@pytest.mark.parametrize("seed", range(8))
def test_tables_of_works_in_any_order_of_columns(seed):
    """Numbers that are pages, counts or rows must not be taken for the numbers that are ids."""
    rng = np.random.default_rng(seed)
    codes = rng.choice(np.arange(100, 2000), 60, replace=False)
    cited = [rng.choice(codes[:k], min(k, 3), replace=False) for k in range(60)]
    works = {
        "No": np.arange(1, 61),
        "Page": rng.integers(1, 2000, 60),
        "Code": codes,
        "Year": 1950 + np.arange(60),
        "References": [["; ", "|", ",", " "][seed % 4].join(map(str, ids)) for ids in cited],
    }
    pd.DataFrame(works)[rng.permutation([*works])].to_csv("works.csv", index=False)
    expected = {(str(i), str(j)) for i, ids in zip(codes, cited, strict=True) for j in ids}
    assert pairs(read("works.csv")) == expected


def test_references_as_objects_in_json():
    def cite(*ids):
        return [{"title": "Some title", "paperId": id} for id in ids]

    lists = {"a": cite(), "b": cite("a", None), "c": cite("a", "b")}
    works = [{"paperId": id, "year": BIRTHS[id], "references": refs} for id, refs in lists.items()]
    net = read(save(json.dumps({"data": works}), "works.json"))
    assert (pairs(net), sum(net.left_out.values())) == (PAIRS, 1)


@pytest.mark.parametrize("mark", [";", "; ", ",", "|"])
@pytest.mark.parametrize("old", ["10.9/55(1970)12<3:x>2.0.co;2", "a{0}1", "a{0}1{0}2"])
def test_ids_that_hold_the_separator_survive(old, mark):
    old = old.format(mark)
    refs = ["", old, f"{old}{mark}b", f"b{mark}{old}{mark}c"]
    net = read(pd.DataFrame({"id": [old, "b", "c", "d"], "year": range(4), "references": refs}))
    assert (net.n_edges, net.n_nodes, net.left_out) == (6, 4, {})


@pytest.mark.parametrize("mark", ["; ", ", "])
def test_a_message_may_have_several_recipients(mark):
    text = f'from,to,date\nal,"bo{mark}cy",2001\nbo,al,2002\ncy,"al{mark}di",2003\ndi,,2004\n'
    net = read_text(text, None)
    assert pairs(net) == {("al", "bo"), ("al", "cy"), ("bo", "al"), ("cy", "al"), ("cy", "di")}
    assert (list(net.time), sum(net.left_out.values())) == ([2001, 2001, 2002, 2003, 2003], 1)


def test_a_node_may_have_several_awards():
    nodes = "id,year,prize\na,2000,Best; Lasting\nb,2001,Best\nc,2002,Lasting work\n"
    net = read_text(nodes=nodes, milestone_column="prize", milestone_value="lasting")
    assert list(net.milestones) == ["a"]


def test_names_split_only_at_semicolons_and_bars():
    cells = {
        "a": "Lee, A.; Ray, B.|Orr, C.",
        "b": None,
        "c": "NA",
        "d": ["Wu, D."],
        "e": '["Li, E."]',
    }
    values = split(pd.Series(cells))
    assert list(values) == ["Lee, A.", "Ray, B.", "Orr, C.", "Wu, D.", "Li, E."]
    assert list(values.index) == list("aaade")


def test_a_list_of_contacts_starts_with_the_time():
    met = [(1711, 1850), (1850, 1902), (1902, 1711), (1902, 1633), (1633, 1850)]
    text = "".join(f"{{}} {i} {j} 2B 3A\n" for i, j in met)
    net = read_text(text.format(*range(1_300_000_000, 1_300_000_100, 20)), None, directed=False)
    assert (net.n_nodes, net.n_edges, set(net.time // 1)) == (4, 5, {2011})
    with pytest.raises(InputError, match=r"column '1'.*time_format"):
        read_text(text.format(*range(31_220, 31_320, 20)), None)
    assert read_text(text.format(*range(5)), None, edge_time="1").n_nodes == 4


@pytest.mark.parametrize("time", ["1300000000", "2011-03-13"])
def test_a_time_that_comes_first_is_no_id_even_if_no_one_meets_twice(time):
    net = read_text(f"{time},1711,1850\n{time},1712,1851\n", None)
    assert pairs(net) == {("1711", "1850"), ("1712", "1851")}


def test_a_date_and_a_clock_make_one_time():
    net = read_text("from,to,time,date\na,b,06:00,2001-04-01\nb,c,6:00 PM,2001-04-01\n", None)
    assert (net.time - 2001.25) * 12 * 30 == pytest.approx([0.25, 0.75])


def test_ids_like_decimals_stay_apart():
    net = read_text("source,target,year\n3.0,1.0,2001\n3.1,3.0,2002\n", None)
    assert pairs(net) == {("3.0", "1.0"), ("3.1", "3.0")}
    assert read_text("source,target,year\n3,1.0,2001\n4,3.0,2002\n", None).n_nodes == 3


def test_a_bare_na_among_quoted_ids_is_missing():
    net = read_text('"from","to","year"\n"b","NA",2001\n"c",NA,2002\n', None)
    assert pairs(net) == {("b", "NA")}
    assert net.left_out["edges with an unknown or undated end"] == 1


def test_ids_that_lost_their_zeros_match_if_that_is_unambiguous():
    nodes = "0042\t2000-01-05\n007\t2000-02-01\n07\t2000-03-01\n0100\t2001-01-01\n"
    net = read_text("100 42\n100 7\n", nodes)
    assert (pairs(net), sum(net.left_out.values())) == ({("0100", "0042")}, 1)
    assert read_text("0100 0042\n100 007\n", nodes).n_edges == 1


def rows(header, row):
    return "\n".join([header, *(row.format(k=k, year=1950 + k, count=k % 7) for k in range(1, 40))])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("paper,title,year\np1,Old,1990\np2,New,1995\n", "'paper' and 'title' look like"),
        (rows("code,venue,year", "p{k},J{count},{year}"), "'code' and 'venue' look like"),
        (rows("", "p{k},On {k},{year}"), "'1' and '2' look like"),
        (rows("id,cited_by,year", "{k},{count},{year}"), "'cited_by' and 'id' look like"),
        (rows("source,citations,year", "J{count},{count},{year}"), "look like"),
        (rows("id,references,year", "{k},{count},{year}"), "'id' and 'references' look like"),
        ("id,year,references\na,2000,q\nb,2001,r;s\n", r"No reference.*'q'.*'a'"),
        ("id,year,references\na,2000,\nb,2001,\n", "holds no reference"),
        ("recipient,year,size\nal,2000,12.5\nbo,2001,3\n", "'size' and 'recipient' look like"),
        ("from,to,time,year\nb,a,12.5,2001\n", "'time' and 'year'"),
        ("source,target,year\na,a,2000\n", "No edge is usable.*self-loops"),
        (
            "from,to,date,timestamp\nb,a,1990-01-02,2024-05-06\n",
            "'date' and 'timestamp'.*edge_time",
        ),
        (
            "id,filing date,hearing date,refs\na,1990,2010,\nb,1991,2011,a\n",
            "could each hold the times",
        ),
    ],
    ids=range(13),
)
def test_a_guess_that_the_data_denies_is_a_question(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text, None)


def test_two_columns_that_could_be_the_ids():
    nodes = "id,code,year\n1,3,2000\n2,4,2000\n7,1,2001\n8,2,2001\n"
    with pytest.raises(InputError, match=r"'id' or in 'code'.*option node"):
        read_text("1 3\n2 4\n", nodes)
    assert pairs(read_text("1 3\n2 4\n", nodes, node="code")) == {("1", "3"), ("2", "4")}


def test_users_and_items_share_no_id_and_are_still_edges():
    text = "\n".join(["user,item,year", *(f"u{k // 3},i{k % 7},{1950 + k}" for k in range(40))])
    assert read_text(text, None, directed=False).n_edges == 40
