// Package browser wraps the parts of a web browser that the game uses: promises,
// events, downloads and IndexedDB.
//
// A page has one thread. The browser runs only while every goroutine waits, and a
// function that the browser calls must return without waiting.
package browser

import (
	"errors"
	"syscall/js"
)

// Await waits for a promise.
func Await(promise js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	kept := Callback(func(v js.Value) { value = v; settled <- nil })
	broken := Callback(func(cause js.Value) { settled <- errorOf(cause) })
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	err := <-settled
	return value, err
}

func errorOf(cause js.Value) error {
	if cause.Type() != js.TypeObject {
		return errors.New("the browser gave no reason")
	}
	if message := cause.Get("message"); message.Truthy() {
		return errors.New(message.String())
	}
	return errors.New(cause.Call("toString").String())
}

// Callback makes a function of one argument for the browser to call.
func Callback(f func(js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(append(args, js.Undefined())[0])
		return nil
	})
}

// Listen has f see each event of a kind that happens in the page, before its target does.
func Listen(kind string, f func(event js.Value)) {
	js.Global().Call("addEventListener", kind, Callback(f), true)
}

// catch turns an exception that f raises in JavaScript into an error.
func catch(f func()) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			exception, ok := thrown.(js.Error)
			if !ok {
				panic(thrown)
			}
			err = errorOf(exception.Value)
		}
	}()
	f()
	return nil
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func arrayOf(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Download hands a file to the browser, which saves it among the user's downloads.
func Download(name string, data []byte) {
	const keepMilliseconds = 60_000 // the browser may first ask where to save it
	page, urls := js.Global(), js.Global().Get("URL")
	url := urls.Call("createObjectURL", page.Get("Blob").New([]any{arrayOf(data)}, map[string]any{"type": "application/octet-stream"}))
	link := page.Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	page.Call("setTimeout", urls.Get("revokeObjectURL").Call("bind", urls, url), keepMilliseconds)
}

// Copy puts text on the clipboard. It must follow a click or a key. The newer way needs HTTPS, and this one doesn't.
func Copy(text string) error {
	document := js.Global().Get("document")
	supply := Callback(func(event js.Value) {
		event.Get("clipboardData").Call("setData", "text/plain", text)
		event.Call("preventDefault")
	})
	defer supply.Release()
	document.Call("addEventListener", "copy", supply)
	defer document.Call("removeEventListener", "copy", supply)
	if !document.Call("execCommand", "copy").Truthy() {
		return errors.New("the browser refused")
	}
	return nil
}

// Activated reports whether the user has just clicked or pressed a key, without which a page may not capture the pointer.
func Activated() bool {
	activation := js.Global().Get("navigator").Get("userActivation")
	return !activation.Truthy() || activation.Get("isActive").Truthy()
}

// Yield lets the browser run. It waits for a message, since a hidden tab's timers fire once a second.
func Yield() {
	arrived := make(chan struct{})
	callback := Callback(func(js.Value) { close(arrived) })
	defer callback.Release()
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", callback)
	channel.Get("port2").Call("postMessage", 0)
	<-arrived
	channel.Get("port1").Call("close")
}
