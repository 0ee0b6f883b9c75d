package p

// </script><script>alert(1)</script> <!-- content --> &amp;
type tagged = struct {
	n *int `</script><img src=x onerror=alert(2)>`
}

//go:noinline
func keep[T any](slot *T, value T) { *slot = value }

func Store(slot *tagged, n *int, c chan string) {
	keep(slot, tagged{n})
	c <- "</script><script>alert(3)</script>"
	slot.n = nil
}
