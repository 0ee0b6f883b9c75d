package http_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"
)

func record(h http.Handler, method, target string, header ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, target, nil)
	for ; len(header) > 0; header = header[2:] {
		r.Header.Set(header[0], header[1])
	}
	h.ServeHTTP(w, r)
	return w
}

func TestMux(t *testing.T) {
	mux := http.NewServeMux()
	add := func(pattern string) (refused bool) {
		defer func() { refused = recover() != nil }()
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { w.Header().Set("Route", r.Pattern+"="+r.PathValue("x")) })
		return false
	}
	for _, pattern := range []string{"/{$}", "GET /a/{x}", "GET /a/b", "PUT /a/{x}", "/tree/{x...}", "/tree/leaf", "host/"} {
		expect(t, add(pattern), "false")
	}
	for _, pattern := range []string{"GET /a/{y}", "GET /{y}/b", "/a/b", "/tree/", "/{x}/{x}", "/{x...}/y", "/a{x}", "a"} {
		expect(t, pattern+fmt.Sprint(add(pattern)), pattern+"true")
	}
	for request, want := range map[string]string{
		"GET /": "200 /{$}=", "HEAD /a/b": "200 GET /a/b=", "PUT /a/b": "200 PUT /a/{x}=b", "GET /a/c%2Fd": "200 GET /a/{x}=c/d",
		"GET /tree/x/y/": "200 /tree/{x...}=x/y/", "GET http://host:1/a/b": "200 host/=", "GET /a/": "404 ",
		"POST /a/b": "405 GET, HEAD, PUT", "GET /tree?q": "307 /tree/?q", "GET //tree/../a/b": "307 /a/b",
	} {
		method, target, _ := strings.Cut(request, " ")
		w := record(mux, method, target)
		expect(t, results(w.Code, w.Header().Get("Route")+w.Header().Get("Allow")+w.Header().Get("Location")), want)
	}
}

func TestFileServer(t *testing.T) {
	t.Chdir(t.TempDir())
	os.MkdirAll("root/site", 0o755)
	for name, content := range map[string]string{"secret": "!", "root/<n>": "0123456789", "root/site/index.html": "home"} {
		os.WriteFile(name, []byte(content), 0o644)
	}
	for _, files := range []http.Handler{http.FileServer(http.Dir("root")), http.FileServerFS(os.DirFS("root"))} {
		get := func(target string, header ...string) string {
			w := record(files, "GET", target, header...)
			return results(w.Code, w.Header().Get("Location")+w.Header().Get("Content-Range"), strings.TrimSpace(w.Body.String()))
		}
		for _, escape := range []string{"/../secret", "/%2e%2e/secret", "/site/..%2f..%2fsecret", "/..%5csecret", "/%3Cn%3E/x"} {
			expect(t, get(escape), "404  404 page not found")
		}
		expect(t, get("/site"), "301 site/ ")
		expect(t, get("/site/"), "200  home")
		expect(t, get("/%3Cn%3E", "Range", "bytes=-3"), "206 bytes 7-9/10 789")
		expect(t, get("/%3Cn%3E", "Range", "bytes=10-"), "416 bytes */10 invalid range: failed to overlap")
		expect(t, get("/%3Cn%3E", "Range", "bytes=1-2", "If-Range", `"old"`), "200  0123456789")
		expect(t, get("/site/", "If-Modified-Since", time.Now().UTC().Add(time.Hour).Format(http.TimeFormat)), "304  ")
		expect(t, strings.Contains(get("/"), `<a href="%3Cn%3E">&lt;n&gt;</a>`), "true")
	}
}

