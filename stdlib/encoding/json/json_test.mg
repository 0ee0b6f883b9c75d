package json_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

type (
	Inner   struct{ Promoted, Clash, Tagged int }
	Sibling struct {
		Clash int
		Wins  int `json:"Tagged"`
	}
	document struct {
		Inner
		*Sibling
		Name     string          `json:"name"`
		Skipped  int             `json:"-"`
		Empty    []int           `json:",omitempty"`
		Zero     Inner           `json:",omitzero"`
		Quoted   *int64          `json:"quoted,string,omitempty"`
		Bytes    []byte          `json:"bytes,omitempty"`
		ByNumber map[int]shout   `json:"byNumber,omitempty"`
		ByText   map[point]bool  `json:"byText,omitempty"`
		Raw      json.RawMessage `json:"raw,omitempty"`
		Any      any             `json:"any,omitempty"`
		Next     *document       `json:"next,omitempty"`
		hidden   int
	}
	shout string
	point struct{ x, y int }
)

func (s shout) MarshalJSON() ([]byte, error) { return json.MarshalIndent([]string{string(s)}, "", " ") }

func (s *shout) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[1]*string{(*string)(s)})
}

func (p point) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d:%d", p.x, p.y), nil }

func (p *point) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d:%d", &p.x, &p.y)
	return err
}

const sampleText = `{"Promoted":1,"Tagged":2,"name":"\u003cé\n\u2028","quoted":"-5","bytes":"AQI=",` +
	`"byNumber":{"10":["b"],"9":["a"]},"byText":{"1:2":true},"raw":[1,{}],` +
	`"any":{"k":[1e-7,1e+21,0.5,null,false]},"next":{"Promoted":0,"name":""}}`

var sample = document{
	Inner: Inner{Promoted: 1}, Sibling: &Sibling{Wins: 2}, Name: "<é\n\u2028", Quoted: new(int64(-5)), Bytes: []byte{1, 2},
	ByNumber: map[int]shout{9: "a", 10: "b"}, ByText: map[point]bool{{1, 2}: true}, Raw: json.RawMessage("[1,{}]"),
	Any: map[string]any{"k": []any{1e-7, 1e21, 0.5, nil, false}}, Next: &document{},
}

func TestRoundTrip(t *testing.T) {
	if text, err := json.Marshal(sample); string(text) != sampleText {
		t.Errorf("got %s, %v", text, err)
	}
	var decoded document
	if err := json.Unmarshal([]byte(sampleText), &decoded); !reflect.DeepEqual(decoded, sample) {
		t.Errorf("got %+v, %v", decoded, err)
	}
}

func TestUnmarshalMergesIntoWhatIsThere(t *testing.T) {
	number := 0
	d := document{Name: "kept", Any: &number, Next: &document{}, Empty: []int{7, 8}}
	err := json.Unmarshal([]byte(`{"PROMOTED":3,"name":null,"any":4,"next":null,"Empty":[],"unknown":[{"a":"]"}]}`), &d)
	if want := (document{Inner: Inner{Promoted: 3}, Name: "kept", Any: &number, Empty: []int{}}); !reflect.DeepEqual(d, want) || number != 4 {
		t.Errorf("got %+v, %v", d, err)
	}
	var s string
	if json.Unmarshal([]byte(`"\ud83d\ude00\ud83dx\/`+"\xff\""), &s); s != "😀\ufffdx/\ufffd" {
		t.Errorf("got %q", s)
	}
}

func TestErrors(t *testing.T) {
	for input, want := range map[string]string{
		``:                          "unexpected end of JSON input",
		`{"a":1,}`:                  "invalid character '}' looking for beginning of object key string",
		`[1 2]`:                     "invalid character '2' after array element",
		`01`:                        "invalid character '1' after top-level value",
		`tru`:                       "invalid character ' ' in literal true (expecting 'e')",
		"\"\n\"":                    `invalid character '\n' in string literal`,
		strings.Repeat("[", 10001):  "invalid character '[' exceeded max depth",
		`[]`:                        "json: cannot unmarshal array into Go value of type json_test.document",
		`{"next":{"Promoted":1.5}}`: "json: cannot unmarshal number 1.5 into Go struct field document.next.Inner.Promoted of type int",
		`{"quoted":5}`:              "json: invalid use of ,string struct tag, trying to unmarshal unquoted value into *int64",
	} {
		if err := json.Unmarshal([]byte(input), new(document)); fmt.Sprint(err) != want {
			t.Errorf("%.30s gave %v", input, err)
		}
	}
	cycle := &document{}
	cycle.Next = cycle
	for want, value := range map[string]any{
		"json: unsupported value: NaN":                                         math.NaN(),
		"json: unsupported type: chan int":                                     []chan int{nil},
		"json: unsupported value: encountered a cycle via *json_test.document": cycle,
	} {
		if _, err := json.Marshal(value); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEncoderLayout(t *testing.T) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent(">", " ")
	encoder.SetEscapeHTML(false)
	encoder.Encode(map[string]any{"<": []int{1, 2}, "e": []int{}})
	if want := "{\n> \"<\": [\n>  1,\n>  2\n> ],\n> \"e\": []\n>}\n"; out.String() != want {
		t.Errorf("got %q", &out)
	}
}

func TestDecoderMixesTokensAndValues(t *testing.T) {
	decoder := json.NewDecoder(iotest.OneByteReader(strings.NewReader(`{"a": [{"Clash":1}, 2.50]} 7 [`)))
	decoder.UseNumber()
	var got []any
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if got = append(got, token); token == json.Delim('[') {
			var inner Inner
			err := decoder.Decode(&inner)
			got = append(got, inner.Clash, err, decoder.More())
		}
	}
	if text := fmt.Sprintln(got...); text != "{ a [ 1 <nil> true 2.50 ] } 7 [ 0 EOF false\n" {
		t.Error(text)
	}
	strict := json.NewDecoder(strings.NewReader(`{"x":1} {"Clash":`))
	strict.DisallowUnknownFields()
	if first, second := strict.Decode(new(Inner)), strict.Decode(new(Inner)); fmt.Sprint(first) != `json: unknown field "x"` || second != io.ErrUnexpectedEOF {
		t.Error(first, second)
	}
}

