// Package httputil shows HTTP messages as text, and forwards requests to other servers.
package httputil

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// lend reads a body into memory, leaves one copy in its place and returns another.
func lend(body *io.ReadCloser) (io.ReadCloser, error) {
	if *body == nil || *body == http.NoBody {
		return *body, nil
	}
	content, err := io.ReadAll(*body)
	err = cmp.Or(err, (*body).Close())
	*body = io.NopCloser(bytes.NewReader(content))
	return io.NopCloser(bytes.NewReader(content)), err
}

// dump writes a message, whose body is *copied, without using up the original's.
func dump(write func(io.Writer) error, original, copied *io.ReadCloser, withBody bool) (text []byte, err error) {
	if withBody {
		if *copied, err = lend(original); err != nil {
			return nil, err
		}
	} else if *copied != nil && *copied != http.NoBody {
		*copied = unwantedBody{}
	}
	var out bytes.Buffer
	if err := write(&out); err != nil && !errors.Is(err, errUnwanted) {
		return nil, err
	}
	return out.Bytes(), nil
}

// An unwantedBody stops the writing of a message after its head.
type unwantedBody struct{}

var errUnwanted = errors.New("the body is not wanted")

func (unwantedBody) Read([]byte) (int, error) { return 0, errUnwanted }
func (unwantedBody) Close() error             { return nil }

// DumpRequestOut returns a request as a client would send it. The request's body stays readable.
func DumpRequestOut(req *http.Request, body bool) ([]byte, error) {
	copied := *req
	return dump(copied.Write, &req.Body, &copied.Body, body)
}

// DumpResponse returns a response as a server would send it. The response's body stays readable.
func DumpResponse(resp *http.Response, body bool) ([]byte, error) {
	copied := *resp
	return dump(copied.Write, &resp.Body, &copied.Body, body)
}

// DumpRequest returns a request roughly as a server received it. The request's body stays readable.
func DumpRequest(req *http.Request, body bool) ([]byte, error) {
	var content io.ReadCloser
	return dump(func(w io.Writer) error {
		target := cmp.Or(req.RequestURI, req.URL.RequestURI())
		fmt.Fprintf(w, "%s %s HTTP/%d.%d\r\n", cmp.Or(req.Method, http.MethodGet), target, req.ProtoMajor, req.ProtoMinor)
		if host := cmp.Or(req.Host, req.URL.Host); host != "" && !strings.HasPrefix(target, "http://") {
			http.Header{"Host": {host}}.Write(w)
		}
		http.Header{"Transfer-Encoding": req.TransferEncoding}.Write(w)
		req.Header.Write(w)
		if io.WriteString(w, "\r\n"); content == nil {
			return nil
		}
		data, err := io.ReadAll(content)
		if len(req.TransferEncoding) == 0 {
			w.Write(data)
		} else if len(data) == 0 {
			io.WriteString(w, "0\r\n\r\n")
		} else {
			fmt.Fprintf(w, "%x\r\n%s\r\n0\r\n\r\n", len(data), data)
		}
		return err
	}, &req.Body, &content, body)
}
