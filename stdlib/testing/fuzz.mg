package testing

import (
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
)

// InternalFuzzTarget names a fuzz test for the generated main package.
type InternalFuzzTarget struct {
	Name string
	Fn   func(f *F)
}

// F is what a fuzz test is given. mgo generates no inputs: it runs the seeds, which are those
// passed to Add and the files in testdata/fuzz/NAME.
type F struct {
	*common
	test  *T
	seeds []seed
}

type seed struct {
	name   string
	values []any
}

func runSeeds(root *T, target InternalFuzzTarget) {
	root.Run(target.Name, func(t *T) { target.Fn(&F{common: &t.common, test: t}) })
}

// Add adds a seed, whose values must have the types of the fuzz function's parameters.
func (f *F) Add(args ...any) {
	f.seeds = append(f.seeds, seed{"seed#" + strconv.Itoa(len(f.seeds)), args})
}

// Fuzz runs ff, a func(*T, ...) with no results, as a subtest for each seed.
func (f *F) Fuzz(ff any) {
	function := reflect.ValueOf(ff)
	if function.Kind() != reflect.Func {
		panic("testing: F.Fuzz must receive a function")
	}
	signature := function.Type()
	if signature.NumIn() < 2 || signature.In(0) != reflect.TypeOf(f.test) || signature.NumOut() != 0 {
		panic("testing: fuzz target must take a *T and at least one more argument, and return nothing")
	}
	folder := "testdata/fuzz/" + f.name
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		values, err := readSeed(folder+"/"+file.Name(), signature)
		if err != nil {
			f.Fatalf("%s/%s: %v", folder, file.Name(), err)
		}
		f.seeds = append(f.seeds, seed{file.Name(), values})
	}
	for _, s := range f.seeds {
		args := make([]reflect.Value, 1, signature.NumIn())
		for _, value := range s.values {
			if len(args) < signature.NumIn() && reflect.TypeOf(value) == signature.In(len(args)) {
				args = append(args, reflect.ValueOf(value))
			}
		}
		if len(args) != signature.NumIn() || len(s.values) != len(args)-1 {
			f.Fatalf("mismatched types in corpus entry %s: have %#v, for %v", s.name, s.values, signature)
		}
		f.test.Run(s.name, func(t *T) {
			args[0] = reflect.ValueOf(t)
			function.Call(args)
		})
	}
}

// readSeed reads a file that Go's fuzzer wrote: a version line, and then lines such as int(3).
func readSeed(path string, signature reflect.Type) ([]any, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) != signature.NumIn() || lines[0] != "go test fuzz v1" {
		return nil, errors.New("want the line \"go test fuzz v1\", and then one for each parameter")
	}
	var values []any
	for i, line := range lines[1:] {
		conversion, literal, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(line), ")"), "(")
		value, err := parseLiteral(conversion, literal)
		wanted := signature.In(i + 1)
		if err != nil || !reflect.TypeOf(value).ConvertibleTo(wanted) {
			return nil, fmt.Errorf("cannot read %s as %v", line, wanted)
		}
		values = append(values, reflect.ValueOf(value).Convert(wanted).Interface())
	}
	return values, nil
}

func parseLiteral(conversion, literal string) (any, error) {
	switch {
	case conversion == "string" || conversion == "[]byte":
		return strconv.Unquote(literal)
	case conversion == "bool":
		return strconv.ParseBool(literal)
	case strings.HasPrefix(literal, "'"):
		r, _, _, err := strconv.UnquoteChar(literal[1:], '\'')
		return r, err
	case strings.HasPrefix(conversion, "float"):
		return strconv.ParseFloat(literal, 64)
	case strings.HasPrefix(conversion, "int") || conversion == "rune":
		return strconv.ParseInt(literal, 0, 64)
	}
	bits, err := strconv.ParseUint(literal, 0, 64)
	switch conversion {
	case "math.Float32frombits":
		return math.Float32frombits(uint32(bits)), err
	case "math.Float64frombits":
		return math.Float64frombits(bits), err
	}
	return bits, err
}
