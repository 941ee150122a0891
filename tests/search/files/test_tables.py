import pytest

ROADS = (("Київ", "Львів", 540.5), ("Львів", "Одеса", 1200), ("Київ", "Одеса", 475))
ABC = (("A", "B", 1.5), ("A", "C", 4), ("B", "C", 2))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("from,to,cost\nКиїв,Львів,540.5\nЛьвів,Одеса,1200\nКиїв,Одеса,475\n", "utf-8"),
        ('Source,Target,Weight\r\nКиїв,Львів,540.5\r\nЛьвів,Одеса,"1,200"\r\nКиїв,Одеса,475\r\n', "utf-8-sig"),
        ("Дороги;;\r\n;;\r\nОткуда;Куда;Вес\r\nКиїв;Львів;540,5\r\nЛьвів;Одеса;1\xa0200\r\nКиїв;Одеса;475", "cp1251"),
        ("№;Звідки;Куди;Відстань, км\n1;Київ;Львів;540,5\n2;Львів;Одеса;1.200\n3;Київ;Одеса;475\n", "cp1251"),
        ("a\tb\tkm\nКиїв\tЛьвів\t540,5\nЛьвів\tОдеса\t1,2E+03\nКиїв\tОдеса\t475\n", "utf-16"),
        ("sep=;\n;Київ;Львів;540,5 км\n;Львів;Одеса;1200 км\n;Київ;Одеса;475 км\n;Разом;;2215,5", "utf-8"),
        ("cost,to,from,lanes\nkm,,,\n540.5,Львів,Київ,2\n1200,Одеса,Львів,4\n475,Одеса,Київ,2\n", "utf-8"),
        (",one,other,time\n0,Київ,Львів,540.5\n1,Львів,Одеса,1200\n2,Київ,Одеса,475\n", "utf-8"),
        ("Київ Львів 540,5\nЛьвів - Одеса: 1200\nКиїв  Одеса  475\n", "utf-8"),
        ("# roads\nКиїв Львів 540.5\n# by the sea\nЛьвів Одеса 1200\nКиїв Одеса 475", "utf-8"),
        ("| from | to | km |\n|---|---|---:|\n|Київ|Львів|540.5|\n|Львів|Одеса|1200|\n|Київ|Одеса|475|", "utf-8"),
        ("Дороги України 2024\nКиїв;Львів;540,5\nЛьвів;Одеса;1200\nКиїв;Одеса;475\n", "cp1251"),
    ],
)
def test_edge_lists_in_three_locales(opened, text, encoding):
    graph = opened(text.encode(encoding), "roads.csv", edges="undirected").file.problem
    assert graph.edges == ROADS


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nA,0,1.5,4\nB,1.5,0,2\nC,4,2,0",
        "Расстояния;;;\nГород;A;B;C\nA;-;1,5;4\nB;1,5;-;2\nC;4;2;-",
        ",A,B,C\nA,,1.5,4\nB,,,2\nC,,,",
        ",A,B,C\nA,0,1.5,4\nB,0,0,2\nC,0,0,0",
        "A B C\nA 0 1.5 4\nB 1.5 0 2\nC 4 2 0",
        "A,B,C\n0,1.5,4\n1.5,0,2\n4,2,0",
        "A,0,1.5,4\nB,1.5,0,2\nC,4,2,0",
        "A,B,C,city\n0,1.5,4,A\n1.5,0,2,B\n4,2,0,C",
        "A,B,C,\n0,1.5,4,A\n1.5,0,2,B\n4,2,0,C",
        ",A,B,C,Total\n,km,km,km\nA,0,1.5,4,5.5\nB,1.5,0,2,3.5\nC,4,2,0,6\nTotal,5.5,3.5,6",
        ",A,B,C\nC,4,2,0\nB,1.5,0,2\nA,0,1.5,4",
    ],
)
def test_matrices(opened, text):
    reading = opened(text, "distances.csv")
    assert (reading.format, reading.file.problem.edges) == ("matrix", ABC)


def test_an_asymmetric_matrix_is_directed_and_may_be_a_tour(opened):
    text = "0 10 20\n30 0 40\n50 60 0"
    assert opened(text).file.problem.directed
    assert opened(text, kind="tour").file.problem.distances == ((0, 10, 20), (30, 0, 40), (50, 60, 0))


def test_zero_in_a_matrix_is_no_edge_unless_gaps_are_marked_otherwise(opened):
    assert opened(",A,B,C\nA,0,3,0\nB,3,0,2\nC,0,2,0").file.problem.edges == (("A", "B", 3), ("B", "C", 2))
    assert opened(",A,B,C\nA,0,0,∞\nB,0,0,2\nC,∞,2,0").file.problem.edges == (("A", "B", 0), ("B", "C", 2))


