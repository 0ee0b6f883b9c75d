package synctest

import "unsafe"

// mgo has no bubbles.

const mgoUnsupported = "mgo does not support testing/synctest"

func Run(func())                       { panic(mgoUnsupported) }
func Wait()                            { panic(mgoUnsupported) }
func IsInBubble() bool                 { return false }
func associate(unsafe.Pointer) int     { return int(Unbubbled) }
func disassociate(unsafe.Pointer)      {}
func isAssociated(unsafe.Pointer) bool { return false }
func acquire() any                     { return nil }
func release(any)                      {}
func inBubble(_ any, f func())         { f() }
