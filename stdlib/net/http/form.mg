package http

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
)

func addValues(to url.Values, from map[string][]string) {
	for key, values := range from {
		to[key] = append(to[key], values...)
	}
}

// ParseForm fills PostForm from a URL-encoded body of a POST, PUT or PATCH, and Form from that and the
// query. It reads at most 10 MB, unless the body is a MaxBytesReader.
func (r *Request) ParseForm() (err error) {
	if r.PostForm == nil {
		r.PostForm = url.Values{}
		if r.Method == MethodPost || r.Method == MethodPut || r.Method == MethodPatch {
			err = r.parseBodyForm()
		}
	}
	if r.Form == nil {
		r.Form = url.Values{}
		if addValues(r.Form, r.PostForm); r.URL != nil {
			query, queryErr := url.ParseQuery(r.URL.RawQuery)
			addValues(r.Form, query)
			err = cmp.Or(err, queryErr)
		}
	}
	return err
}

func (r *Request) parseBodyForm() error {
	const longest = 10 << 20
	if r.Body == nil {
		return errors.New("missing form body")
	}
	kind, _, err := mime.ParseMediaType(cmp.Or(r.Header.Get("Content-Type"), "application/octet-stream"))
	if kind != "application/x-www-form-urlencoded" {
		return err
	}
	source := io.Reader(r.Body)
	_, capped := source.(*cappedReader)
	if !capped {
		source = io.LimitReader(source, longest+1)
	}
	text, err := io.ReadAll(source)
	if err != nil {
		return err
	} else if !capped && len(text) > longest {
		return errors.New("http: POST too large")
	}
	r.PostForm, err = url.ParseQuery(string(text))
	return err
}

// streamedForm marks a request whose parts the handler reads by itself.
var streamedForm = new(multipart.Form)

// MultipartReader reads a multipart body as a stream, in place of ParseMultipartForm.
func (r *Request) MultipartReader() (*multipart.Reader, error) {
	if r.MultipartForm == streamedForm {
		return nil, errors.New("http: MultipartReader called twice")
	} else if r.MultipartForm != nil {
		return nil, errors.New("http: multipart handled by ParseMultipartForm")
	}
	r.MultipartForm = streamedForm
	return r.parts("multipart/mixed")
}

// parts accepts a form, or one other type.
func (r *Request) parts(otherType string) (*multipart.Reader, error) {
	switch kind, params, err := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case err != nil || kind != "multipart/form-data" && kind != otherType:
		return nil, ErrNotMultipart
	case r.Body == nil:
		return nil, errors.New("missing form body")
	case params["boundary"] == "":
		return nil, ErrMissingBoundary
	default:
		return multipart.NewReader(r.Body, params["boundary"]), nil
	}
}

// ParseMultipartForm is like ParseForm, and also reads a multipart body. Files beyond maxMemory bytes
// go to temporary files, which the server removes when the handler returns.
func (r *Request) ParseMultipartForm(maxMemory int64) error {
	if r.MultipartForm == streamedForm {
		return errors.New("http: multipart handled by MultipartReader")
	}
	formErr := r.ParseForm()
	if r.MultipartForm != nil {
		return nil
	}
	parts, err := r.parts("")
	if err == nil {
		r.MultipartForm, err = parts.ReadForm(maxMemory)
	}
	if err != nil {
		return err
	}
	addValues(r.Form, r.MultipartForm.Value)
	addValues(r.PostForm, r.MultipartForm.Value)
	if exchange, ok := r.Context().Value(exchangeKey{}).(*exchangeContext); ok {
		exchange.own(r.MultipartForm)
	}
	return formErr
}

const defaultFormMemory = 32 << 20

// FormValue returns the first value of a field in the body or the query, or "".
func (r *Request) FormValue(key string) string {
	if r.Form == nil {
		r.ParseMultipartForm(defaultFormMemory)
	}
	return r.Form.Get(key)
}

// PostFormValue is like FormValue, but ignores the query.
func (r *Request) PostFormValue(key string) string {
	if r.PostForm == nil {
		r.ParseMultipartForm(defaultFormMemory)
	}
	return r.PostForm.Get(key)
}

// FormFile opens the first file of a field in a multipart form.
func (r *Request) FormFile(key string) (multipart.File, *multipart.FileHeader, error) {
	if r.MultipartForm == nil || r.MultipartForm == streamedForm {
		if err := r.ParseMultipartForm(defaultFormMemory); err != nil {
			return nil, nil, err
		}
	}
	files := r.MultipartForm.File[key]
	if len(files) == 0 {
		return nil, nil, ErrMissingFile
	}
	content, err := files[0].Open()
	return content, files[0], err
}
