package mime_test

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"strings"
	"testing"
	"testing/iotest"
)

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got = strings.TrimSuffix(got, "\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMediaTypes(t *testing.T) {
	expect(t, fmt.Sprintln(mime.ParseMediaType(`Text/HTML; A="x\"y"; t*0*=utf-8''%C3%A9; t*1=z;`)), `text/html map[a:x"y t:éz] <nil>`)
	expect(t, fmt.Sprintln(mime.ParseMediaType("a/b; c")), "a/b map[] mime: invalid media parameter")
	expect(t, mime.FormatMediaType("a/b", map[string]string{"q": "x y", "n": "é\r\n"}), `a/b; n*=utf-8''%C3%A9%0D%0A; q="x y"`)
	expect(t, mime.TypeByExtension(".HTML"), "text/html; charset=utf-8")
}

func TestWords(t *testing.T) {
	expect(t, mime.QEncoding.Encode("utf-8", "é ?"), "=?utf-8?q?=C3=A9_=3F?=")
	long := strings.Repeat("é", 60)
	expect(t, fmt.Sprintln(new(mime.WordDecoder).DecodeHeader("a "+mime.BEncoding.Encode("utf-8", long))), "a "+long+" <nil>")
}

func TestFormSurvivesAnyReadSize(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	w.SetBoundary("B")
	content := strings.Repeat("\r\n--Bx \n--B\n -- \r", 3000)
	w.WriteField("empty", "")
	file, _ := w.CreateFormFile("file", `../a"b`)
	io.WriteString(file, content)
	w.Close()
	for _, r := range []io.Reader{bytes.NewReader(body.Bytes()), iotest.OneByteReader(bytes.NewReader(body.Bytes()))} {
		form, err := multipart.NewReader(r, "B").ReadForm(1000)
		if err != nil {
			t.Fatal(err)
		}
		opened, _ := form.File["file"][0].Open()
		back, _ := io.ReadAll(opened)
		expect(t, fmt.Sprintln(form.Value, form.File["file"][0].Filename, string(back) == content, opened.Close(), form.RemoveAll()),
			`map[empty:[]] a"b true <nil> <nil>`)
	}
	_, err := multipart.NewReader(io.LimitReader(&body, 500), "B").ReadForm(1000)
	expect(t, fmt.Sprint(err), "unexpected EOF")
	_, err = multipart.NewReader(strings.NewReader(strings.Repeat("--B\r\n\r\n", 2000)), "B").ReadForm(1000)
	expect(t, fmt.Sprint(err), "multipart: message too large")
}
