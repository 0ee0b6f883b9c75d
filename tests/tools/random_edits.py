"""Usage: random_edits.py MGO [SEED]. Edits a module in the current folder, and compares its builds with clean ones."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path


def filler(first: int) -> str:
    """Enough code that the package is compiled in parts."""
    return "".join(
        f"func fill{i}(r *Record) int {{ {' '.join(f'Names[{j}] += Names[r.Value];' for j in range(8))}"
        f" return fill{i + 1}(r) }}\n"
        for i in range(first, first + 14)
    )


# Each <a|b> is a place to edit, with its choices. Package main sees package low only through package middle.
FILES = {
    "go.mod": "module m\ngo <1.26|1.21>\n",
    "low/text.txt": "<one|two|three>",
    "low/low.mg": """package low

import _ "embed"

// <A comment.|Another.|One that\n// moves lines.>
//go:embed text.txt
var Text string

const Size = <3|4|5>

type Record struct {
	<|Padding [2]int>
	Value <int|int32|uint8>
}

var Kept *int

func Inlined(list []int) int { return list[<0|1>] }

//go:noinline
func Called(n int) int { println(<"a"|"b"|"a", "b">); return n * <2|3> }

//go:noinline
func MayKeep(p *int) { <*p = 1|Kept = p> }

//go:noinline
func MayRecover() { <Kept = nil|recover()> }

func (r *Record) Next() int { return int(r.Value) + <1|2> }
""",
    "low/generic.mg": """package low
<|\n>
func Last[T any](list []T) T { return list[len(list)-<1|2>] }
""",
    "low/large.mg": f"""package low
var Names = []string{{7: <"x"|"y">}}
func Fill() int {{ return fill0(&Record{{}}) + <1|fill9(new(Record))> }}
{filler(0)}<|\n|func Added() any {{ return [3]Record{{}} }}>
{filler(14)}func fill28(r *Record) int {{ <|Kept = new(int);> return Called(1) }}
""",
    "middle/middle.mg": """package middle

import "m/low"

type Table [low.Size]low.Record

<|//go:noinline>
func First(list []int) int { return low.Inlined(list) }

func Pick[T any](list []T) T { return low.Last(list) }

func Text() string { return low.Text }

//go:noinline
func Work(n int) int {
	defer low.MayRecover()
	low.MayKeep(&n)
	return low.Fill() + low.Called(n) + <1|2>
}
""",
    "main.mg": """package main

import "m/middle"

var list = []int{1, 2, <3|4>}
var table middle.Table

func main() {
	var closures []func() int
	for i := range list {
		closures = append(closures, func() int { return i })
	}
	println(middle.First(list), middle.Pick(list), middle.Text(), middle.Work(1), len(table), table[1].Next())
	println(closures[0]())
}
""",
}


def write(module: dict[str, list[list[str]]]) -> None:
    for name, pieces in module.items():
        path = Path("module", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(choices[0] for choices in pieces))


def build(cache: str, package: str = ".") -> bytes:
    environment = os.environ | {"MGO_CACHE": os.path.abspath(cache)}
    subprocess.run([sys.argv[1], "build", "-o", "../program", package], cwd="module", env=environment, check=True)
    return Path("program").read_bytes()


def main() -> None:
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    print("seed", seed)
    chance = random.Random(seed)
    module = {name: [part.split("|") for part in text.replace(">", "<").split("<")] for name, text in FILES.items()}
    write(module)

    # A clean cache has only the library, in case that is not installed compiled.
    Path("library.mg").write_text('package main; import _ "embed"; func main() {}')
    build("library", "../library.mg")
    shutil.copytree("library", "kept")
    build("kept")

    # Every place is edited once, and then some again, which may bring back what an earlier build had.
    places = [choices for pieces in module.values() for choices in pieces if len(choices) > 1]
    for choices in chance.sample(places, len(places)) + chance.sample(places, 5):
        choices.insert(0, choices.pop(chance.randrange(1, len(choices))))
        write(module)
        shutil.copytree("library", "clean")
        assert build("kept") == build("clean"), f"the builds differ after {choices[1]!r} became {choices[0]!r}"
        shutil.rmtree("clean")


if __name__ == "__main__":
    main()
