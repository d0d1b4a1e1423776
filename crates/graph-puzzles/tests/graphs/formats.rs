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
        "\u{feff}c FILE: x\r\nc\r\n\r\np col 3 99\r\ne 2 1\r\ne\t1\t2\r\nn 1 5\r\ne 3 2 7\r\n",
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
    ] {
        assert_eq!(edges(text).as_deref(), Ok("1/2 2/3"), "{text}");
    }
    assert_eq!(edges("c d\nc d\ne p\np e").as_deref(), Ok("c/d c/d e/p p/e"));
    assert_eq!(edges("New York,\"Paris, TX\"").as_deref(), Ok("New York/Paris, TX"));
    assert_eq!(edges("a,\"b\tc;d\"").as_deref(), Ok("a/b\tc;d"));
    assert_eq!(edges("\"s\" t\n1 2").as_deref(), Ok("s/t 1/2"));
    assert_eq!(edges("s t\n1 t").as_deref(), Ok("s/t 1/t"));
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
        ("p edge 2 1\np edge 3 1", "line 2: expected a header"),
        ("p cnf 2 1\n1 2 0", "line 1: expected a header"),
        ("e 1 2\ne 2 3", "line 1: expected a header"),
        ("Edges\na b\nb c", "line 1: found 1 fields, expected 2"),
        ("My graph\na,b\nb,c", "line 1: found 1 fields, expected 2"),
        ("a b\nNew York b\nb c", "line 2: found 3 fields, expected 2"),
        ("My graph\n1 2\n2 3", "line 1: expected numbers, as on all other lines"),
        ("u,v\n1,2", "line 1: expected numbers, as on all other lines"),
        ("a b c", "line 1: expected two labels"),
        ("a,\"b", "line 1: expected a closing quote"),
        ("D?", "line 1: found 1 characters of edges, expected 2"),
        ("~~~~~~~~", "line 1: the number of vertices is 68719476735"),
        ("Bx", "line 1: expected zeros"),
        (":Fa@x^", "line 1: expected graph6"),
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
            for format in [Format::Dimacs, Format::Graph6, Format::EdgeList] {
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
