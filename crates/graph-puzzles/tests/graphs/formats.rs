use graph_puzzles::formats::{self, Format, ParseErrorKind, WriteError};
use graph_puzzles::{LabeledGraph, classic, dominoes};

use crate::{check, multigraph};

fn edges(text: &str) -> Result<String, String> {
    let graph = formats::parse(text).map_err(|error| error.to_string())?;
    Ok(Vec::from_iter(graph.edges().map(|(a, b)| format!("{a}/{b}"))).join(" "))
}

#[test]
fn files_as_people_have_them_read_the_same() {
    for text in [
        "p edge 3 2\ne 1 2\ne 2 3",
        "\u{feff}c FILE: x\r\nc\r\n\r\np col 3 6\r\ne 2 1\r\ne\t1\t2\r\nn 1 5\r\ne 3 2 7\r\n",
        "My graph\np edges 3\ne 1 2\ncomment\ne 2 3\n",
        "p tw 3 2\n1 2\n2 3",
        "1 2\n2 3",
        "# title\n1\t2\n\n2\t3\n",
        "source,target\n\"1\",\"2\"\n2, 3,",
        "\"source\",\"target\"\n\"1\",\"2\"\n\"2\",\"3\"",
        "sep=;\n1;2\n2;3",
        "My graph,\n,\nFrom,To\n1,2\n2,3",
        "target,source\n2,1\n3,2",
        "1;2;0.5\n;;\n2;3;1",
        "1 -> 2\n2->3",
        "1 -- 2;\n2 -- 3;",
        "1 - 2\n2 - 3",
        "1 2 {'weight': 1}\n2 3 {}",
        " 1  2 # one\n 2  3",
        "1 2 0,5\n2 3 1,5",
        "% sym unweighted\n1\t2 7 1234567\n2\t3 1 1234568",
        "Id,Source,Target,Type\n7,1,2,Undirected\nId,Source,Target,Type\n8,2,3,Undirected",
        "(1, 2)\n(2, 3)",
        "EdgeView([(1, 2), ('2', \"3\", {'weight': 2})])",
        "[\n [\n  1,\n  2\n ],\n [2, 3]\n]",
        "%%MatrixMarket matrix coordinate real general\n% note\n3 3 3\n2 1 .5\n1 2 .5\n3 2 1",
    ] {
        assert_eq!(edges(text).as_deref(), Ok("1/2 2/3"), "{text}");
    }
    assert_eq!(edges("c d\nc d\ne p\np e").as_deref(), Ok("c/d c/d e/p p/e"));
    assert_eq!(edges("New York,\"Paris, TX\"").as_deref(), Ok("New York/Paris, TX"));
    assert_eq!(edges("a,\"b\tc;d\"").as_deref(), Ok("a/b\tc;d"));
    assert_eq!(edges("\"s\" t\n1 2").as_deref(), Ok("s/t 1/2"));
    assert_eq!(edges("s t\n1 t").as_deref(), Ok("s/t 1/t"));
    assert_eq!(edges("Hall #1,Hall #2").as_deref(), Ok("Hall #1/Hall #2"));
    assert_eq!(edges("\"a\nx\",b\nb,c").as_deref(), Ok("a\nx/b b/c"));
    // The examples in the definitions of sparse6 and digraph6.
    assert_eq!(edges(":Fa@x^").as_deref(), Ok("0/1 0/2 1/2 5/6"));
    let arcs = formats::read(&b"&DI?AO?"[..]).directed().single().unwrap();
    assert_eq!(
        Vec::from_iter(arcs.edges().map(|(a, b)| format!("{a}{b}"))),
        ["02", "04", "31", "34"]
    );
    assert_eq!(edges(">>graph6<<Bg\r\n").as_deref(), Ok("0/1 1/2"));
    assert_eq!(
        formats::read(&b"p edge 2 2\ne 1 2\ne 2 1"[..]).directed().single().unwrap().edges().len(),
        2
    );
    assert_eq!(formats::parse(""), Ok(LabeledGraph::default()));
}

