//! Each built-in language, with programs as students write and save them.

use serde_json::json;

use super::{judging_server, records, rejection, starter, stderr, tiny_run};
use crate::support::{assert_has, only_languages};

struct Case {
    language: &'static str,
    starter: &'static str,
    comment: &'static str,
    /// Reads a line, writes "thinking" to stderr, and answers twice without ever flushing.
    unflushed: &'static str,
    /// Has a mistake on its third line.
    broken: &'static str,
    /// How the compiler names that line.
    third_line: &'static str,
}

fn check(case: &Case, settings: &str) {
    let Case { language, comment, .. } = *case;
    let (_server, host) = judging_server(&only_languages(&[language], settings));
    let offered = host.get("/v1/languages").expect(200);
    assert_eq!(
        (&offered["languages"][0]["name"], &offered["judges"]),
        (&json!(language), &json!(1))
    );

    let play = |source: &str| {
        let games = [json!({"map": "corridor"}), json!({"generator": "rooms", "seed": "1"})];
        records(&host, json!({"language": language, "source": source, "games": games}))
    };
    let clean = play(&starter(case.starter));
    assert!(clean.iter().all(|record| record["reason"] == "escaped"), "{clean:?}");
    let from_windows = format!("\u{feff}{comment} Élève: Zoë, 迷路\n{}", starter(case.starter));
    assert_eq!(play(&from_windows.replace('\n', "\r\n")), clean);

    let record = &records(&host, tiny_run(language, case.unflushed))[0];
    assert_eq!((&record["reason"], &*stderr(record)), (&json!("escaped"), "thinking"), "{record}");
    let broken = format!("\u{feff}{}", case.broken.replace('\n', "\r\n"));
    assert_has(&rejection(&host, language, &broken), case.third_line);
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn python() {
    let case = Case {
        language: "python",
        starter: "bot.py",
        comment: "#",
        unflushed: "import sys\ninput()\nprint('thinking', file=sys.stderr)\n\
            sys.stdout.buffer.write(b'RIGHT\\nLEFT\\n')\nsys.stdin.read()",
        broken: "a = 1\n\nb = = 2\n",
        third_line: "\"bot.py\", line 3",
    };
    check(&case, "");
}

#[test]
#[ignore = "needs bubblewrap and Node.js"]
fn javascript() {
    let case = Case {
        language: "javascript",
        starter: "bot.js",
        comment: "//",
        unflushed: "readline(); printErr('thinking'); console.log('RIGHT');\n\
            process.stdout.write('LEFT\\n'); while (true) readline();",
        broken: "let a = 1;\n\nlet b = = 2;\n",
        third_line: "bot.js:3",
    };
    check(&case, "");
}

#[test]
#[ignore = "needs bubblewrap and gcc"]
fn c() {
    let case = Case {
        language: "c",
        starter: "bot.c",
        comment: "//",
        unflushed: r#"#include <math.h>
            #include <stdio.h>
            int main() { if (cbrt(getchar()) > 0) fputs("thinking", stderr); printf("RIGHT\nLEFT\n"); while (getchar() != EOF); }"#,
        broken: "int main() {\n\nreturn missing;\n}\n",
        third_line: "bot.c:3:",
    };
    check(&case, "");
}

#[test]
#[ignore = "needs bubblewrap and g++"]
fn cpp() {
    let case = Case {
        language: "cpp",
        starter: "bot.cpp",
        comment: "//",
        unflushed: r#"#include <iostream>
            using namespace std;
            int main() { ios::sync_with_stdio(false); cin.tie(0); cin.get(); cerr << "thinking"; cout << "RIGHT\nLEFT\n"; while (cin.get() != EOF); }"#,
        broken: "int main() {\n\nreturn missing;\n}\n",
        third_line: "bot.cpp:3:",
    };
    check(&case, "");
}

#[test]
#[ignore = "needs bubblewrap, and rustc in /usr/bin"]
fn rust() {
    let case = Case {
        language: "rust",
        starter: "bot.rs",
        comment: "//",
        unflushed: r#"fn main() { let mut lines = std::io::stdin().lines(); lines.next(); eprintln!("thinking"); print!("RIGHT\nLEFT\n"); lines.count(); }"#,
        broken: "fn main() {\n\nmissing();\n}\n",
        third_line: "bot.rs:3:",
    };
    check(&case, "");
}

#[test]
#[ignore = "needs bubblewrap and a JDK"]
fn java() {
    let case = Case {
        language: "java",
        starter: "Bot.java",
        comment: "//",
        unflushed: r#"package school.homework;
            // public class Decoy
            class Aide { static String moves() { return "RIGHT\nLEFT\n"; } }
            public class Élève { public static void main(String[] args) throws Exception {
                System.in.read(); System.err.println("thinking"); System.out.print(Aide.moves()); System.in.readAllBytes();
            } }"#,
        broken: "class Player {\n\nint a = missing;\n}\n",
        third_line: "Bot.java:3:",
    };
    check(&case, "");
}

/// `.ci/steps/dotnet.sh` runs this one.
#[test]
#[ignore = "needs bubblewrap, and the .NET SDK in DOTNET_ROOT"]
fn csharp() {
    let case = Case {
        language: "csharp",
        starter: "bot.cs",
        comment: "//",
        unflushed: r#"using System;
            class Player { static void Main(string[] args) {
                Console.ReadLine(); Console.Error.WriteLine("thinking"); Console.Write("RIGHT\nLEFT\n"); Console.In.ReadToEnd();
            } }"#,
        broken: "var a = 1;\n\nvar b = missing;\n",
        third_line: "bot.cs(3,",
    };
    let root = std::env::var("DOTNET_ROOT").expect("DOTNET_ROOT names the folder of dotnet");
    check(&case, &format!("csharp.folders = [{root:?}]"));
}
