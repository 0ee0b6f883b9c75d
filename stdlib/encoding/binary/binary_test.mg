package binary_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"testing"
)

type header struct {
	Flag  bool
	_     [2]byte
	Small int16
	Pair  [2]uint32
	Ratio float32
}

func TestFixedSizeValues(t *testing.T) {
	sample := header{Flag: true, Small: -2, Pair: [2]uint32{1, 0x01020304}, Ratio: 1}
	for order, want := range map[binary.ByteOrder]string{
		binary.BigEndian:    "010000fffe00000001010203043f800000",
		binary.LittleEndian: "010000feff01000000040302010000803f",
	} {
		var buffer bytes.Buffer
		if err := binary.Write(&buffer, order, []header{sample}); fmt.Sprintf("%x", buffer.Bytes()) != want {
			t.Errorf("%v: wrote %x, %v", order, buffer.Bytes(), err)
		}
		var decoded header
		if err := binary.Read(&buffer, order, &decoded); decoded != sample {
			t.Errorf("%v: read %v, %v", order, decoded, err)
		}
	}
	if err := binary.Read(bytes.NewReader([]byte{1}), binary.BigEndian, new(uint16)); err != io.ErrUnexpectedEOF {
		t.Errorf("a short read gave %v", err)
	}
	if _, err := binary.Encode(make([]byte, 7), binary.BigEndian, 1.5); err == nil || binary.Size(1) != -1 {
		t.Error("a short buffer or an int was accepted")
	}
}

func TestVarints(t *testing.T) {
	for _, n := range []int64{0, -1, 63, 64, -65, math.MaxInt64, math.MinInt64} {
		encoded := make([]byte, binary.MaxVarintLen64)
		encoded = encoded[:binary.PutVarint(encoded, n)]
		decoded, length := binary.Varint(encoded)
		read, err := binary.ReadVarint(bytes.NewReader(binary.AppendVarint(nil, n)))
		if _, short := binary.Varint(encoded[:len(encoded)-1]); decoded != n || length != len(encoded) || read != n || short != 0 {
			t.Errorf("%d is %x, which gave %d and %d, %v", n, encoded, decoded, read, err)
		}
	}
	if got := binary.AppendUvarint(nil, 300); string(got) != "\xac\x02" {
		t.Errorf("300 is %x", got)
	}
	if _, length := binary.Uvarint(append(bytes.Repeat([]byte{0xff}, 9), 2)); length != -10 {
		t.Errorf("an overflow gave the length %d", length)
	}
}
