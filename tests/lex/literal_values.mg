// Escapes and number forms have the values that the specification gives them.
package main

func expect(ok bool) {
	if !ok {
		panic("wrong value")
	}
}

func main() {
	expect("\a\b\f\n\r\t\v\\\"" == string([]byte{7, 8, 12, 10, 13, 9, 11, 92, 34}))
	expect("\xff\377" == string([]byte{255, 255}))
	expect("\u00ff\U0001F600" == string([]byte{0xc3, 0xbf, 0xf0, 0x9f, 0x98, 0x80}))
	expect(`\n"'` == "\\n\"'")
	expect(len("\x00a") == 2)
	expect('\'' == 39 && '"' == 34 && '\xff' == 255 && '\101' == 65 && '本' == 0x672c && '\U0010ffff' == 1114111)
	expect(0_17 == 15 && 0O17 == 15 && 0B11 == 3 && 0X_f == 15 && 0x1e+2 == 32)
	expect(017. == 17 && 017e0 == 17 && 0x.8p1 == 1 && 1_0.2_5e0_1 == 102.5)
	expect(017i == 17i && 0o17i == 15i)
}
