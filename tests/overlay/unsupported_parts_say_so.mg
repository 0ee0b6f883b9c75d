// What mgo does not record gives an error, and no empty result.
package main

import (
	"fmt"
	"runtime/trace"
)

func main() {
	fmt.Println(trace.NewFlightRecorder(trace.FlightRecorderConfig{}).Start())
}
