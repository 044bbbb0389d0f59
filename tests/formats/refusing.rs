use labyrinth::maze::Map;
use labyrinth::maze::MapErrorKind::*;

use crate::assert_refused;

#[test]
fn a_broken_file_is_refused_with_its_place_and_cause() {
    for (text, kind, part) in [
        ("4 5\n#####\n#S.E#\n#####\n", SizeMismatch, "the header says 4 rows, but 3 follow"),
        ("3\n#####\n#S.E#\n#####\n", SizeMismatch, "the header says 3 columns"),
        ("#####\n#S.E\n#####\n", RaggedRow, "line 2, column 5"),
        ("#?!@#\n#S.E#\n#####\n", StrangeCharacter, "line 1, column 2"),
        ("#####\n#S.E#\n#####\nGood luck\n", StrayLine, "line 4, column 1: text below the maze"),
        ("```\n#####\n#S.E#\n```\n#####\n", StrayLine, "line 5"),
        ("#####\n#SGE#\n#####\n", SecondControlRoom, "line 2, column 4"),
        ("#####\n#S.B#\n#####\n", Ambiguous, "'B' does not go with 'S'"),
        ("#####\n#S*E#\n#####\n", Ambiguous, "--wall CHAR"),
        ("#####\n#..E#\n#####\n", NoStart, "labyrinth maps convert FILE [--start ROW,COL]"),
        (" \n", NoRows, "it is empty"),
        ("######S.E######", NoRows, "a map of one row needs the header 1 COLS ALARM"),
        ("11111\n1S2E1\n11111\n", StrangeCharacter, "line 2, column 3"),
        ("1.0,1.0,1.0,1.0\n1.0,S,0.5,E\n1.0,1.0,1.0,1.0\n", StrangeCharacter, "line 2, column 8"),
        ("n/a,1,1,1,1\n1,S,0,E,1\n1,1,1,1,1\n", StrangeCharacter, "line 1, column 1"),
        ("11111\n1S0E\n11111\n", RaggedRow, "line 2"),
        ("10 10\n11111\n1S0E1\n11111\n", SizeMismatch, "the header says 10"),
        ("S01\n10E\n", Ambiguous, "neither 0 nor 1 fills over half of the border; say which"),
        ("S000\n0110\n000E\n", Ambiguous, "--wall 1"),
        ("11111\n1S1E1\n11111\n", Ambiguous, "shuts in"),
        ("1111\n1001\n1111\n", NoStart, "(read as a grid of figures)"),
        ("0 0 1 0 1 1\n1 0 1 1 1 0\n", Ambiguous, "a micromouse .num or a grid of figures"),
        ("0 0 1 0 1 1\n2 0 1 0 1 0\n3 0 1 1 1 0\n", SizeMismatch, "cell 1 0 is not listed"),
        ("0 0 1 0 1 1\n2 0 1 0 1 0\n2 0 1 1 1 0\n", StrayLine, "line 3, column 1: cell 2 0"),
        ("0 0 1 0 1 1\n1 0 1 0 1\n2 0 1 0 1 0\n3 0 1 1 1 0\n", StrayLine, "line 2"),
        ("%%%%%\n%PP.%\n%%%%%\n", SecondStart, "line 2, column 3"),
        ("%%%%%\n%P .%%\n%%%%%\n", RaggedRow, "line 2"),
        ("+--+--+\n|S  |G|\n+--+--+\n", StrangeCharacter, "line 2, column 5"),
        ("+--+--+\n|S  G |\n+--+\n", RaggedRow, "line 3"),
        ("+--+--+\n|S  G |\n+--+  +\n|     |\n", RaggedRow, "must end with a line of posts"),
        ("+--+--+\n|S  G |\n+--+  +\n+--+--+\n", RaggedRow, "is missing"),
        ("+--+--+\n|S  S |\n+--+--+\n", SecondStart, "line 2, column 5"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.T\n", NoStart, "(read as a MovingAI map)"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n.T\n", SizeMismatch, "line 2, column 8"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.\n", RaggedRow, "line 6, column 2"),
        ("type octile\nheight -2\nwidth 2\nmap\n..\n..\n", BadHeader, "line 2"),
        ("\x0e\x0a\x09\x0c\x01\x03", SizeMismatch, "a .maz has 256 bytes, not 6"),
    ] {
        assert_refused(Map::read(text), kind, part);
    }
}
