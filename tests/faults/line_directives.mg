// Line directives give the positions that runtime.Caller and tracebacks report.

// exit: 2
// stderr: ^main\.main\(\)\n\tindex\.y:70 \+0x[0-9a-f]+$
package main

import (
	"fmt"
	"runtime"
)

func where() {
	_, file, line, _ := runtime.Caller(1)
	fmt.Println(file, line)
}

const text = `
//line not/a/directive.y:0
`

func main() {
//line grammar.y:10
	where()

	where()
	//line indented.y:1
	where()
//line c:/with/colons.y:20:5
	where()
//line :30:1
	where()
//line :40
	where()
	/*line block.y:50*/ where()
	var none []int
	_ = none /*line index.y:70:1*/ [ /*line other.y:80:1*/ len(text)]
}
