package main

import clash "example.com/m/shapes"

var _ = clash.Exported

func clash() {} // ERROR "clash already declared through import"
