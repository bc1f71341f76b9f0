package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// The program is a console program, so that a shell waits for it and gets its output and exit code. After a double
// click it has no console: its manifest asks for none, and on older systems Ebitengine closes the one that it was given.

// console is where output goes when the program was started without a place for it.
type console struct {
	// lost holds the streams that lead nowhere. They must never be closed, since their handles may be another file's by now.
	lost map[**os.File]*os.File
}

func findConsole() console {
	c := console{lost: map[**os.File]*os.File{}}
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if kind, _ := windows.GetFileType(windows.Handle((*stream).Fd())); kind == windows.FILE_TYPE_UNKNOWN {
			c.lost[stream] = *stream
		}
	}
	c.redirect(os.DevNull)
	return c
}

func (c console) redirect(device string) {
	for stream := range c.lost {
		if file, err := os.OpenFile(device, os.O_RDWR, 0); err == nil {
			*stream = file
		}
	}
}

// show opens a console if there is none, so that a server started from a shortcut can be seen and stopped.
func (c console) show() {
	if c.lost[&os.Stderr] != nil {
		_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("AllocConsole").Call() // without one, errors still get a box
		c.redirect("CONOUT$")
	}
}

// alert shows an error in a box, unless there is a terminal that stays to show it.
func (c console) alert(err error) {
	if err == nil || c.lost[&os.Stderr] == nil {
		return
	}
	if text, invalid := windows.UTF16PtrFromString(err.Error()); invalid == nil {
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Hypersomnia"), windows.MB_ICONERROR)
	}
}