func mutate(random *rand.Rand, text []byte) []byte {
	const alphabet = "{}[]\",:\\ 0-.eEu1tn\x00\xff"
	at := random.Intn(len(text))
	switch random.Intn(3) {
	case 0:
		text[at] = alphabet[random.Intn(len(alphabet))]
		return text
	case 1:
		return append(text[:at+1], text[min(at+1+random.Intn(8), len(text)):]...)
	}
	from := random.Intn(len(text))
	return bytes.Join([][]byte{text[:at], text[from:min(from+12, len(text))], text[at:]}, nil)
}

// Whatever the damage, nothing panics, every reader agrees on validity, and layout keeps the meaning.
func tryMutant(t testing.TB, random *rand.Rand) (valid bool) {
	text := mutate(random, []byte(sampleText))
	for random.Intn(2) == 0 {
		text = mutate(random, text)
	}
	var whole, streamed, reread any
	var indented, compact bytes.Buffer
	json.Unmarshal(text, new(document))
	_, refused := json.Unmarshal(text, &whole).(*json.SyntaxError)
	json.NewDecoder(iotest.HalfReader(bytes.NewReader(text))).Decode(&streamed)
	for tokens := json.NewDecoder(bytes.NewReader(text)); ; {
		if _, err := tokens.Token(); err != nil {
			break
		}
	}
	if refused == json.Valid(text) || refused != (json.Indent(&indented, text, "", "\t") != nil) {
		t.Fatalf("readers disagree on %q", text)
	}
	if refused {
		return false
	}
	json.Compact(&compact, indented.Bytes())
	json.Unmarshal(compact.Bytes(), &reread)
	if !reflect.DeepEqual(whole, streamed) || !reflect.DeepEqual(whole, reread) {
		t.Fatalf("%q gave %v, %v and %v", text, whole, streamed, reread)
	}
	return true
}

func TestMutants(t *testing.T) {
	random, valid := rand.New(rand.NewSource(1)), 0
	for range 5000 {
		if tryMutant(t, random) {
			valid++
		}
	}
	if valid < 500 {
		t.Errorf("only %d inputs were valid", valid)
	}
}

// BenchmarkMutants tries new mutants for as long as -benchtime says.
func BenchmarkMutants(b *testing.B) {
	seed := rand.Int63()
	b.Log("seed", seed)
	random := rand.New(rand.NewSource(seed))
	for b.Loop() {
		tryMutant(b, random)
	}
}

func TestDecoderReadsOnAfterItsInputRanDry(t *testing.T) {
	var input bytes.Buffer
	dec := json.NewDecoder(&input)
	for want := range 3 {
		if want == 0 && dec.More() {
			t.Error("more in an empty input")
		}
		fmt.Fprint(&input, want)
		var got int
		if err := dec.Decode(&got); err != nil || got != want {
			t.Error(got, err)
		}
	}
}

type selfDecoding struct{ N int }

func (s *selfDecoding) UnmarshalJSON(data []byte) error {
	type plain selfDecoding
	return json.Unmarshal(data, (*plain)(s))
}

func TestMismatchInAnUnmarshalerNamesTheStructAroundIt(t *testing.T) {
	type outer struct{ Inner selfDecoding }
	err := json.Unmarshal([]byte(`{"Inner": {"N": true}}`), new(outer))
	if fmt.Sprint(err) != "json: cannot unmarshal bool into Go struct field outer.Inner.N of type int" {
		t.Error(err)
	}
}
