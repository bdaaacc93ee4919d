"""Pages speak of the things in the user's data, and write dates as the data has them."""

import pandas as pd
import pytest

import tnull_lite as tn
from tnull_lite.chapter import Words
from tnull_lite.io.datasets import Description


def words_of(times, source="source", directed=True, **entries):
    edges = pd.DataFrame({source: ["a", "b", "c"], "target": ["b", "c", "a"], "time": times})
    net = tn.GrowingNetwork.from_pandas(edges, source=source, directed=directed)
    net.record.columns["edges"] = {"source": source}
    return Words.of(net, Description("name", entries, None))


def test_words_follow_the_kind_of_network_and_its_columns():
    years = [2000, 2001, 2002]
    nodes = {"group": "Country_code", "authors": "inventors"}
    mail = words_of(years, "sender", nodes=nodes)
    assert (mail.kind, mail.Edges, mail.cites) == ("messages", "Messages", "writes to")
    assert (mail.citing, mail.cited) == ("writing to", "written to")
    assert (mail.groups, mail.author) == ("countries", "inventor")
    ties = words_of(years, directed=False, nodes={"group": "C1"})
    assert (ties.kind, ties.cited, ties.group) == ("ties", "linked to", "group")
    assert Words.of(tn.grow(50), Description("name", {}, None)).cited == "cited"


def test_a_description_has_the_last_word_and_brings_no_markup():
    words = {"node": "person", "cite": "reply to", "edge": "<b>$x$"}
    w = words_of([1, 2, 3], words=words, milestones={"name": "winners of five Oscars"})
    assert (w.Nodes, w.cites, w.cited) == ("People", "replies to", "replied to")
    assert (w.edge, w.milestone) == ("b x", "winner of five Oscars")


@pytest.mark.parametrize("phrase", ["an opinion", "an RFC", "a user", "a film"])
def test_the_article_suits_the_word(phrase):
    words = Words.named("citations", node=phrase.split()[1])
    assert words.fill("a {node}") == words.fill("an {node}") == phrase


@pytest.mark.parametrize(
    ("times", "first", "tenth_of_a_year"),
    [
        (["2004-04-15", "2004-05-31", "2004-10-26"], "15 April 2004", "37 days"),
        (["2004-12-31", "2005-01-01", "2005-02-03"], "31 December 2004", "37 days"),
        (["2004-04", "2004-05", "2004-10"], "April 2004", "1.2 months"),
        (["2004-04-15", "2010-05-31", "2014-10-26"], "2004", "37 days"),
        ([2004, 2005, 2006], "2004", "0.1 years"),
    ],
)
def test_dates_and_ages_suit_the_data(times, first, tenth_of_a_year):
    w = words_of(times)
    start = tn.GrowingNetwork.from_pandas(
        pd.DataFrame({"source": ["a"], "target": ["b"], "time": times[:1]})
    ).time[0]
    assert (w.date(start), w.duration(0.1)) == (first, tenth_of_a_year)
