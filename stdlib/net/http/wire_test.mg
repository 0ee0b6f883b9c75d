package http_test

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

func results(values ...any) string { return strings.TrimSuffix(fmt.Sprintln(values...), "\n") }

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, handler http.HandlerFunc, options ...func(*http.Server)) *httptest.Server {
	s := httptest.NewUnstartedServer(handler)
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	for _, option := range options {
		option(s.Config)
	}
	s.Start()
	t.Cleanup(s.Close)
	return s
}

func dial(t *testing.T, s *httptest.Server) *net.TCPConn {
	c := must(net.Dial("tcp", s.Listener.Addr().String())).(*net.TCPConn)
	t.Cleanup(func() { c.Close() })
	return c
}

// converse sends raw bytes, and returns all that the server says.
func converse(t *testing.T, s *httptest.Server, request string) string {
	c := dial(t, s)
	defer c.Close()
	io.WriteString(c, request)
	c.CloseWrite()
	reply, _ := io.ReadAll(c)
	return string(reply)
}

// summarise gives the status of each response, and the body of those that succeeded.
func summarise(reply string) (summary string) {
	for r := bufio.NewReader(strings.NewReader(reply)); ; {
		if _, err := r.Peek(1); err != nil {
			return summary
		}
		resp := must(http.ReadResponse(r, nil))
		if body := must(io.ReadAll(resp.Body)); resp.StatusCode == http.StatusOK {
			summary += "[" + string(body) + "]"
		} else {
			summary += fmt.Sprint(resp.StatusCode)
		}
	}
}

func echo(w http.ResponseWriter, r *http.Request) {
	if body, err := io.ReadAll(r.Body); err != nil {
		w.WriteHeader(http.StatusUnprocessableEntity)
	} else {
		io.WriteString(w, r.URL.Path+string(body)+r.Trailer.Get("T")+r.Header.Get("X"))
	}
}

const (
	post    = "POST / HTTP/1.1\r\nHost: h\r\n"
	chunked = post + "Transfer-Encoding: chunked\r\n\r\n"
	next    = "GET /next HTTP/1.1\r\nHost: h\r\n\r\n"
)

var framingCases = map[string]string{
	post + "Content-Length: 2\r\n\r\nab":                             "[/ab][/next]",
	post + "Content-Length: 2\r\nContent-Length: 2\r\n\r\nab\r\n":    "[/ab][/next]",
	post + "Content-Length: 1\r\nExpect: 100-continue\r\n\r\na":      "100[/a][/next]",
	post + "X: folded\r\n\tline\n\n":                                 "[/folded line][/next]",
	post + "Connection: x, Close\r\n\r\n":                            "[/]",
	chunked + "1;x=y\r\na\r\nA\r\n0123456789\r\n0\r\nT: end\r\n\r\n": "[/a0123456789end][/next]",
	"GET /old HTTP/1.0\r\n\r\n":                                      "[/old]",
	"GET http://h/a%20b HTTP/1.0\r\nConnection: keep-alive\r\n\r\n":  "[/a b][/next]",
	"OPTIONS * HTTP/1.1\r\nHost: h\r\n\r\n":                          "[][/next]",

	post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab": "400",
	post + "Content-Length: +1\r\n\r\na":                      "400",
	post + "Content-Length: 1, 1\r\n\r\na":                    "400",
	post + "Content-Length : 1\r\n\r\na":                      "400",
	post + "Content-Length: 99999999999999999999\r\n\r\n":     "400",
	post + "Transfer-Encoding: gzip, chunked\r\n\r\n":         "501",
	post + "Host: again\r\n\r\n":                              "400",
	post + "X: a\rb\r\n\r\n":                                  "400",
	post + "Expect: miracles\r\n\r\n":                         "417",
	chunked + "1\na\r\n0\r\n\r\n":                             "422",
	chunked + "1\r\nab\r\n0\r\n\r\n":                          "422",
	chunked + "0x1\r\na\r\n0\r\n\r\n":                         "422",
	chunked + "10000000000000001\r\na\r\n0\r\n\r\n":           "422",
	"GET / HTTP/1.1\r\n\r\n":                                  "400",
	"GET / HTTP/1.1\r\nHost: a/b\r\n\r\n":                     "400",
	"GET /a b HTTP/1.1\r\nHost: h\r\n\r\n":                    "400",
	"GET / HTTP/3.0\r\nHost: h\r\n\r\n":                       "505",
}

// A second request follows each case, to show whether the server went on after it.
func TestFraming(t *testing.T) {
	s := serve(t, echo, func(s *http.Server) { s.MaxHeaderBytes = 10_000 })
	for request, want := range framingCases {
		if got := summarise(converse(t, s, request+next)); got != want {
			t.Errorf("%q: got %q, want %q", request, got, want)
		}
	}
	expect(t, summarise(converse(t, s, post+"X: "+strings.Repeat("x", 30_000)+"\r\n\r\n")), "431")
}

func TestAnotherProtocolIsRefusedAtItsFirstLine(t *testing.T) {
	c := dial(t, serve(t, echo))
	io.WriteString(c, "HELO there\r\n")
	expect(t, summarise(string(must(io.ReadAll(c)))), "400")
	c.Close()
}

func TestUnreadBodyIsNeverTakenForARequest(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { io.WriteString(w, r.URL.Path) })
	hidden := strings.Replace(next, "next", "hidden", 1)
	expect(t, summarise(converse(t, s, fmt.Sprintf("%sContent-Length: %d\r\n\r\n%s%s", post, len(hidden), hidden, next))), "[/][/next]")
	both := fmt.Sprintf("%sContent-Length: 4\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", post, len(hidden), hidden)
	expect(t, summarise(converse(t, s, both)), "[/]")
}

