// Bug: the steps are kept in a map, and one needs the other to have run.
package main

func main() {
	opened := false
	steps := map[string]func(){
		"open": func() { opened = true },
		"read": func() {
			if !opened {
				panic("not open")
			}
		},
	}
	for _, step := range steps {
		step()
	}
}
