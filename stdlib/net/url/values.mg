package url

import (
	"errors"
	"slices"
	"strings"
)

// Values holds the pairs of a query or a form.
type Values map[string][]string

// Get returns the first value of a key, or "".
func (v Values) Get(key string) string {
	if values := v[key]; len(values) > 0 {
		return values[0]
	}
	return ""
}

// Set gives a key just one value.
func (v Values) Set(key, value string) { v[key] = []string{value} }

// Add gives a key one more value.
func (v Values) Add(key, value string) { v[key] = append(v[key], value) }

// Del removes a key.
func (v Values) Del(key string) { delete(v, key) }

// Has reports whether a key is present.
func (v Values) Has(key string) bool {
	_, found := v[key]
	return found
}

// ParseQuery reads up to 10,000 pairs of the form key=value with "&" between them. It returns those that
// are well formed, and an error if any is not.
func ParseQuery(query string) (Values, error) {
	const mostPairs = 10_000
	values := Values{}
	if strings.Count(query, "&") >= mostPairs {
		return values, errors.New("number of URL query parameters exceeded limit")
	}
	var failure error
	for pair := ""; query != ""; {
		pair, query, _ = strings.Cut(query, "&")
		key, value, _ := strings.Cut(pair, "=")
		key, err := QueryUnescape(key)
		if err == nil {
			value, err = QueryUnescape(value)
		}
		switch {
		case strings.Contains(pair, ";"):
			failure = errors.New("invalid semicolon separator in query")
		case err == nil && pair != "":
			values.Add(key, value)
		case failure == nil:
			failure = err
		}
	}
	return values, failure
}

// Encode writes the pairs as a query, in order of key.
func (v Values) Encode() string {
	keys := make([]string, 0, len(v))
	for key := range v {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	var pairs []string
	for _, key := range keys {
		for _, value := range v[key] {
			pairs = append(pairs, QueryEscape(key)+"="+QueryEscape(value))
		}
	}
	return strings.Join(pairs, "&")
}
