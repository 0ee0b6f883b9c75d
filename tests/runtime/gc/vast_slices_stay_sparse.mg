// A vast slice that is touched only here and there takes little memory, also where huge pages are the default.

// max-rss-mb: 50
package main

import (
	"fmt"
	"os"
	"strings"
	"unsafe"
)

var table []byte

// flagsAt returns the kernel's flags for the mapping that holds an address.
func flagsAt(address uintptr) string {
	maps, _ := os.ReadFile("/proc/self/smaps")
	found := false
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		if _, err := fmt.Sscanf(line, "%x-%x", &start, &end); err == nil {
			found = start <= address && address < end
		} else if found && strings.HasPrefix(line, "VmFlags:") {
			return line
		}
	}
	panic("no mapping")
}

func main() {
	table = make([]byte, 512<<20)
	for i := 0; i < len(table); i += 1 << 20 {
		table[i] = 1
	}
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		return
	}
	if flags := flagsAt(uintptr(unsafe.Pointer(&table[len(table)/2]))); !strings.Contains(flags, " nh") {
		panic("huge pages are not refused: " + flags)
	}
}
