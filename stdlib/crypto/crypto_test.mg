package crypto_test

import (
	"bytes"
	"crypto"
	"crypto/hmac"
	"crypto/md5"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/subtle"
	"encoding"
	"encoding/hex"
	"fmt"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"hash/crc64"
	"hash/fnv"
	"math/big"
	"slices"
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

func sample() []byte {
	data := make([]byte, 1000)
	for i := range data {
		data[i] = byte(i * 7 % 251)
	}
	return data
}

func TestHashesInPieces(t *testing.T) {
	for h, want := range map[hash.Hash]string{
		crypto.SHA224.New():     "b3bb83df5b19419d6efee61258cdd7bee0b86acaba1f71c6d07f9c08",
		crypto.SHA384.New():     "f1417a0e1c0e48cb613e3d98e2ecc4326a79f5fcb5d1bfb0f4b2461ebe45971161f3e0e6e4cfbdec32e6273a0bd56cf6",
		crypto.SHA512_224.New(): "bdb28b8d0b9716e3f0a0029e315414830c1a09e0ca62ee9bc5677cc4",
		crypto.SHA512_256.New(): "e0de432912cc5bf2848384167bc36eefe1b66fd192acb08fb820b886420fc8b3",
		md5.New():               "4b2f37fc49a134b17c7275fd04a1b7ac",
		sha1.New():              "33f233c97a803d84a0db9f3dbc05b63ff2045d92",
		sha256.New():            "59425e4412e296fc74736673ce067027f384203f59c0d2c3e6be7b13347b3ffc",
		sha512.New():            "7e658e1b50b8375e8ffe4c26591de6ea5c387436a5169172ea07649fc85e7bc989471fad8307cb20b5bf2785bbfad2ef47945e5558c3be23aa8a08d7bae3e7d0",
		fnv.New32():             "7bf14e45",
		fnv.New32a():            "14aa94e5",
		fnv.New64():             "ac424fd3e09ba5a5",
		fnv.New64a():            "63dd9116a51bb885",
		fnv.New128():            "076648bbcfd49f15630c6a221509c03d",
		fnv.New128a():           "0cc909ae3ca54dde721e60a91bb4ca9d",
		adler32.New():           "002ce6a6",
		crc32.NewIEEE():         "04da8651",
		crc32.New(crc32.MakeTable(crc32.Castagnoli)): "a345377a",
		crc32.New(crc32.MakeTable(crc32.Koopman)):    "7aca090f",
		crc64.New(crc64.MakeTable(crc64.ECMA)):       "1348223585f5d49d",
	} {
		for _, size := range []int{1, 63, 129, 1000} {
			h.Reset()
			for piece := range slices.Chunk(sample(), size) {
				state, _ := h.(encoding.BinaryMarshaler).MarshalBinary()
				h.Write([]byte("forgotten"))
				h.(encoding.BinaryUnmarshaler).UnmarshalBinary(state)
				h.Write(piece)
				h.Sum(nil)
			}
			expect(t, want, hex.EncodeToString(h.Sum(nil)))
		}
	}
}

func TestEveryLengthOfPadding(t *testing.T) {
	var chain []byte
	for n := range 260 {
		wide := sha512.Sum512(append(chain, sample()[:n]...))
		narrow := sha256.Sum256(append(wide[:], sample()[:n]...))
		chain = narrow[:]
	}
	expect(t, "ccb181b2f1497f21577bed8439d952fd159c24cad6be42fc92b1c9a1d454e353", hex.EncodeToString(chain))
}

func TestLongInput(t *testing.T) {
	data := bytes.Repeat(sample(), 150)
	expect(t, "3615bb389db5a212bf256e86c5f34f1f56513dbe 3751dca303f15105 b4ee7a14",
		fmt.Sprintf("%x %.8x %x", sha1.Sum(data), sha256.Sum256(data), crc32.ChecksumIEEE(data)))
}

func TestKeyedHash(t *testing.T) {
	for size, want := range map[int]string{
		5:   "d9d75810a38368c4967798786d17ff2830a4d838",
		100: "85994de2f24e73211ccf9ee4e6665eeb99dd229f",
	} {
		h := hmac.New(sha1.New, sample()[:size])
		h.Write([]byte("message"))
		expect(t, want+" true false", hex.EncodeToString(h.Sum(nil)), hmac.Equal(h.Sum(nil), h.Sum(nil)), hmac.Equal(h.Sum(nil), sample()[:20]))
	}
	expect(t, "7 8 1 0", subtle.ConstantTimeSelect(1, 7, 8), subtle.ConstantTimeSelect(0, 7, 8), subtle.ConstantTimeLessOrEq(3, 3), subtle.ConstantTimeEq(-1, 1))
}

func TestRandom(t *testing.T) {
	n, err := rand.Int(rand.Reader, big.NewInt(5))
	prime, _ := rand.Prime(rand.Reader, 70)
	expect(t, "true <nil> 70 true true", n.Uint64() < 5, err, prime.BitLen(), prime.ProbablyPrime(1), rand.Text() != rand.Text())
}
