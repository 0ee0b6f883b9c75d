package template_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"text/template"
)

type person struct {
	Name    string
	Age     uint8
	Tags    []string
	Scores  map[string]float64
	Friend  *person
	Twice   func(int) int
	Counter func(func(int) bool)
	hidden  int
}

func (p *person) Greet(word string, times int) string { return strings.Repeat(word, times) + p.Name }
func (p person) Fail() (int, error)                   { return 0, errors.New("no") }

func render(text string) string {
	data := &person{
		Name: "Ann", Age: 30, Tags: []string{"a", "b", "c"}, Scores: map[string]float64{"y": 2, "x": 1.5},
		Friend: &person{Name: "Bo"}, Twice: func(n int) int { return 2 * n }, Counter: slices.Values([]int{7, 8}),
	}
	var out strings.Builder
	t, err := template.New("t").Funcs(template.FuncMap{"upper": strings.ToUpper, "join": strings.Join}).Parse(text)
	if err == nil {
		err = t.Execute(&out, data)
	}
	if err != nil {
		return err.Error()
	}
	return out.String()
}

func TestActions(t *testing.T) {
	for _, c := range [][2]string{
		{"{{.Name}} {{.Friend.Name}} {{.Scores.x}} {{.Scores.z}} {{.Friend.Friend}}", "Ann Bo 1.5 <no value> <nil>"},
		{"a  {{- /* gone */ -}}\n b {{- 3 -}} c{{-3}}", "ab3c-3"},
		{"{{'a'}} {{0x10}} {{1e2}} {{2i}} {{`r\\`}} {{true}}", `97 16 100 (0+2i) r\ true`},
		{`{{.Greet "hi " 2}} {{1 | .Friend.Greet "yo "}} {{call .Twice 4}}`, "hi hi Ann yo Bo 8"},
		{`{{join .Tags "-" | upper | printf "%s!"}} {{(index .Tags 1)}} {{slice .Tags 1}} {{len .Name}}`, "A-B-C! b [b c] 3"},
		{"{{if lt .Age 18}}child{{else if eq .Age 1 30}}thirty{{else}}other{{end}}", "thirty"},
		{"{{with .Friend.Friend}}x{{else with .Friend}}{{.Name}}/{{$.Name}}{{end}}", "Bo/Ann"},
		{"{{range $i, $t := .Tags}}{{if eq $i 0}}{{continue}}{{end}}{{$t}}{{break}}{{end}}", "b"},
		{"{{range $k, $v := .Scores}}{{$k}}={{$v}} {{end}}{{range 3}}{{.}}{{end}}{{range .Counter}}{{.}}{{end}}", "x=1.5 y=2 01278"},
		{"{{range .Friend.Tags}}x{{else}}none{{end}}", "none"},
		{"{{$n := 1}}{{if true}}{{$n = 2}}{{$n := 3}}{{end}}{{$n}}", "2"},
		{`{{or 0 "" "first" .Fail}} {{and 1 0 .Fail}} {{not .Tags}} {{gt -1 .Age}}`, "first 0 false false"},
		{`{{define "r"}}{{.Name}}{{with .Friend}},{{template "r" .}}{{end}}{{end}}{{template "r" .}}{{block "b" 1}}[{{.}}]{{end}}`, "Ann,Bo[1]"},
		{`{{html "<a&'>"}} {{js "<'\n"}} {{urlquery "a b&"}}`, `&lt;a&amp;&#39;&gt; \u003C\'\u000A a+b%26`},

		{"\n{{nope}}", `template: t:2: function "nope" not defined`},
		{"{{if 1}}", "template: t:1: unexpected EOF"},
		{"{{end}}", "template: t:1: unexpected {{end}}"},
		{"{{.Name", "template: t:1: unclosed action"},
		{"{{$x}}", `template: t:1: undefined variable "$x"`},
		{"{{.Nope}}", `template: t:1:2: executing "t" at <.Nope>: can't evaluate field Nope in type *template_test.person`},
		{"{{.hidden}}", `template: t:1:2: executing "t" at <.hidden>: hidden is an unexported field of struct type *template_test.person`},
		{"{{.Fail}}", `template: t:1:2: executing "t" at <.Fail>: error calling Fail: no`},
		{"{{upper .Age}}", `template: t:1:8: executing "t" at <.Age>: wrong type for value; expected string; got uint8`},
		{"{{index .Tags 5}}", `template: t:1:2: executing "t" at <index .Tags 5>: error calling index: index out of range: 5`},
	} {
		if got := render(c[0]); got != c[1] {
			t.Errorf("%s gave\n%s, want\n%s", c[0], got, c[1])
		}
	}
}

func TestAClonesDefinitionsAreItsOwn(t *testing.T) {
	base := template.Must(template.New("page").Delims("<", ">").Parse(`[<block "body" .>base<end>]`))
	derived := template.Must(template.Must(base.Clone()).Option("missingkey=error").Parse(`<define "body"><.key><end>`))
	var out strings.Builder
	base.Execute(&out, nil)
	derived.Execute(&out, map[string]int{"key": 1})
	err := derived.ExecuteTemplate(&out, "body", map[string]int{})
	if out.String() != "[base][1]" || !strings.HasSuffix(fmt.Sprint(err), `map has no entry for key "key"`) {
		t.Error(&out, err)
	}
}

func expect(t *testing.T, text string, data any, want string) {
	t.Helper()
	var out strings.Builder
	if err := template.Must(template.New("t").Parse(text)).Execute(&out, data); err != nil || out.String() != want {
		t.Errorf("%s gave %q, %v", text, &out, err)
	}
}

func TestRangeSortsCompositeKeysByTheirParts(t *testing.T) {
	type point struct{ x, y int }
	expect(t, "{{range .}}{{.}}{{end}}", map[point]int{{10, 0}: 3, {2, 10}: 2, {2, 9}: 1}, "123")
	expect(t, "{{range .}}{{.}}{{end}}", map[[2]int]int{{10, 0}: 3, {2, 10}: 2, {2, 9}: 1}, "123")
}

func TestNaNIsNeitherLessNorEqual(t *testing.T) {
	expect(t, "{{lt . 1.0}} {{le . .}} {{gt . 1.0}} {{lt 1.0 .}}", math.NaN(), "false false true false")
}

func TestJumpsInTheElseOfAnInnerRange(t *testing.T) {
	expect(t, "{{range 3}}{{range .}}{{else}}{{break}}{{end}}{{.}}{{end}}", nil, "012")
	expect(t, "{{range 3}}{{range .}}{{else}}{{continue}}{{end}}{{.}}{{end}}", nil, "12")
}
