package tabwriter_test

import (
	"io"
	"strings"
	"testing"
	"text/tabwriter"
)

func TestLayout(t *testing.T) {
	for _, c := range []struct {
		pad         byte
		flags       uint
		input, want string
	}{
		{'.', 0, "a\tbbb\tc\néééé\tb\td\ne\tf\ng\thh\ti", "a....bbb.c\néééé.b...d\ne....f\ng....hh.i"},
		{'.', 0, "aaa\tb\nbreak\nc\td\fee\tf\n", "aaa.b\nbreak\nc.d\nee.f\n"},
		{'.', tabwriter.AlignRight | tabwriter.Debug, "a\tbb\t\nccc\td\t\n", "...a|.bb|\n.ccc|..d|\n"},
		{'\t', 0, "a\tb\nccccc\td\n", "a\t\tb\nccccc\td\n"},
		{'.', tabwriter.TabIndent, "\ta\tb\n", "\ta.b\n"},
		{'.', tabwriter.DiscardEmptyColumns, "a\v\vb\t\tc\n", "a.b..c\n"},
		{'.', tabwriter.FilterHTML, "<b>&lt;</b>\tx\nab\ty\n", "<b>&lt;</b>..x\nab.y\n"},
		{'.', tabwriter.StripEscape, "\xff\t\xff\tx\nab\ty\n", "\t..x\nab.y\n"},
	} {
		var out strings.Builder
		w := tabwriter.NewWriter(&out, 0, 4, 1, c.pad, c.flags)
		io.WriteString(w, c.input)
		if err := w.Flush(); out.String() != c.want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", c.input, &out, err, c.want)
		}
	}
}
