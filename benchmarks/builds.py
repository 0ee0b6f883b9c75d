"""The times of builds: of one file, of real libraries from nothing, and after an edit."""

import uuid
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from debian import make_module
from measure import GO, HEADING, HERE, MGO, Run, alternate, build_both, compare, run, table
from merged import merged_program

HELLO = 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println("hello") }\n'


def instances(count: int) -> str:
    each = """type T{0} struct{{ n int }}
        func init() {{ use = append(use, func(m map[int]*T{0}) int {{
            all := slices.Collect(maps.Values(m))
            slices.SortFunc(all, func(a, b *T{0}) int {{ return a.n - b.n }})
            return all[0].n + {0}
        }}) }}
        """
    head = 'package main\nimport ("maps"; "slices")\nvar use []any\nfunc main() { println(use) }\n'
    return head + "".join(map(each.format, range(count)))


def cases(count: int) -> str:
    each = 'case {0}: sum += int(code[(sum+{0})&7]); if sum%3 == 0 {{ log = append(log, "case {0}") }}\n'
    body = "".join(map(each.format, range(count)))
    return f"""package main
        var code []byte
        var log []string
        func main() {{ sum := 0; for pc, op := range code {{ switch pc + int(op) {{\n{body}}} }} }}
        func init() {{ code = make([]byte, len(log)+9) }}"""


def rows(count: int) -> str:
    each = '{{[]string{{"a", "{0}"}}, map[string]int{{"k": {0}}}, func(n int) int {{ return n + {0} }}}},\n'
    body = "".join(map(each.format, range(count)))
    return f"""package main
        type row struct {{ in []string; options map[string]int; f func(int) int }}
        func main() {{ for i, r := range []row{{\n{body}}} {{ println(r.in, r.options, r.f(i)) }} }}"""


def states(count: int) -> str:
    each = """s{0}: if at++; at >= len(text) {{ return }}
        switch text[at] {{ case 1: goto s{1}; case 2: marks = append(marks, at); goto s{2}; case 3: goto s{0} }}
        """
    body = "".join(each.format(i, (7 * i + 3) % count, (13 * i + 1) % count) for i in range(count))
    return f"""package main
        func scan(text []byte) (marks []int) {{ at := 0; {body} return }}
        func main() {{ println(scan) }}"""


def build(folder: Path, compiler: str, *arguments: str, cache: Path) -> Run:
    return run("env", f"MGO_CACHE={cache}", compiler, "build", "-o", "built", *arguments, folder=folder)


def rebuild(source: str, work: Path, compiler: str, *flags: str) -> Run:
    """Compiles the whole file, whatever the caches hold."""
    (work / "changed.go").write_text(f'{source}\nfunc init() {{ print("{uuid.uuid4()}") }}\n')
    return build(work, compiler, *flags, "changed.go", cache=work / str(uuid.uuid4()))


def builds(pairs: int, work: Path) -> None:
    def milliseconds(one: Run) -> float:
        return one.seconds * 1000

    table(f"| Build {HEADING}")
    large = merged_program(2000)
    for name, source, level in (
        ("Hello world", HELLO, "-O2"),
        ("2,000 lines", large, "-O0"),
        ("2,000 lines", large, "-O2"),
    ):
        runs = alternate(pairs + 1, partial(rebuild, source, work, GO), partial(rebuild, source, work, MGO, level))
        print(f"| {name}, `{level}` | {compare(runs[1:], milliseconds).cells('ms')} |", flush=True)
    for shape, count, label in (
        (instances, 20, "types with `slices.SortFunc` and `maps.Values`"),
        (cases, 100, "cases of a switch in a loop"),
        (rows, 600, "rows of a table, with a slice, a map and a closure"),
        (states, 50, "states of a machine made of `goto`"),
    ):
        for size in count, 10 * count:
            runs = alternate(pairs, partial(rebuild, shape(size), work, GO), partial(rebuild, shape(size), work, MGO))
            print(f"| {size:,} {label} | {compare(runs, milliseconds).cells('ms')} |", flush=True)

    (work / "hello.mg").write_text(HELLO)
    go, mgo = build_both([work / "hello.mg"], work)
    run("strip", go, mgo)
    sizes = [(run("stat", "-c%s", go), run("stat", "-c%s", mgo))]
    print(f"| Hello world, stripped | {compare(sizes, lambda one: int(one.output) // 1024).cells('KB')} |")
    starts = alternate(100 * pairs, partial(run, go), partial(run, mgo))
    print(f"| Hello world, start to exit | {compare(starts, milliseconds).cells('ms')} |")


def library_builds(pairs: int, work: Path) -> None:
    def from_nothing(driver: Path, compiler: str, *flags: str) -> Run:
        module = work / str(uuid.uuid4())  # Go's keys include the folder.
        make_module(driver, module)
        return build(module, compiler, *flags, cache=module / ".cache")

    def after_edit(folder: str, text: str, compiler: str) -> Run:
        (edited / "libraries" / folder / "edited.go").write_text(text.format(uuid.uuid4()))
        return build(edited, compiler, cache=work / "edits")

    table(f"| Build of libraries {HEADING}")
    run(GO, "build", "std")
    times = [
        (from_nothing(driver, GO), from_nothing(driver, MGO, "-O2"), from_nothing(driver, MGO, "-O0"))
        for driver in sorted((HERE / "real").glob("*.mg"))
    ]
    go, *levels = (geometric_mean(one.processor_seconds for one in column) for column in zip(*times, strict=True))
    for level, mgo in zip(("-O2", "-O0"), levels, strict=True):
        print(f"| From nothing, `{level}` | {go:.2f} s | {mgo:.2f} s | {mgo / go:.2f} |", flush=True)

    edited = work / "edited"
    make_module(HERE / "real/minify.mg", edited)
    for name, folder, text in (
        ("a comment", "github.com-tdewolff-parse-v2", "package parse\n// {}\n"),
        (
            "a function",
            "github.com-tdewolff-parse-v2/js",
            'package js\nvar mark string\nfunc init() {{ mark = "{}" }}\n',
        ),
    ):
        runs = alternate(pairs + 1, partial(after_edit, folder, text, GO), partial(after_edit, folder, text, MGO))
        print(f"| minify, after an edit to {name} | {compare(runs[1:], lambda one: one.seconds).cells('s')} |")