#[test]
fn errors_name_the_cause_and_the_line() {
    for (text, error) in [
        (
            "p edge 4000000000 1\ne 1 2",
            "line 1: the number of vertices is 4000000000, but can be at most 10000000",
        ),
        ("p edge 2 1\ne 1 3", "line 2: there is no vertex 3: the header has 1 to 2"),
        ("p edge 2 1\ne 0 1", "line 2: there is no vertex 0"),
        ("p edge 2 1\n\ne 1", "line 3: expected an edge"),
        ("p edge 3 2\ne 1 2 e 2 3", "line 2: expected an edge"),
        ("p edge 4 6\ne 1 2\ne 1 3", "line 1: the header declares 6 edges, but the file has 2"),
        ("p edge 9999999 99999999", "line 1: the graph's size in bytes is"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2",
            "line 2: the header declares",
        ),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 2",
            "line 2: expected the rows",
        ),
        ("%%MatrixMarket matrix array real general\n1 1\n0", "line 1: the file is a dense"),
        ("<?xml version='1.0'?>\n<graphml>", "line 1: the file is XML"),
        ("graph G {\na -- b;\n}", "line 1: the file is DOT"),
        ("20\nc x\np edge 2 1\n\u{1}", "line 1: the file is binary DIMACS"),
        ("# only this", "line 1: expected a graph"),
        ("a,b\nb,#c\n#c,a", "line 3: `#c` could be a label"),
        ("a,b # note\nb,c", "line 1: `b # note` could be a label"),
        ("a,M\u{fffd}ller", "line 1: `M\u{fffd}ller` has bytes that aren't UTF-8"),
        ("3 3\n1 2\n2 3\n3 1", "line 1: `3 3` could be data or the sizes"),
        ("0 1 1\n1 0 1\n1 1 0", "line 1: `0 1 1` could be data or the first row of an adjacency"),
        ("u,v\nash,elm\nelm,oak", "line 1: `u v` could be data or a title"),
        ("V1,V2\na,b\nc,d", "line 1: `V1 V2` could be data or a title"),
        ("Graph 1\n1 2\n2 3", "line 1: `Graph 1` could be data or a title"),
        ("My graph,\na,b", "line 1: `My graph` could be data or a title"),
        ("a,b,miles\na,c,2", "line 1: `a b miles` could be data or a title"),
        ("(0, 0) (0, 1)\n(0, 1) (1, 1)", "line 2: expected one pair on each line"),
        ("[(1, 2), (3)]", "line 1: expected a pair"),
        ("[(1, 2),", "line 1: expected a closing bracket"),
        ("p edge 2 1\np edge 3 1", "line 2: expected a header"),
        ("p cnf 2 1\n1 2 0", "line 1: expected a header"),
        ("e 1 2\ne 2 3", "line 1: expected a header"),
        ("Edges\na b\nb c", "line 1: found 1 fields, expected 2"),
        ("My graph\na,b\nb,c", "line 1: found 1 fields, expected 2"),
        ("a b\nNew York b\nb c", "line 2: found 3 fields, expected 2"),
        ("My graph\n1 2\n2 3", "line 1: `My graph` could be data"),
        ("u,v\n1,2", "line 1: `u v` could be data"),
        ("a b c", "line 1: expected two labels"),
        ("a,\"b", "line 1: the cell `b` opens with a quote"),
        ("D?", "line 1: found 1 characters of edges, expected 2"),
        ("~~~~~~~~", "line 1: the number of vertices is 68719476735"),
        ("Bx", "line 1: expected zeros"),
        ("Bw triangle\nC~\nC~", "line 1: expected graph6"),
        ("Bw\nBw", "line 2: expected just one graph"),
    ] {
        let message = edges(text).unwrap_err();
        assert!(message.starts_with(error), "{message}");
    }
    let entries = Vec::from_iter(formats::read(&b"Three graphs\nBw\nC\nC~"[..]));
    assert!(
        matches!(&entries[..], [Ok(_), Err(error), Ok(_)] if matches!(error.kind(), ParseErrorKind::Length { .. }))
    );
}

