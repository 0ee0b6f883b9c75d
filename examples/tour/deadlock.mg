// Two transfers take the same two locks in opposite orders.
package main

import (
	"sync"
	"time"
)

type account struct {
	sync.Mutex
	balance int
}

func transfer(from, to *account) {
	from.Lock()
	defer from.Unlock()
	time.Sleep(10 * time.Millisecond)
	to.Lock()
	defer to.Unlock()
	from.balance--
	to.balance++
}

func main() {
	var alice, bob account
	var wg sync.WaitGroup
	wg.Go(func() { transfer(&alice, &bob) })
	wg.Go(func() { transfer(&bob, &alice) })
	wg.Wait()
}