func TestForms(t *testing.T) {
	spill := t.TempDir()
	t.Setenv("TMPDIR", spill)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, 1000)
		err := r.ParseMultipartForm(10)
		if fmt.Fprint(w, r.Form["a"], r.PostFormValue("q")); err == nil {
			file, header, _ := r.FormFile("f")
			defer file.Close()
			fmt.Fprint(w, header.Filename, len(must(io.ReadAll(file))))
		}
	})
	expect(t, text(s.Client().PostForm(s.URL+"?a=2&q=3", map[string][]string{"a": {"1 &"}})), "200 [1 & 2]")
	for size, want := range map[int]string{100: "200 [v]name100", 2000: "200 []"} {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		form.WriteField("a", "v")
		must(form.CreateFormFile("f", "name")).Write(make([]byte, size))
		form.Close()
		expect(t, text(s.Client().Post(s.URL, form.FormDataContentType(), &body)), want)
	}
	s.Close()
	expect(t, must(os.ReadDir(spill)), "[]")
}

func TestContextEndsWhenTheClientGoes(t *testing.T) {
	ended := make(chan error)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Hour)
		defer cancel()
		if io.Copy(io.Discard, r.Body); r.URL.Path == "/" {
			<-ctx.Done()
			ended <- ctx.Err()
		}
	})
	c := dial(t, s)
	io.WriteString(c, next+next+post+"Content-Length: 1\r\n\r\n")
	replies := bufio.NewReader(c)
	expect(t, results(must(http.ReadResponse(replies, nil)).StatusCode, must(http.ReadResponse(replies, nil)).StatusCode), "200 200")
	io.WriteString(c, "x")
	c.Close()
	expect(t, <-ended, "context canceled")
}

func TestSlowClientsAreDropped(t *testing.T) {
	for request, option := range map[string]func(*http.Server){
		"":                                 func(s *http.Server) { s.ReadHeaderTimeout = 20 * time.Millisecond },
		next + "GET / HTTP/1.1\r\n":        func(s *http.Server) { s.ReadHeaderTimeout = 20 * time.Millisecond },
		next:                               func(s *http.Server) { s.IdleTimeout = 20 * time.Millisecond },
		post + "Content-Length: 9\r\n\r\n": func(s *http.Server) { s.ReadTimeout = 20 * time.Millisecond },
	} {
		c := dial(t, serve(t, echo, option))
		io.WriteString(c, request)
		c.SetDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(c); os.IsTimeout(err) {
			t.Errorf("%q: the connection stayed open", request)
		}
		c.Close()
	}
}

func TestShutdownWaitsForRequests(t *testing.T) {
	entered, finish := make(chan bool), make(chan bool)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			entered <- true
			<-finish
		}
		io.WriteString(w, "done")
	})
	idle, reply := dial(t, s), make(chan string)
	io.WriteString(idle, next)
	must(io.ReadAll(must(http.ReadResponse(bufio.NewReader(idle), nil)).Body))
	go func() { reply <- text(s.Client().Get(s.URL + "/slow")) }()
	<-entered
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
	defer cancel()
	expect(t, s.Config.Shutdown(ctx), "context deadline exceeded")
	close(finish)
	expect(t, results(s.Config.Shutdown(context.Background()), <-reply), "<nil> 200 done")
	expect(t, results(idle.Read(make([]byte, 1))), "0 EOF")
}

func TestPanicDropsOnlyItsConnection(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			panic("boom")
		}
	})
	expect(t, converse(t, s, post+"\r\n"), "")
	expect(t, summarise(converse(t, s, next)), "[]")
}

func TestHijack(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		r.Context().Done()
		c, buffered, _ := http.NewResponseController(w).Hijack()
		defer c.Close()
		io.WriteString(c, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
		io.CopyN(c, buffered, 4)
	})
	stream := must(s.Client().Get(s.URL)).Body.(io.ReadWriteCloser)
	defer stream.Close()
	io.WriteString(stream, "ping")
	expect(t, string(must(io.ReadAll(stream))), "ping")
}

func TestTimeoutHandler(t *testing.T) {
	release, late := make(chan bool), make(chan error)
	w := record(http.TimeoutHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-release
		_, err := io.WriteString(w, "late")
		late <- err
	}), time.Millisecond, "too slow"), "GET", "/")
	close(release)
	expect(t, results(w.Code, w.Body, <-late), "503 too slow http: Handler timeout")
	expect(t, record(http.TimeoutHandler(http.NotFoundHandler(), time.Hour, ""), "GET", "/").Code, "404")
}
