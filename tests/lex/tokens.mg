// Tokens, and the semicolons that line ends imply.
// RUN: %mgo build --emit=tokens -o - %s | diff %S/tokens.dump -
package π٣

x++ // after a comment
y /* no line end */ z /* a line
end */ return
a &^= b <<= c &^ d <- e ... ~f +
	1_000 0b1_0 0o17 017 0xBad_Face 1. .5e-3 089.5 0x1.8p+1 089i 0x1p2i
'\'' "\"" `\
` break
) ] }
func
goto iffy
