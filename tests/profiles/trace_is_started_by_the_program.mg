// runtime/trace records twice in one run, and each trace knows of a goroutine that was blocked before it began.
// RUN: %mgo run %s %t.first %t.second | FileCheck %s --check-prefix=PROGRAM
// RUN: %mgo trace -o %t.html %t.first | FileCheck %s
// RUN: %mgo trace -o %t.html %t.second | FileCheck %s
// RUN: grep -a -o 'the task\|the region\|the message' %t.second | FileCheck %s --check-prefix=TEXT
//
// PROGRAM-COUNT-2: <nil> true tracing is already enabled
// PROGRAM-NEXT:    false
// CHECK: stopped the recording
// CHECK: main.waiter: 1 wait for a channel
// TEXT-DAG: the task
// TEXT-DAG: the region
// TEXT-DAG: the message
package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/trace"
	"strings"
)

func waiter(c chan int) { <-c }

func main() {
	go waiter(make(chan int))
	for buffer := make([]byte, 1<<16); !strings.Contains(string(buffer[:runtime.Stack(buffer, true)]), "[chan receive]"); {
		runtime.Gosched()
	}
	for _, name := range os.Args[1:] {
		file, _ := os.Create(name)
		fmt.Println(trace.Start(file), trace.IsEnabled(), trace.Start(file))
		ctx, task := trace.NewTask(context.Background(), "the task")
		trace.WithRegion(ctx, "the region", func() { trace.Log(ctx, "news", "the message") })
		task.End()
		trace.Stop()
		file.Close()
	}
	fmt.Println(trace.IsEnabled())
}
