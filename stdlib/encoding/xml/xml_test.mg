package xml_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"time"
)

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got\n%v\nwant\n%s", got, want)
	}
}

type Address struct{ City string }

type shout string

func (s shout) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(strings.ToUpper(string(s)), start)
}

func (s *shout) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var text string
	err := d.DecodeElement(&text, &start)
	*s = shout(strings.ToLower(text))
	return err
}

type note struct {
	Language string `xml:"http://www.w3.org/XML/1998/namespace lang,attr"`
	Text     string `xml:",chardata"`
}

type person struct {
	XMLName xml.Name  `xml:"urn:people person"`
	Id      int       `xml:"id,attr"`
	Born    time.Time `xml:"born,attr"`
	First   string    `xml:"name>first"`
	Last    shout     `xml:"name>last"`
	Height  float32   `xml:"height,omitempty"`
	Married *bool
	Tags    []string `xml:"tags>tag"`
	Address
	Notes   []note `xml:"note"`
	Comment string `xml:",comment"`
	Secret  string `xml:"-"`
}

const document = `<person xmlns="urn:people" id="13" born="2000-01-02T00:00:00Z">
 <name>
  <first>A &amp; &#34;B&#34;</first>
  <last>DOE</last>
 </name>
 <Married>true</Married>
 <tags>
  <tag>a</tag>
  <tag>b</tag>
 </tags>
 <City>Oslo</City>
 <note xml:lang="no">hei&#xA;</note>
 <!-- more -->
</person>`

func TestRoundTrip(t *testing.T) {
	want := person{
		xml.Name{"urn:people", "person"}, 13, time.Date(2000, 1, 2, 0, 0, 0, 0, time.UTC), `A & "B"`, "doe", 0, new(true),
		[]string{"a", "b"}, Address{"Oslo"}, []note{{"no", "hei\n"}}, " more ", "",
	}
	text, err := xml.MarshalIndent(want, "", " ")
	expect(t, string(text), document)
	var got person
	if xml.Unmarshal(text, &got) != nil || err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v", got)
	}
}

func TestCatchAlls(t *testing.T) {
	type node struct {
		XMLName xml.Name
		Attrs   []xml.Attr `xml:",any,attr"`
		Inner   string     `xml:",innerxml"`
		Nodes   []node     `xml:",any"`
	}
	var root node
	err := xml.Unmarshal([]byte(`<a xmlns:p="u"><p:b p:x='1'>t<c/></p:b></a>`), &root)
	expect(t, fmt.Sprint(root, err), `{{ a} [{{xmlns p} u}] <p:b p:x='1'>t<c/></p:b> [{{u b} [{{u x} 1}] t<c/> [{{ c} []  []}]}]} <nil>`)
}

func tokens(d *xml.Decoder) string {
	var out strings.Builder
	e := xml.NewEncoder(&out)
	token, err := d.Token()
	for ; err == nil; token, err = d.Token() {
		e.EncodeToken(token)
	}
	if e.Flush(); err != io.EOF {
		return err.Error()
	}
	return out.String()
}

func TestTokens(t *testing.T) {
	const fault = "XML syntax error on line "
	for text, want := range map[string]string{
		"<?xml version='1.0'?><!DOCTYPE a [<!ENTITY b '>'>]><a>&#x41;\r\n<![CDATA[<]]><!--c--></a>": "<?xml version='1.0'?><!DOCTYPE a [<!ENTITY b '>'>]><a>A\n&lt;<!--c--></a>",
		`<a p:x="1" xmlns:q="u/v" q:y="2"/>`: `<a xmlns:p="p" p:x="1" xmlns:_xmlns="xmlns" _xmlns:q="u/v" xmlns:v="u/v" v:y="2"></a>`,
		"<a>\n</b>":                          fault + "2: element <a> closed by </b>",
		"<a>":                                fault + "1: unexpected EOF",
		"<a b=c>":                            fault + "1: unquoted or missing attribute value in element",
		"<a>&b;</a>":                         fault + "1: invalid character entity &b;",
		"<a>&#0;</a>":                        fault + "1: illegal character code U+0000",
		"<a>\xff</a>":                        fault + "1: invalid UTF-8",
		"<1/>":                               fault + "1: invalid XML name: 1",
		`<?xml encoding="latin-1"?>`:         `xml: encoding "latin-1" declared but Decoder.CharsetReader is nil`,
	} {
		expect(t, tokens(xml.NewDecoder(strings.NewReader(text))), want)
	}
	d := xml.NewDecoder(strings.NewReader(`<p a b=c>&x; &y<br>z<i></p>`))
	d.Strict, d.AutoClose, d.Entity = false, xml.HTMLAutoClose, map[string]string{"x": "X"}
	expect(t, tokens(d), `<p a="a" b="c">X &amp;y<br></br>z<i></i></p>`)
}

func TestRefusals(t *testing.T) {
	_, err := xml.Marshal(map[string]int{})
	expect(t, err, "xml: unsupported type: map[string]int")
	expect(t, xml.Unmarshal([]byte("<a/>"), new(person)), "expected element type <person> but have <a>")
	expect(t, xml.Unmarshal([]byte("<a>300</a>"), new(int8)), `strconv.ParseInt: parsing "300": value out of range`)
	type nested struct{ A *nested }
	expect(t, xml.Unmarshal([]byte(strings.Repeat("<A>", 20000)), new(nested)), "exceeded max depth")
}

func TestTruncatedAndDamagedInputEnds(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for size := range len(document) {
		if xml.Unmarshal([]byte(document[:size]), new(person)) == nil {
			t.Errorf("%d bytes were enough", size)
		}
		damaged := []byte(document)
		damaged[size] = "<>/&;'\"![]?-:\x00"[random.Intn(14)]
		xml.Unmarshal(damaged, new(person))
	}
}
