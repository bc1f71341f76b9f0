package sound

import "github.com/ebitengine/purego"

// quietenDriver stops ALSA, and JACK behind it, from printing a page of errors on a machine with no sound card.
// oto reports the failure anyway. Without a library there is nothing to quieten.
func quietenDriver() {
	for name, setter := range map[string]string{"libasound.so.2": "snd_lib_error_set_handler", "libjack.so.0": "jack_set_error_function"} {
		library, err := purego.Dlopen(name, purego.RTLD_NOW)
		if err != nil {
			continue
		}
		if setHandler, err := purego.Dlsym(library, setter); err == nil {
			purego.SyscallN(setHandler, purego.NewCallback(func() {}))
		}
	}
}