#[test]
fn what_is_written_reads_back() {
    const LABELS: [&str; 12] =
        ["a", "", " b", "source", "#", "x,y", "\"", "p edge 1 1", "é;", "{", "->", "c"];
    fn property(seed: u64) {
        let pairs = multigraph(seed, 12, 6)
            .into_iter()
            .map(|(a, b)| (LABELS[a].to_owned(), LABELS[b].to_owned()));
        let (graph, mut text) =
            (LabeledGraph::undirected(pairs).with_vertices(["lone".to_owned()]), Vec::new());
        formats::write_edge_list(&graph, |label| label, &mut text).unwrap();
        assert_eq!(formats::read(&text[..]).single(), Ok(graph));

        let mut pairs =
            Vec::from_iter(multigraph(seed, 100, 50).into_iter().filter(|(a, b)| a < b));
        pairs.sort_unstable();
        pairs.dedup();
        let mut graph = LabeledGraph::undirected([]).with_vertices(0..100 + (seed % 7) as usize);
        graph.extend(pairs.iter().copied());
        let (mut dimacs, mut graph6) = (Vec::new(), Vec::new());
        formats::write_dimacs(&graph, &mut dimacs)
            .and_then(|()| formats::write_graph6(&graph, &mut graph6))
            .unwrap();
        for (text, first) in [(dimacs, 1), (graph6, 0)] {
            let read = formats::read(&text[..]).single().unwrap();
            let index = |label: &String| label.parse::<usize>().unwrap() - first;
            let mut found = Vec::from_iter(read.edges().map(|(a, b)| (index(a), index(b))));
            found.sort_unstable();
            assert_eq!((read.vertices().len(), &found), (graph.vertices().len(), &pairs));
        }
    }
    check(300, property as fn(u64));

    for first in ["\"s\" t", "\"source\" target", "target \"source\""] {
        let (graph, mut text) = (formats::parse(&format!("{first}\n1 2")).unwrap(), Vec::new());
        formats::write_edge_list(&graph, |label| label, &mut text).unwrap();
        assert_eq!(graph.edges().len(), 2);
        assert_eq!(formats::read(&text[..]).single(), Ok(graph));
    }

    // The example in the format's definition.
    let (mut graph, mut text) = (LabeledGraph::undirected([]).with_vertices(0..5), Vec::new());
    graph.extend([(0, 2), (0, 4), (1, 3), (3, 4)]);
    formats::write_graph6(&graph, &mut text).unwrap();
    assert_eq!(text, b"DQc\n");
    assert!(matches!(
        formats::write_dimacs(&classic::konigsberg(), text),
        Err(WriteError::Unsupported(_))
    ));
}

#[test]
fn loops_parallel_edges_and_arcs_read_back() {
    fn sorted<Kind>(graph: &LabeledGraph<String, Kind>, first: usize) -> Vec<(usize, usize)> {
        let index = |label: &String| label.parse::<usize>().unwrap() - first;
        let mut pairs = Vec::from_iter(graph.edges().map(|(a, b)| (index(a), index(b))));
        pairs.sort_unstable();
        pairs
    }
    fn property(seed: u64) {
        let order = [1, 2, 4, 7, 8, 16, 70][(seed % 7) as usize];
        let mut arcs = multigraph(seed, order, 6);
        let mut pairs = Vec::from_iter(arcs.iter().map(|&(a, b)| (a.min(b), a.max(b))));
        pairs.sort_unstable();
        let (mut graph, mut text) =
            (LabeledGraph::undirected([]).with_vertices(0..order), Vec::new());
        graph.extend(pairs.iter().copied());
        formats::write_sparse6(&graph, &mut text).unwrap();
        assert_eq!(sorted(&formats::read(&text[..]).single().unwrap(), 0), pairs);

        arcs.sort_unstable();
        arcs.dedup();
        let mut graph = LabeledGraph::directed([]).with_vertices(0..order);
        graph.extend(arcs.iter().copied());
        let (mut digraph6, mut matrix) = (Vec::new(), Vec::new());
        formats::write_digraph6(&graph, &mut digraph6).unwrap();
        formats::write_matrix_market(&graph, &mut matrix).unwrap();
        for (text, first) in [(digraph6, 0), (matrix, 1)] {
            let read = formats::read(&text[..]).directed().single().unwrap();
            assert_eq!((read.vertices().len(), &sorted(&read, first)), (order, &arcs));
        }
    }
    check(1000, property as fn(u64));
}

