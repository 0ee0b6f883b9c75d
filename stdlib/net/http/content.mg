package http

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/textproto"
	"path"
	"strconv"
	"strings"
	"time"
)

// ServeContent answers with content, honouring ranges and conditions such as If-None-Match. Unless the
// handler has set Content-Type, that comes from name's extension or else from the content. A zero
// modtime means unknown.
func ServeContent(w ResponseWriter, req *Request, name string, modtime time.Time, content io.ReadSeeker) {
	if answerConditions(w, req, modtime) {
		return
	}
	h := w.Header()
	if !h.has("Content-Type") {
		h.Set("Content-Type", guessType(name, content))
	}
	size, err := content.Seek(0, io.SeekEnd)
	if err != nil {
		failContent(w, "seeker can't seek", StatusInternalServerError)
		return
	}
	var spans []span
	if wanted := req.Header.Get("Range"); wanted != "" && size > 0 && rangeApplies(h, req, modtime) {
		if spans, err = parseRanges(wanted, size); err != nil {
			if err == errNoOverlap {
				h.Set("Content-Range", "bytes */"+strconv.FormatInt(size, 10))
			}
			failContent(w, err.Error(), StatusRequestedRangeNotSatisfiable)
			return
		}
	}
	h.Set("Accept-Ranges", "bytes")
	status, whole := StatusOK, span{0, size}
	if len(spans) > 1 {
		serveSpans(w, spans, size, content)
		return
	} else if len(spans) == 1 {
		status, whole = StatusPartialContent, spans[0]
		h.Set("Content-Range", whole.within(size))
	}
	if h.Get("Content-Encoding") == "" || spans != nil { // A wrapper that compresses would change the length.
		h.Set("Content-Length", strconv.FormatInt(whole.length, 10))
	}
	if w.WriteHeader(status); req.Method != MethodHead {
		whole.copy(w, content)
	}
}

func guessType(name string, content io.Reader) string {
	if known := mime.TypeByExtension(path.Ext(name)); known != "" {
		return known
	}
	start := make([]byte, sniffSize)
	n, _ := io.ReadFull(content, start)
	return DetectContentType(start[:n])
}

// failContent is Error without the fields that described the content.
func failContent(w ResponseWriter, text string, status int) {
	for _, name := range [...]string{"Cache-Control", "Content-Encoding", "Etag", "Last-Modified"} {
		delete(w.Header(), name)
	}
	Error(w, text, status)
}

// answerConditions follows section 13.2.2 of RFC 9110, and reports whether that settled the request.
func answerConditions(w ResponseWriter, r *Request, modtime time.Time) bool {
	h, isRead := w.Header(), r.Method == MethodGet || r.Method == MethodHead
	if isKnown(modtime) {
		h.Set("Last-Modified", modtime.UTC().Format(TimeFormat))
	}
	failed, unchanged := false, false
	if tags := r.Header.Get("If-Match"); tags != "" {
		failed = !listsTag(tags, h.Get("Etag"), false)
	} else if order, ok := compareTime(modtime, r.Header.Get("If-Unmodified-Since")); ok {
		failed = order > 0
	}
	if tags := r.Header.Get("If-None-Match"); tags != "" {
		unchanged = listsTag(tags, h.Get("Etag"), true)
	} else if order, ok := compareTime(modtime, r.Header.Get("If-Modified-Since")); ok && isRead {
		unchanged = order <= 0
	}
	if failed || unchanged && !isRead {
		w.WriteHeader(StatusPreconditionFailed)
	} else if unchanged {
		for _, name := range [...]string{"Content-Type", "Content-Length", "Content-Encoding"} {
			delete(h, name)
		}
		if h.has("Etag") {
			delete(h, "Last-Modified")
		}
		w.WriteHeader(StatusNotModified)
	}
	return failed || unchanged
}

func isKnown(modtime time.Time) bool { return !modtime.IsZero() && modtime.Unix() != 0 }

func compareTime(modtime time.Time, text string) (order int, ok bool) {
	if text == "" || !isKnown(modtime) {
		return 0, false
	}
	given, err := ParseTime(text)
	return cmp.Compare(modtime.Unix(), given.Unix()), err == nil
}

// listsTag reports whether a list of entity tags has the given one. Weak tags match only if allowed.
func listsTag(list, tag string, allowWeak bool) bool {
	if allowWeak {
		tag = strings.TrimPrefix(tag, "W/")
	}
	for _, item := range listItems(list) {
		if item == "*" || item == tag && tag[0] == '"' || allowWeak && item == "W/"+tag {
			return true
		}
	}
	return false
}

func rangeApplies(h Header, r *Request, modtime time.Time) bool {
	condition := r.Header.Get("If-Range")
	order, isTime := compareTime(modtime, condition)
	return condition == "" || isTime && order == 0 || condition == h.Get("Etag") && condition[0] == '"'
}

// A span is a range of bytes.
type span struct{ start, length int64 }

func (s span) within(size int64) string {
	return fmt.Sprintf("bytes %d-%d/%d", s.start, s.start+s.length-1, size)
}

func (s span) copy(w io.Writer, content io.ReadSeeker) (err error) {
	if _, err = content.Seek(s.start, io.SeekStart); err == nil {
		_, err = io.CopyN(w, content, s.length)
	}
	return err
}

var errNoOverlap = errors.New("invalid range: failed to overlap")

// parseRanges returns no spans if they would be more trouble than the whole content.
func parseRanges(text string, size int64) (spans []span, err error) {
	const mostSpans = 200
	list, inBytes := strings.CutPrefix(text, "bytes=")
	items, total := listItems(list), int64(0)
	for _, item := range items {
		s, ok := parseRange(item, size)
		if !ok || !inBytes {
			return nil, errors.New("invalid range")
		} else if s.length > 0 {
			spans, total = append(spans, s), total+s.length
		}
	}
	if len(spans) > mostSpans || total > size {
		return nil, nil
	} else if spans == nil && items != nil {
		return nil, errNoOverlap
	}
	return spans, nil
}

// parseRange reads "first-last", "first-" or "-length".
func parseRange(item string, size int64) (s span, ok bool) {
	from, to, ok := strings.Cut(item, "-")
	first, firstErr := strconv.ParseUint(from, 10, 63)
	last, lastErr := strconv.ParseUint(to, 10, 63)
	switch start := int64(first); {
	case from == "":
		length := min(int64(last), size)
		return span{size - length, length}, lastErr == nil
	case to == "":
		return span{start, size - start}, ok && firstErr == nil
	default:
		return span{start, min(int64(last), size-1) - start + 1}, firstErr == nil && lastErr == nil && first <= last
	}
}

func serveSpans(w ResponseWriter, spans []span, size int64, content io.ReadSeeker) {
	parts, mediaType := multipart.NewWriter(w), w.Header().Get("Content-Type")
	w.Header().Set("Content-Type", "multipart/byteranges; boundary="+parts.Boundary())
	w.WriteHeader(StatusPartialContent)
	for _, s := range spans {
		part, err := parts.CreatePart(textproto.MIMEHeader{"Content-Range": {s.within(size)}, "Content-Type": {mediaType}})
		if err != nil || s.copy(part, content) != nil {
			return
		}
	}
	parts.Close()
}