def test_nodes_may_be_numbers(opened):
    edges = opened("1,2,5\n2,3,5\n3,1,12", edges="directed").file.problem.edges
    assert edges == (("1", "2", 5), ("2", "3", 5), ("3", "1", 12))
    for text in ("from,to,cost\n1,2,3\n4,5,0", "7,8\n8,0\n0,1\n1,0", "0,1,4\n1,2,3\n0,2,1"):
        assert opened(text, edges="directed").format == "edges"
    assert opened("1,2,5\n2,3,4", start="1", goal="3", edges="directed").format == "edges"
    assert opened("1,2,3\n4,5,0").format == "board"
    assert opened("1,2,3\n4,5,0", kind="graph", edges="directed").format == "edges"


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("from,to,cost\nA,B,1\nB,C,n/a", "cost-not-number", 3),
        ("A,B,n/a\nB,C,1\nC,D,2", "cost-not-number", 1),
        ("from,to,cost\nA,B,x\nB,C,y", "cost-not-number", 2),
        ("from,to,cost\nA,B,1\nB,C,", "cost-missing", 3),
        ("from,to,cost\nA,B,\nB,C,", "cost-missing", 2),
        ("A,B\nB,C,1\nC,D,2", "cost-missing", 1),
        ("A,B,1\nB,C,-2", "cost-below-zero", 2),
        ('A,B,2\nB,C,"1,200"', "cost-ambiguous", 2),
        ("A;B;2\nB;C;1.200", "cost-ambiguous", 2),
        ("A,B,2 km\nB,C,300 m", "cost-units", 2),
        ("from,to,km\nA,B,1,5\nB,C,2", "table-extra-cell", 2),
        ("from,to,cost\nA,B,1\nB,,2", "table-end-missing", 3),
        ("to,cost\nB,1\nC,2", "table-no-ends", 1),
        ("A,B,\nB,C,1\nC,A,2", "line-ends-or-edge", 1),
        ("B,1\nC,2\nD,7", "table-no-ends", 1),
        ("from,to,distance,price\nA,B,1,2", "cost-which", None),
        ("from,to,cost", "file-no-edges", None),
        (",A,B,C\nA,0,1,2\nB,1,0,3\nX,2,3,0", "matrix-row-name", 4),
        (",A,B,C\nA,0,1,2\nB,1,0,3", "matrix-column-name", 1),
        ("Dear student, here is the task.", "file-unknown", None),
        ("A,B,C\nB,C\nC,D", "table-third-node", 1),
        ('A,B\nB,"C\nC,D', "table-quote", 2),
        ("hello", "file-unknown", None),
        (" \n", "file-empty", None),
        (b"PK\x03\x04...", "file-workbook", None),
    ],
)
def test_refusals_name_the_line_and_the_cause(refused, text, code, line):
    assert refused(text) == (code, line)


@pytest.mark.parametrize(
    ("text", "choice", "costs"),
    [
        ('A,B,"1,200"', {"decimal": "point"}, [1200]),
        ('A,B,"1,200"', {"decimal": "comma"}, [1.2]),
        ("from,to,distance,price\nA,B,1,2", {"cost": "Price"}, [2]),
        ("from,to,distance,price\nA,B,3,2", {"cost": "none"}, [1]),
        ("from,to,cost\nA,B,4\nB,C,", {"default_cost": "1"}, [4, 1]),
    ],
)
def test_an_answer_settles_an_ambiguity(opened, text, choice, costs):
    assert [cost for _, _, cost in opened(text, edges="directed", **choice).file.problem.edges] == costs


def test_a_long_table_keeps_its_rows_and_line_numbers(opened, refused):
    edges = tuple((f"n\u2028{number}", f"m{number}", number) for number in range(6000))
    text = "".join(f'"{tail}\n",{head},{cost}\n' for tail, head, cost in edges)
    assert opened("from,to,cost\n" + text, edges="directed").file.problem.edges == tuple(
        (f"n {n}", head, n) for _, head, n in edges
    )
    assert refused("from,to,cost\n" + text + "a,b,x") == ("cost-not-number", 12_002)


def test_names_stay_as_they_are(opened):
    graph = opened(
        'from,to,cost\n<b>&,=1+1,1\n"a_b%, c",Київ,2', start="<b>&, =1+1", goal="a_b%, c", edges="directed"
    ).file.problem
    assert (graph.nodes, graph.start, graph.goal) == (
        ("<b>&", "=1+1", "a_b%, c", "Київ"),
        ("<b>&", "=1+1"),
        ("a_b%, c",),
    )


@pytest.mark.parametrize("text", ["S -> A\nA G\nA -> B\nB -> G", "S: A\nA G\nA: B\nB: G"])
def test_a_line_without_its_arrow_may_be_an_edge_so_the_user_is_asked(opened, refused, text):
    assert refused(text) == ("line-ends-or-edge", 2)
    assert [edge[:2] for edge in opened(text, pair="edge").file.problem.edges] == list(
        map(tuple, ["SA", "AG", "AB", "BG"])
    )
    ends = opened(text, pair="ends").file.problem
    assert (len(ends.edges), ends.start, ends.goal) == (3, ("A",), ("G",))


def test_a_lost_arrow_is_not_guessed_where_the_others_differ(refused):
    assert refused("S -> A\nA G\nA -- B\nB -> G", pair="edge") == ("line-unused", 2)


@pytest.mark.parametrize("text", ["? 3 ?\n3 ? 4\n5 4 ?", ",A,M,C\nA,?,3,?\nM,3,?,4\nC,5,4,?", "? 3 2\n3 ? 4\n2 4 ?"])
@pytest.mark.parametrize("mark", ["M", "\N{CYRILLIC CAPITAL LETTER EM}", "x"])
def test_m_is_infinity_in_a_matrix(opened, text, mark):
    assert opened(text.replace("?", mark)).file.problem == opened(text.replace("?", "inf")).file.problem
