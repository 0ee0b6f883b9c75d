// A command needs a function main.
package main // ERROR "function main is undeclared"

func Main() {}
