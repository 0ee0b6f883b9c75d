// Only values and bodies order initialisation: not constants, signatures, or a shared declaration.
package main

import "fmt"

func step(name string) int { fmt.Println(name); return 0 }

var s = step("s") + size
var t = step("t")

const size = len(array)

var array = [1]int{step("array")}

var late = step("late") + z2
var early = step("early") + z1
var z1, z2 int

func measure([len(table)]int) {}

var table = [1]any{measure}

func main() {}
