package runtime

import "unsafe"

// pcDescription is filled in by mgo_describe_pc.
type pcDescription struct {
	name, file *byte
	line       int
	entry      uintptr
}

func fromCString(p *byte) string {
	length := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(p), length)) != 0 {
		length++
	}
	return unsafe.String(p, length)
}

// Callers fills pc with a program counter for each active call, and returns how many it stored.
// It leaves out the first skip calls, of which the first is that of Callers itself.
func Callers(skip int, pc []uintptr) int {
	if len(pc) == 0 {
		return 0
	}
	return mgo_callers(max(skip, 0), &pc[0], len(pc))
}

// Caller says where an active call is: for a skip of 0, the call of Caller.
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	if mgo_callers(max(skip+1, 0), &pc, 1) == 0 {
		return 0, "", 0, false
	}
	file, line = (*Func)(nil).FileLine(pc - 1)
	return pc - 1, file, line, true
}

// Stack writes the caller's traceback to buf, then that of every other goroutine if all is set.
// It returns the number of bytes written.
func Stack(buf []byte, all bool) int { return mgo_format_stack(unsafe.SliceData(buf), len(buf), all) }

// Func is a function of the running program.
type Func struct {
	description pcDescription
}

// FuncForPC returns the function that pc is in, or nil. For inlined code it has the name of the
// innermost function and the entry of the outermost.
func FuncForPC(pc uintptr) *Func {
	f := new(Func)
	if !mgo_describe_pc(pc, &f.description) {
		return nil
	}
	return f
}

// Name returns the function's name, qualified by its package's path.
func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return fromCString(f.description.name)
}

// Entry returns the address of the function's first instruction.
func (f *Func) Entry() uintptr { return f.description.entry }

// FileLine returns the source position of pc.
func (f *Func) FileLine(pc uintptr) (file string, line int) {
	var description pcDescription
	if !mgo_describe_pc(pc, &description) {
		return "?", 0
	}
	return fromCString(description.file), description.line
}

// Frame describes one active call.
type Frame struct {
	PC       uintptr
	Func     *Func
	Function string
	File     string
	Line     int
	Entry    uintptr
}

// Frames turns the program counters from Callers into frames.
type Frames struct {
	callers []uintptr
}

// CallersFrames returns the frames of callers, which must not change while they are being read.
func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

// Next returns the next frame, and whether another follows it.
func (frames *Frames) Next() (frame Frame, more bool) {
	for frame.Func == nil && len(frames.callers) > 0 {
		pc := frames.callers[0] - 1
		frames.callers = frames.callers[1:]
		if f := FuncForPC(pc); f != nil {
			frame = Frame{pc, f, f.Name(), fromCString(f.description.file), f.description.line, f.Entry()}
		}
	}
	return frame, len(frames.callers) > 0
}