#[test]
fn weights_are_kept() {
    let weights = |text: &str, column: Option<&str>| {
        let reader =
            column.into_iter().fold(formats::read(text.as_bytes()), formats::Reader::weight_column);
        reader.weighted(1.0).map(|(_, weights)| weights).map_err(|error| error.to_string())
    };
    for (text, column) in [
        ("a b 2.5\nb c 1", None),
        ("a;b;2,5\nb;c;1", None),
        ("a b {'color': 1, 'weight': 2.5}\nb c {}", None),
        ("[(1, 2, 2.5), (2, 3)]", None),
        ("from,to,road,miles\na,b,A1,2.5\nb,c,A2,1", Some("Miles")),
        ("length,to,from\n2.5,a,b\n1,b,c", Some("length")),
        ("a,b,x,2.5\nb,c,y,1", Some("4")),
        ("p edge 3 2\ne 3 2\ne 1 2 2.5", None),
        ("%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n3 2 1\n2 1 2.5", None),
    ] {
        assert_eq!(weights(text, column), Ok(vec![2.5, 1.0]), "{text}");
    }
    for (text, column, error) in [
        ("a,b,1\nb,c,", None, "line 2: expected a weight, found ``"),
        (
            "length,to,from\n2,a,b",
            None,
            "line 1: the column `length` may or may not hold the weights; choose a column of weights, or remove this one",
        ),
        ("a;b;1,234", None, "line 1: expected a weight, found `1,234`"),
        ("from,to,road\na,b,A1", Some("miles"), "line 1: there is no column `miles`"),
        (
            "p edge 2 2\ne 1 2 3\ne 2 1 4",
            None,
            "line 1: expected one weight for each edge, found `1 2`",
        ),
    ] {
        assert_eq!(weights(text, column), Err(error.to_owned()));
    }
}

#[test]
fn sizes_cost_nothing_until_they_are_used() {
    let peak = allocation_counter::measure(|| {
        assert_eq!(formats::parse("p edge 10000000 0").unwrap().vertices().len(), 10_000_000);
        let complete = format!("~?~~{}", "~".repeat(4095 * 4094 / 12));
        let refusal = formats::read(format!("{complete}_").as_bytes()).memory(1 << 20).single();
        assert!(matches!(refusal.unwrap_err().kind(), ParseErrorKind::TooLarge(_)));
    });
    assert!(peak.bytes_max < 20 << 20);
}

#[test]
fn no_text_panics() {
    const PIECES: [&str; 20] = [
        "1", "27", "p edge ", "e ", "c", ",", " ", "\n", "\"", "~", "?", "é", "-", ">", "[", "]",
        "#", "\t", "B", ";",
    ];
    check(
        5000,
        (|picks: Vec<u8>| {
            let text = String::from_iter(
                picks.iter().take(picks.len() / 3).map(|&pick| PIECES[usize::from(pick) % 20]),
            );
            let lines = text.lines().count().max(1) as u64;
            for format in [Format::Dimacs, Format::Graph6, Format::MatrixMarket, Format::EdgeList] {
                let entries = formats::read(text.as_bytes())
                    .format(format)
                    .chain(formats::read(text.as_bytes()));
                assert!(
                    entries
                        .filter_map(Result::err)
                        .all(|error| (1..=lines).contains(&error.line()))
                );
            }
            assert!(
                dominoes::parse::<u8>(&text)
                    .err()
                    .is_none_or(|error| (1..=lines).contains(&error.line()))
            );
        }) as fn(Vec<u8>),
    );
}

#[test]
fn groups_read_the_same_with_any_separator() {
    for text in [
        "a  b c\nb\n",
        "# exams\r\na,b,c\r\n\r\nb,,\r\n",
        "\u{feff}a; \"b\";c;a\nb",
        "a\tb\tc\nb\t\t",
    ] {
        assert_eq!(
            formats::read_groups(text.as_bytes()).unwrap(),
            [&["a", "b", "c"][..], &["b"]],
            "{text:?}"
        );
    }
    assert_eq!(formats::read_groups(&b"a,b\nb\tx,c\nc,a"[..]).unwrap_err().line(), 2);
    assert_eq!(formats::read_groups(&b"a b\n\xff c"[..]).unwrap_err().line(), 2);
}