func TestResponseOnTheWire(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		switch h["Date"] = nil; r.URL.Path {
		case "/injected":
			h["A"], h["B\r\nC"] = []string{"1\r\nSet-Cookie: x"}, []string{"2"}
		case "/stream":
			h.Set("Trailer", "Sum")
			w.(http.Flusher).Flush()
			defer h.Set("Sum", "7")
		case "/empty":
			w.WriteHeader(http.StatusNoContent)
			h.Set("Late", "1")
		}
		io.WriteString(w, "<p>hi")
	})
	const html = "Content-Length: 5\r\nContent-Type: text/html; charset=utf-8\r\n\r\n"
	for request, want := range map[string]string{
		"GET /injected HTTP/1.1": "HTTP/1.1 200 OK\r\nA: 1  Set-Cookie: x\r\n" + html + "<p>hi",
		"HEAD / HTTP/1.1":        "HTTP/1.1 200 OK\r\n" + html,
		"GET /empty HTTP/1.1":    "HTTP/1.1 204 No Content\r\n\r\n",
		"GET /stream HTTP/1.1":   "HTTP/1.1 200 OK\r\nTrailer: Sum\r\nTransfer-Encoding: chunked\r\n\r\n5\r\n<p>hi\r\n0\r\nSum: 7\r\n\r\n",
		"GET /stream HTTP/1.0":   "HTTP/1.0 200 OK\r\nTrailer: Sum\r\n\r\n<p>hi",
	} {
		expect(t, converse(t, s, request+"\r\nHost: h\r\n\r\n"), want)
	}
}

func mutate(random *rand.Rand, text string) string {
	pieces := []string{"", "\r", "\n", "\r\n", " ", "\t", ":", ";", "0", "f", "%", "\x00", "\xff", "Content-Length: 3\r\n", "Trailer: T\r\n"}
	for range 1 + random.IntN(3) {
		at := random.IntN(len(text))
		text = text[:at] + pieces[random.IntN(len(pieces))] + text[at+random.IntN(2):]
	}
	return text
}

type parsedRequest struct {
	method, path, query, host, body string
	header                          http.Header
}

func parse(source io.Reader) (parsed parsedRequest, r *http.Request, rest string) {
	input := bufio.NewReader(source)
	r, err := http.ReadRequest(input)
	if err != nil {
		return parsed, nil, ""
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return parsed, nil, ""
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return parsedRequest{r.Method, r.URL.Path, r.URL.RawQuery, r.Host, string(body), r.Header}, r, string(must(io.ReadAll(input)))
}

var originalRequests = []string{
	"PUT /a/b?c=d HTTP/1.1\r\nHost: h\r\nX: 1\r\nContent-Length: 3\r\n\r\nabc",
	chunked + "2;e\r\nab\r\n1\r\nc\r\n0\r\nT: v\r\n\r\n",
	"POST http://u@[::1]:80/%41?a=%42&b HTTP/1.0\r\nCookie: a=\"b\"; c=d\r\nAuthorization: Basic YTpi\r\n" +
		"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\na=1&b=%20",
	"POST / HTTP/1.1\r\nHost: h\r\nContent-Type: multipart/form-data; boundary=\"b\"\r\nContent-Length: 77\r\n\r\n" +
		"--b\r\nContent-Disposition: form-data; name=\"a\"; filename=\"f\"\r\n\r\nvalue\r\n--b--\r\n",
}

// Whatever the parser accepts must not depend on how the bytes arrive, and must be one request with the
// same body when it is written out again.
func tryRequestMutant(t testing.TB, random *rand.Rand) (accepted bool) {
	text := mutate(random, originalRequests[random.IntN(len(originalRequests))]) + next
	whole, r, rest := parse(strings.NewReader(text))
	trickled, twin, after := parse(iotest.OneByteReader(strings.NewReader(text)))
	if !reflect.DeepEqual(whole, trickled) || rest != after {
		t.Fatalf("%q is %q at once, but %q byte by byte", text, whole, trickled)
	}
	var written bytes.Buffer
	if r == nil || r.URL.Opaque != "" || r.Write(&written) != nil {
		return false
	}
	if again, _, rest := parse(bytes.NewReader(written.Bytes())); again.path != cmp.Or(whole.path, "/") || again.body != whole.body || rest != "" {
		t.Fatalf("%q was written as %q", text, written.Bytes())
	}
	// The parsers of fields and forms must not panic.
	twin.Cookies()
	twin.BasicAuth()
	twin.ParseMultipartForm(1 << 20)
	return true
}

func tryResponseMutant(t testing.TB, random *rand.Rand) {
	text := mutate(random, "HTTP/1.1 200 OK\r\nSet-Cookie: a=b; Max-Age=1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n")
	if resp, err := http.ReadResponse(bufio.NewReader(strings.NewReader(text)), nil); err == nil {
		if body, _ := io.ReadAll(resp.Body); len(body) >= len(text) || len(resp.Cookies()) > 1 {
			t.Fatalf("%q gave the body %q and the cookies %v", text, body, resp.Cookies())
		}
	}
}

func TestMutants(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(1, 0)), 0
	for range 5000 {
		tryResponseMutant(t, random)
		if tryRequestMutant(t, random) {
			accepted++
		}
	}
	if accepted < 200 {
		t.Errorf("only %d mutants were accepted", accepted)
	}
}

// BenchmarkMutants tries new mutants for as long as -benchtime says.
func BenchmarkMutants(b *testing.B) {
	seed := rand.Uint64()
	b.Log("seed", seed)
	random := rand.New(rand.NewPCG(seed, 0))
	for b.Loop() {
		tryResponseMutant(b, random)
		tryRequestMutant(b, random)
	}
}
