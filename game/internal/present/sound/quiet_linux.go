package sound

import "github.com/ebitengine/purego"

// quietenDriver stops ALSA from printing a page of errors on a machine with no sound card. oto reports the failure
// anyway. Without the library there is nothing to quieten.
func quietenDriver() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_NOW)
	if err != nil {
		return
	}
	if setHandler, err := purego.Dlsym(alsa, "snd_lib_error_set_handler"); err == nil {
		purego.SyscallN(setHandler, purego.NewCallback(func() {}))
	}
}
