package base64_test

import (
	"bytes"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand"
	"strings"
	"testing"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

// The examples are those of RFC 4648.
func TestKnownEncodings(t *testing.T) {
	b := []byte("foob")
	expect(t, "Zm9vYg== Zm9vYg MZXW6YQ= CPNMUOG= 666f6f62", base64.StdEncoding.EncodeToString(b), base64.RawURLEncoding.EncodeToString(b),
		base32.StdEncoding.EncodeToString(b), base32.HexEncoding.EncodeToString(b), hex.EncodeToString(b))
	expect(t, "00000000  66 6f 6f 62 00"+strings.Repeat(" ", 36)+"|foob.|\n", hex.Dump(append(b, 0)))
}

func TestStreamsRoundTrip(t *testing.T) {
	for _, size := range []int{0, 1, 2, 3, 4, 5, 9001} {
		data := make([]byte, size)
		rand.New(rand.NewSource(1)).Read(data)
		var stream bytes.Buffer
		outer := base64.NewEncoder(base64.RawStdEncoding, hex.NewEncoder(&stream))
		inner := base32.NewEncoder(base32.StdEncoding, outer)
		inner.Write(data[:size/2])
		inner.Write(data[size/2:])
		inner.Close()
		outer.Close()
		back, err := io.ReadAll(base32.NewDecoder(base32.StdEncoding, base64.NewDecoder(base64.RawStdEncoding, hex.NewDecoder(&stream))))
		expect(t, "true <nil>", bytes.Equal(back, data), err)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		decode     func(string) ([]byte, error)
		text, want string
	}{
		{base64.StdEncoding.DecodeString, "Zm\r\n9vYg=\n=", "foob <nil>"},
		{base64.StdEncoding.DecodeString, "Zm9vY!==", "foo illegal base64 data at input byte 5"},
		{base64.StdEncoding.DecodeString, "Zm9vYg", "foo illegal base64 data at input byte 4"},
		{base64.StdEncoding.Strict().DecodeString, "Zm9vYh==", "foo illegal base64 data at input byte 6"},
		{base32.StdEncoding.DecodeString, "MZXW6YTBMZX=====", "fooba illegal base32 data at input byte 11"},
		{hex.DecodeString, "666", "f encoding/hex: odd length hex string"},
		{hex.DecodeString, "666g", "f encoding/hex: invalid byte: U+0067 'g'"},
	} {
		b, err := c.decode(c.text)
		expect(t, c.want, string(b), err)
	}
}
