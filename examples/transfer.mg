//go:build ignore

// A deadlock that hardly ever happens: each transfer locks its payer first. `mgo run -explore=1000` finds it.
package main

import (
	"fmt"
	"sync"
)

type account struct {
	sync.Mutex
	balance int
}

func transfer(from, to *account, amount int) {
	from.Lock()
	defer from.Unlock()
	to.Lock()
	defer to.Unlock()
	from.balance -= amount
	to.balance += amount
}

func main() {
	ann, bob := &account{balance: 50}, &account{balance: 50}
	var wg sync.WaitGroup
	wg.Go(func() { transfer(ann, bob, 10) })
	wg.Go(func() { transfer(bob, ann, 20) })
	wg.Wait()
	fmt.Println(ann.balance, bob.balance)
}
