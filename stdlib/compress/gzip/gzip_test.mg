package gzip_test

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

// Made by Python's gzip module, from the text that TestReadsAnotherWritersFile spells out.
const bottles = "1f8b080800f1536502ff636166e92e747874004dd0bb0d80000002d1551cc042c0ef3a26762616ba7f2cb9eeba179886f3f9befb7ac7414d37d39c9b4b736d6ecdbd798098d0f00450100552300554500556700dd7dc09d7700dd7700dd7700dd770033770c383e1066ee0066ee0066ee0fee77f9128d6010000"

func unpack(packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func TestReadsAnotherWritersFile(t *testing.T) {
	packed, _ := hex.DecodeString(bottles)
	want := ""
	for i := range 40 {
		want += fmt.Sprint(i, " bottles, ")
	}
	r, _ := gzip.NewReader(iotest.OneByteReader(bytes.NewReader(append(packed, packed...))))
	if got, err := io.ReadAll(r); string(got) != want+want || err != nil || r.Name != "café.txt" || r.ModTime.Unix() != 1700000000 {
		t.Errorf("got %q, %v, %+v", got, err, r.Header)
	}
	for size := 1; size < len(packed); size++ {
		if _, err := unpack(packed[:size]); err != io.ErrUnexpectedEOF {
			t.Errorf("cut to %d bytes: %v", size, err)
		}
	}
	for bit := range 8 * len(packed) {
		packed[bit/8] ^= 1 << (bit % 8)
		if got, err := unpack(packed); err == nil && string(got) != want {
			t.Errorf("a change of bit %d went unnoticed", bit)
		}
		packed[bit/8] ^= 1 << (bit % 8)
	}
}

func samples() map[string][]byte {
	random := rand.New(rand.NewSource(1))
	noise, skewed, words := make([]byte, 70_000), []byte{}, []byte{}
	random.Read(noise)
	for a, b := 1, 2; len(skewed) < 40_000; a, b = b, a+b { // Huffman's code for these is too deep.
		skewed = append(skewed, bytes.Repeat([]byte{byte(len(skewed) % 251)}, a)...)
	}
	for len(words) < 200_000 {
		words = fmt.Append(words, random.Intn(300)*7919, " ")
	}
	return map[string][]byte{
		"empty": nil, "short": []byte("abc"), "noise": noise, "skewed": skewed, "words": words,
		"zeros": make([]byte, 140_000), "far": bytes.Repeat(noise[:1<<15], 5),
	}
}

func TestRoundTrips(t *testing.T) {
	for name, data := range samples() {
		for _, level := range []int{gzip.HuffmanOnly, gzip.DefaultCompression, gzip.NoCompression, gzip.BestSpeed} {
			var packed bytes.Buffer
			w, _ := gzip.NewWriterLevel(io.Discard, level)
			w.Write(data)
			w.Reset(&packed)
			w.Write(data[:len(data)/3])
			w.Flush()
			w.Write(data[len(data)/3:])
			w.Close()
			if got, err := unpack(packed.Bytes()); err != nil || !bytes.Equal(got, data) {
				t.Errorf("%s at level %d: %d bytes of %d, %v", name, level, len(got), len(data), err)
			}
			most := len(data) + 100
			if level == gzip.DefaultCompression && name != "noise" {
				most = len(data)/3 + 100
			}
			if packed.Len() > most {
				t.Errorf("%s at level %d: %d bytes became %d", name, level, len(data), packed.Len())
			}
		}
	}
}

func TestHeader(t *testing.T) {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	w.Header = gzip.Header{Comment: "é", Extra: []byte{7}, ModTime: time.Unix(1, 0), Name: "n", OS: 3}
	w.Close()
	if !strings.HasPrefix(packed.String(), "\x1f\x8b\x08\x1c\x01\x00\x00\x00\x02\x03\x01\x00\x07n\x00\xe9\x00") {
		t.Errorf("wrote %q", &packed)
	}
	packed.WriteString("rest")
	r, _ := gzip.NewReader(&packed)
	r.Multistream(false)
	if _, err := io.ReadAll(r); err != nil || fmt.Sprint(r.Header) != fmt.Sprint(w.Header) || packed.String() != "rest" {
		t.Errorf("read %v, %v, and left %q", r.Header, err, &packed)
	}
}

func TestFlushedDataCanBeReadAtOnce(t *testing.T) {
	var wire bytes.Buffer
	w, _ := flate.NewWriter(&wire, flate.BestSpeed)
	r := flate.NewReader(&wire)
	for _, message := range []string{"ping", "pingping", "pong"} {
		io.WriteString(w, message)
		w.Flush()
		got := make([]byte, 100)
		if n, err := r.Read(got); string(got[:n]) != message || err != nil {
			t.Fatalf("read %q, %v", got[:n], err)
		}
	}
}

func TestZlibDictionary(t *testing.T) {
	dict := []byte("the quick brown fox jumps over the lazy dog")
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevelDict(&packed, zlib.DefaultCompression, dict)
	w.Write(dict)
	w.Close()
	if _, err := zlib.NewReader(bytes.NewReader(packed.Bytes())); err != zlib.ErrDictionary || packed.Len() > 25 || packed.Bytes()[1] != 0xbb {
		t.Errorf("%x gave %v", &packed, err)
	}
	r, _ := zlib.NewReaderDict(&packed, dict)
	if got, err := io.ReadAll(r); !bytes.Equal(got, dict) || err != nil {
		t.Errorf("read %q, %v", got, err)
	}
}
