package http

import (
	"cmp"
	"context"
	"io"
	"maps"
	"time"
)

// TimeoutHandler answers with status 503 and msg if h takes longer than dt. It keeps h's response in
// memory until h returns; writes after the limit fail with ErrHandlerTimeout.
func TimeoutHandler(h Handler, dt time.Duration, msg string) Handler {
	msg = cmp.Or(msg, "<html><head><title>Timeout</title></head><body><h1>Timeout</h1></body></html>")
	return HandlerFunc(func(w ResponseWriter, r *Request) {
		ctx, cancel := context.WithTimeout(r.Context(), dt)
		defer cancel()
		draft, returned := &draftResponse{header: Header{}, ctx: ctx}, make(chan any, 1)
		go func() {
			defer func() { returned <- recover() }()
			h.ServeHTTP(draft, r.WithContext(ctx))
		}()
		select {
		case failure := <-returned:
			if failure != nil {
				panic(failure)
			}
		case <-ctx.Done():
		}
		if err := ctx.Err(); err == nil {
			maps.Copy(w.Header(), draft.header)
			w.WriteHeader(cmp.Or(draft.status, StatusOK))
			w.Write(draft.body)
		} else if w.WriteHeader(StatusServiceUnavailable); err == context.DeadlineExceeded {
			io.WriteString(w, msg)
		}
	})
}

type draftResponse struct {
	ctx    context.Context
	header Header
	status int
	body   []byte
}

func (d *draftResponse) Header() Header { return d.header }

func (d *draftResponse) WriteHeader(code int) {
	checkStatus(code)
	d.status = cmp.Or(d.status, code)
}

func (d *draftResponse) Write(p []byte) (int, error) {
	if err := d.ctx.Err(); err == context.DeadlineExceeded {
		return 0, ErrHandlerTimeout
	} else if err != nil {
		return 0, err
	}
	d.WriteHeader(StatusOK)
	d.body = append(d.body, p...)
	return len(p), nil
}
